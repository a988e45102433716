#include "views/ir/FindBar.h"

#include "views/ir/SourceEditor.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace irscope::views {
namespace {

/// Each shaded match slows every repaint, so only those around the caret are.
constexpr ptrdiff_t kMostShaded = 200;

} // namespace

FindBar::FindBar(SourceEditor &editor)
    : editor_(editor), wanted_(new QLineEdit), replacement_(new QLineEdit),
      matchesCase_(new QCheckBox("Match case")), wholeNames_(new QCheckBox("Whole names")),
      count_(new QLabel) {
  setObjectName("find bar");
  auto *grid = new QGridLayout(this);
  grid->setContentsMargins(6, 4, 6, 0);
  grid->setSpacing(4);
  const auto button = [this](const QString &label, const QString &name, auto act) {
    auto *made = new QPushButton(label);
    made->setAccessibleName(name);
    made->setToolTip(name);
    made->setFocusPolicy(Qt::TabFocus);
    connect(made, &QPushButton::clicked, this, act);
    return made;
  };
  const auto addRow = [&](QLineEdit *field, const QString &name, const QList<QWidget *> &beside) {
    const int row = field == wanted_ ? 0 : 1;
    field->setPlaceholderText(name);
    field->setAccessibleName(name);
    grid->addWidget(field, row, 0);
    auto *rest = new QHBoxLayout;
    for (QWidget *each : beside)
      rest->addWidget(each);
    rest->setAlignment(Qt::AlignLeft);
    grid->addLayout(rest, row, 1);
  };
  addRow(wanted_, "Find in the source",
         {button("↑", "Previous match (Shift+F3)", [this] { go(-1); }),
          button("↓", "Next match (F3)", [this] { go(1); }), matchesCase_, wholeNames_,
          button("×", "Close (Esc)", [this] { close(); })});
  replacing_ = {button("Replace", "Replace this match (Enter)", [this] { replace(); }),
                button("Replace all", "Replace all (Ctrl+Enter)", [this] { replaceAll(); })};
  addRow(replacement_, "Replace with", replacing_);
  replacing_ << replacement_;
  count_->setObjectName("find count");
  count_->setProperty("muted", true);
  auto *inside = new QHBoxLayout(wanted_);
  inside->setContentsMargins(0, 0, 6, 0);
  inside->addWidget(count_, 0, Qt::AlignRight);
  grid->setColumnStretch(0, 1);
  setTabOrder(wanted_, replacement_);

  const auto restart = [this] {
    search();
    go(0);
  };
  connect(wanted_, &QLineEdit::textChanged, this, restart);
  connect(matchesCase_, &QCheckBox::toggled, this, restart);
  connect(wholeNames_, &QCheckBox::toggled, this, restart);
  connect(editor.document(), &QTextDocument::contentsChanged, this, [this] {
    if (!isHidden())
      search();
  });
  editor.installEventFilter(this);
  for (QWidget *part : findChildren<QWidget *>())
    part->installEventFilter(this);
  hide();
}

void FindBar::open(bool replaces) {
  for (QWidget *part : std::as_const(replacing_))
    part->setVisible(replaces && !editor_.isReadOnly());
  show();
  if (const QString selected = editor_.textCursor().selectedText();
      !selected.isEmpty() && !selected.contains(QChar::ParagraphSeparator))
    wanted_->setText(selected);
  search();
  wanted_->setFocus();
  wanted_->selectAll();
}

void FindBar::close() {
  editor_.setFocus();
  hide();
  editor_.setMatches({});
}

QRegularExpression FindBar::pattern() const {
  const QString text = wanted_->text();
  QString escaped = QRegularExpression::escape(text);
  // So that %t does not match in %tmp, nor insert in tensor.insert_slice.
  if (wholeNames_->isChecked())
    escaped = (text.front().isLetterOrNumber() ? R"((?<![\w$]))" : "") + escaped +
              (text.back().isLetterOrNumber() ? R"((?![\w$]|[.-]\w))" : "");
  return QRegularExpression(escaped, matchesCase_->isChecked()
                                         ? QRegularExpression::NoPatternOption
                                         : QRegularExpression::CaseInsensitiveOption);
}

