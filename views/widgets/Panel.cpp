#include "views/widgets/Panel.h"

#include "views/widgets/Labels.h"

#include <QShortcut>

namespace irscope::views {

QVBoxLayout *tightColumn(QWidget *owner) {
  auto *column = new QVBoxLayout(owner);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  return column;
}

View::View(Workspace &workspace, int interests) : workspace_(workspace) {
  connect(&workspace, &Workspace::changed, this, [this, interests](int changes) {
    if (const int relevant = changes & (interests | Workspace::Opened | Workspace::Restyled))
      invalidate(relevant);
    // What it holds names ops of a document that is gone, and must not be painted again.
    if (changes & Workspace::Opened)
      refreshNow();
  });
}

void View::invalidate(int changes) {
  pending_ |= changes;
  if (std::exchange(isScheduled_, true))
    return;
  QMetaObject::invokeMethod(
      this,
      [this] {
        isScheduled_ = false;
        if (isVisible())
          refreshNow();
      },
      Qt::QueuedConnection);
}

void View::refreshNow() {
  if (pending_)
    refresh(std::exchange(pending_, 0));
}

void View::showEvent(QShowEvent * /*event*/) { invalidate(0); }

Panel::Panel(Workspace &workspace, const QString &name, const QString &title, int interests)
    : View(workspace, interests), note_(new ElidedLabel(Qt::AlignRight)) {
  setObjectName(name);
  setWindowTitle(title);
  setAccessibleName(title);
  auto *row = new QHBoxLayout(controls_);
  row->setContentsMargins(0, 0, 0, 0);
  row->setSpacing(4);
  QSizePolicy policy = note_->sizePolicy();
  policy.setRetainSizeWhenHidden(true);
  note_->setSizePolicy(policy);
  row->addWidget(note_, 1);
}

void Panel::setNote(const QString &text) { note_->setText(text); }

void Panel::coverDuringQuestions() {
  QLabel *cover =
      wrappedLabel("This would give the answer away. It comes back when you answer or step.", true);
  cover->setObjectName(objectName() + " cover");
  cover->setAlignment(Qt::AlignTop);
  cover->setMargin(8);
  cover->setBackgroundRole(QPalette::Base);
  cover->setAutoFillBackground(true);
  cover->setParent(this);
  cover->hide();
  connect(&workspace_, &Workspace::askingChanged, cover, [this, cover] {
    cover->setGeometry(rect());
    cover->raise();
    cover->setVisible(workspace_.showsQuestion());
    note_->setVisible(!workspace_.showsQuestion());
  });
  cover_ = cover;
}

void Panel::resizeEvent(QResizeEvent * /*event*/) {
  if (cover_)
    cover_->setGeometry(rect());
}

QMenu *Panel::addMenu(const QString &text, const QString &tip) {
  QToolButton *button = addControl(text, tip);
  button->setMenu(new QMenu(tip, button));
  return button->menu();
}

void addKey(QWidget *owner, const QString &keys, const QString &label,
            const std::function<void()> &act) {
  auto *shortcut = new QShortcut(owner);
  shortcut->setKeys(QKeySequence::listFromString(keys));
  shortcut->setWhatsThis(label);
  QObject::connect(shortcut, &QShortcut::activated, owner, act);
}

QToolButton *Panel::addControl(const QString &text, const QString &tip) {
  auto *button = new QToolButton;
  button->setText(text);
  button->setToolTip(tip);
  button->setAccessibleName(tip);
  button->setObjectName(objectName() + ' ' + text.section(' ', 0, 0));
  button->setPopupMode(QToolButton::InstantPopup);
  button->setFocusPolicy(Qt::TabFocus);
  controls_->layout()->addWidget(button);
  return button;
}

} // namespace irscope::views
