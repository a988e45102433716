#include "views/dialogs/Dialogs.h"
#include "views/look/Theme.h"

#include <QAction>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTreeWidget>

namespace irscope::views {
namespace {

class CommandPalette : public QDialog {
public:
  CommandPalette(QList<QAction *> actions, QWidget *parent)
      : QDialog(parent), actions_(std::move(actions)) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Commands");
    resize(theme().scaled(560), theme().scaled(420));
    auto *column = new QVBoxLayout(this);
    column->addWidget(text_);
    column->addWidget(list_);
    text_->setPlaceholderText("Type a command's name");
    text_->setAccessibleName("Command");
    list_->setAccessibleName("Commands");
    list_->setColumnCount(2);
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
    list_->setFocusPolicy(Qt::NoFocus);
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    list_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    connect(text_, &QLineEdit::textChanged, this, &CommandPalette::fill);
    connect(text_, &QLineEdit::returnPressed, this, [this] { run(list_->currentItem()); });
    connect(list_, &QTreeWidget::itemClicked, this, &CommandPalette::run);
    fill();
    text_->setFocus();
  }

protected:
  void keyPressEvent(QKeyEvent *event) override {
    QTreeWidgetItem *next = !list_->currentItem()          ? nullptr
                            : event->key() == Qt::Key_Down ? list_->itemBelow(list_->currentItem())
                            : event->key() == Qt::Key_Up   ? list_->itemAbove(list_->currentItem())
                                                           : nullptr;
    if (next && !next->isDisabled())
      list_->setCurrentItem(next);
    QDialog::keyPressEvent(event);
  }

private:
  void fill() {
    list_->clear();
    int usable = 0;
    const QStringList words = text_->text().split(' ', Qt::SkipEmptyParts);
    for (const QAction *each : actions_) {
      const QAction &action = *each;
      const auto isInName = [&](const QString &word) {
        return action.iconText().contains(word, Qt::CaseInsensitive) || action.objectName() == word;
      };
      if (!std::ranges::all_of(words, isInName))
        continue;
      auto *item = new QTreeWidgetItem(
          {action.iconText(), action.isEnabled()
                                  ? action.shortcut().toString(QKeySequence::NativeText)
                                  : action.whatsThis()});
      item->setData(0, Qt::UserRole, action.objectName());
      list_->insertTopLevelItem(action.isEnabled() ? usable++ : list_->topLevelItemCount(), item);
      item->setDisabled(!action.isEnabled());
    }
    list_->setCurrentItem(usable ? list_->topLevelItem(0) : nullptr);
  }

  void run(QTreeWidgetItem *item) {
    if (!item || item->isDisabled())
      return;
    QAction *action =
        *std::ranges::find(actions_, item->data(0, Qt::UserRole).toString(), &QObject::objectName);
    accept();
    QMetaObject::invokeMethod(action, &QAction::trigger, Qt::QueuedConnection);
  }

  QList<QAction *> actions_;
  QLineEdit *text_ = new QLineEdit;
  QTreeWidget *list_ = new QTreeWidget;
};

} // namespace

void showCommandPalette(const QList<QAction *> &actions, QWidget *parent) {
  (new CommandPalette(actions, parent))->open();
}

} // namespace irscope::views