void FindBar::search() {
  matches_.clear();
  if (!wanted_->text().isEmpty())
    for (const QRegularExpressionMatch &match :
         pattern().globalMatch(editor_.document()->toRawText()))
      matches_.push_back(
          {static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedEnd())});
  showMatches();
}

QTextCursor FindBar::cursorOn(const Match &match) const {
  QTextCursor cursor(editor_.document());
  cursor.setPosition(match.start);
  cursor.setPosition(match.end, QTextCursor::KeepAnchor);
  return cursor;
}

void FindBar::showMatches() {
  const QTextCursor caret = editor_.textCursor();
  const ptrdiff_t next =
      std::ranges::lower_bound(matches_, caret.selectionStart(), {}, &Match::start) -
      matches_.begin();
  QList<QTextCursor> shaded;
  for (ptrdiff_t index = std::max<ptrdiff_t>(next - kMostShaded / 2, 0);
       index < std::ssize(matches_) && shaded.size() < kMostShaded; ++index)
    shaded << cursorOn(matches_[index]);
  editor_.setMatches(shaded);
  const bool isOnMatch = next < std::ssize(matches_) && cursorOn(matches_[next]) == caret;
  count_->setText(wanted_->text().isEmpty() ? ""
                  : matches_.empty()        ? "no match"
                  : isOnMatch               ? QString("%1 of %2").arg(next + 1).arg(matches_.size())
                                            : QString("%1 found").arg(matches_.size()));
  wanted_->setTextMargins(0, 0, count_->sizeHint().width(), 0);
}

void FindBar::go(int direction) {
  if (matches_.empty())
    return;
  const QTextCursor caret = editor_.textCursor();
  const ptrdiff_t next =
      std::ranges::lower_bound(matches_,
                               direction > 0 ? caret.selectionEnd() : caret.selectionStart(), {},
                               &Match::start) -
      matches_.begin();
  editor_.setTextCursor(
      cursorOn(matches_[(next + matches_.size() - (direction < 0 ? 1 : 0)) % matches_.size()]));
  showMatches();
}

void FindBar::replace() {
  QTextCursor caret = editor_.textCursor();
  const auto match = std::ranges::find(matches_, caret.selectionStart(), &Match::start);
  if (match != matches_.end() && match->end == caret.selectionEnd() && !editor_.isReadOnly()) {
    caret.insertText(replacement_->text());
    editor_.setTextCursor(caret);
  }
  go(1);
}

void FindBar::replaceAll() {
  if (editor_.isReadOnly() || matches_.empty())
    return;
  // One edit over all matches, which is quick and is undone at once.
  const QString text = editor_.document()->toRawText();
  const size_t count = matches_.size();
  QString replaced;
  int done = matches_.front().start;
  for (const Match &match : matches_) {
    replaced += text.mid(done, match.start - done) + replacement_->text();
    done = match.end;
  }
  const int first = matches_.front().start;
  cursorOn({first, done}).insertText(replaced);
  editor_.setTextCursor(cursorOn({first, first}));
  count_->setText(QString("%1 replaced").arg(count));
}

std::function<void()> FindBar::actionOf(const QKeyEvent &key, const QObject *place) {
  const int direction = key.modifiers() & Qt::ShiftModifier ? -1 : 1;
  const bool isEnter = key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter;
  if (key.key() == Qt::Key_F3 && isHidden())
    return [this] { open(false); };
  if (isHidden())
    return nullptr;
  if (key.key() == Qt::Key_Escape)
    return [this] { close(); };
  if (isEnter && key.modifiers() & Qt::ControlModifier && place != &editor_ &&
      replacement_->isVisible())
    return [this] { replaceAll(); };
  if (key.key() == Qt::Key_F3 || (isEnter && place == wanted_))
    return [this, direction] { go(direction); };
  if (isEnter && place == replacement_)
    return [this] { replace(); };
  return nullptr;
}

bool FindBar::eventFilter(QObject *watched, QEvent *event) {
  if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride)
    return false;
  const std::function<void()> action = actionOf(*static_cast<QKeyEvent *>(event), watched);
  if (!action)
    return false;
  event->accept();
  if (event->type() == QEvent::KeyPress)
    action();
  return true;
}

} // namespace irscope::views
