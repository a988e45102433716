#include "views/window/SearchBox.h"

#include "views/widgets/ItemList.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QKeyEvent>

namespace irscope::views {
namespace {

constexpr auto kSearch = "search";
constexpr size_t kMostMatches = 200;

} // namespace

SearchBox::SearchBox(Workspace &workspace, QWidget *window)
    : workspace_(workspace), popup_(new QFrame(window)), allSteps_(new QCheckBox("In all steps")),
      list_(new ItemList(workspace, "Matches", "Nothing has this name.", 1)) {
  setPlaceholderText("Find (Ctrl+F)");
  setAccessibleName("Find");
  setToolTip("Find an op, a value or a pattern. Ctrl+K finds a command");
  setClearButtonEnabled(true);
  popup_->setObjectName("popup");
  popup_->hide();
  auto *column = new QVBoxLayout(popup_);
  column->addWidget(allSteps_);
  column->addWidget(list_);
  allSteps_->setChecked(true);
  allSteps_->setFocusPolicy(Qt::TabFocus);
  list_->setFocusPolicy(Qt::NoFocus);
  list_->onActivated = [this](const QModelIndex &index) { choose(index.row()); };
  connect(this, &QLineEdit::textChanged, this, &SearchBox::search);
  connect(allSteps_, &QCheckBox::toggled, this, &SearchBox::search);
  // The popup is the window's child, and may outlive this box.
  connect(qobject_cast<QApplication *>(QApplication::instance()), &QApplication::focusChanged,
          popup_, [box = this, popup = popup_](QWidget *, QWidget *now) {
            if (now != box && !popup->isAncestorOf(now))
              popup->hide();
          });
  workspace.onOpened(this, [this] {
    tasks_.evict(kSearch);
    present({});
    popup_->hide();
  });
}

void SearchBox::search() {
  const auto only = allSteps_->isChecked() ? std::nullopt : std::optional(workspace_.step());
  if (!only && workspace_.document()->stepsInFile && !text().trimmed().isEmpty()) {
    workspace_.whenRead([this] { search(); });
    return;
  }
  workspace_.ask(
      tasks_, kSearch,
      [words = text().trimmed().toStdString(), only](const Recording &whole) {
        return explain::search(whole.trace, words, only, kMostMatches);
      },
      [this](std::vector<explain::Match> matches) { present(std::move(matches)); });
}

void SearchBox::present(std::vector<explain::Match> matches) {
  matches_ = std::move(matches);
  list_->setItems(matches_.size(), [this](size_t row) {
    return Item{.title = matches_[row].label, .note = QString("step %1").arg(matches_[row].step)};
  });
  list_->highlightRow(matches_.empty() ? std::nullopt : std::optional<size_t>(0));
  const QSize size(theme().scaled(480), theme().scaled(300));
  popup_->setGeometry(
      {mapTo(popup_->parentWidget(), QPoint(width() - size.width(), height() + 4)), size});
  popup_->setVisible(!text().trimmed().isEmpty());
  popup_->raise();
}

void SearchBox::choose(int row) {
  if (row < 0 || row >= std::ssize(matches_))
    return;
  popup_->hide();
  clearFocus();
  workspace_.reveal(matches_[row].target, matches_[row].step);
}

void SearchBox::keyPressEvent(QKeyEvent *event) {
  const int row = list_->currentIndex().row();
  const int direction = event->key() == Qt::Key_Down ? 1 : event->key() == Qt::Key_Up ? -1 : 0;
  const bool chooses = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
  if (event->key() == Qt::Key_Escape)
    clearFocus();
  else if ((direction || chooses) && popup_->isHidden())
    search();
  else if (chooses)
    choose(row);
  else if (direction && row + direction >= 0 && row + direction < std::ssize(matches_))
    list_->highlightRow(row + direction);
  else
    QLineEdit::keyPressEvent(event);
}

} // namespace irscope::views
