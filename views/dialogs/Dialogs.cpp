#include "views/dialogs/Dialogs.h"

#include "views/look/Theme.h"
#include "views/widgets/Labels.h"

#include <QFileDialog>
#include <QListWidget>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QShortcut>
#include <QSpinBox>

namespace irscope::views {
FormDialog::FormDialog(const QString &title, const QString &okLabel, QWidget *parent)
    : QDialog(parent) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(title);
  setMinimumWidth(theme().scaled(380));
  auto *column = new QVBoxLayout(this);
  column->addLayout(form);
  column->addWidget(buttons);
  buttons->button(QDialogButtonBox::Ok)->setText(okLabel);
  buttons->button(QDialogButtonBox::Ok)->setProperty("primary", true);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  new QShortcut(QKeySequence("Ctrl+Return"), buttons->button(QDialogButtonBox::Ok), SLOT(click()));
}

void FormDialog::reject() {
  if (hasUnsavedText && hasUnsavedText())
    confirm(this, "What you wrote is not saved.", "Discard", [this] { QDialog::reject(); });
  else
    QDialog::reject();
}

void confirm(QWidget *parent, const QString &warning, const QString &verb,
             std::function<void()> proceed) {
  auto *box =
      new QMessageBox(QMessageBox::Warning, verb + '?', warning, QMessageBox::Cancel, parent);
  box->setTextFormat(Qt::PlainText);
  box->setAttribute(Qt::WA_DeleteOnClose);
  QObject::connect(box->addButton(verb, QMessageBox::DestructiveRole), &QPushButton::clicked,
                   parent, std::move(proceed), Qt::QueuedConnection);
  box->open();
}

void askForChoice(const QString &title, const QString &okLabel, std::vector<Choice> choices,
                  QWidget *parent) {
  auto *dialog = new FormDialog(title, okLabel, parent);
  auto *list = new QListWidget;
  QLabel *description = wrappedLabel("", true);
  list->setAccessibleName(title);
  description->setAlignment(Qt::AlignTop);
  description->setMinimumHeight(theme().scaled(70));
  for (const Choice &choice : choices)
    list->addItem(choice.name);
  dialog->form->addRow(list);
  dialog->form->addRow(description);
  QObject::connect(list, &QListWidget::currentRowChanged, dialog, [description, choices](int row) {
    description->setText(choices.at(std::max(row, 0)).description);
  });
  QObject::connect(list, &QListWidget::itemDoubleClicked, dialog, &QDialog::accept);
  QObject::connect(dialog, &QDialog::accepted, parent, [list, choices = std::move(choices)] {
    choices.at(std::max(list->currentRow(), 0)).take();
  });
  list->setCurrentRow(0);
  list->setFocus();
  dialog->open();
}

void askForStep(Workspace &workspace, QWidget *parent) {
  auto *dialog = new FormDialog("Go to a step", "Go", parent);
  auto *number = new QSpinBox;
  number->setRange(0, static_cast<int>(workspace.lastStep()));
  number->setValue(static_cast<int>(workspace.step()));
  number->selectAll();
  dialog->form->addRow(QString("Step, from 0 to %1").arg(number->maximum()), number);
  QObject::connect(dialog, &QDialog::accepted, &workspace,
                   [&workspace, number] { workspace.jumpTo(number->value()); });
  number->setFocus();
  dialog->open();
}

void showText(const QString &title, const QString &text, QWidget *parent) {
  auto *dialog = new FormDialog(title, "Close", parent);
  auto *view = new QPlainTextEdit(text);
  view->setReadOnly(true);
  view->setFont(theme().mono);
  dialog->form->addRow(view);
  dialog->buttons->button(QDialogButtonBox::Cancel)->hide();
  dialog->resize(theme().scaled(860), theme().scaled(480));
  dialog->open();
}

void askForFile(QWidget *parent, const QString &title, const QString &filter, const QString &toSave,
                std::function<void(const Path &)> use) {
  auto *dialog = new QFileDialog(parent, title, "", filter);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  if (toSave.isEmpty()) {
    dialog->setFileMode(QFileDialog::ExistingFile);
  } else {
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(toSave).suffix());
    dialog->selectFile(toSave);
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, [dialog](const QString &chosen) {
      dialog->setDefaultSuffix(chosen.section("*.", 1, 1).section(')', 0, 0));
    });
  }
  QObject::connect(dialog, &QFileDialog::fileSelected, parent,
                   [use = std::move(use)](const QString &path) { use(client::pathOf(path)); });
  dialog->open();
}

} // namespace irscope::views
