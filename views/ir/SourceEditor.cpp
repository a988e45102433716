#include "views/ir/SourceEditor.h"

#include "support/Strings.h"
#include "views/look/Markup.h"
#include "views/look/SentenceLayout.h"
#include "views/widgets/WordCompleter.h"

#include <QAbstractItemView>
#include <QHelpEvent>
#include <QPainter>
#include <QRegularExpression>
#include <QSyntaxHighlighter>
#include <QToolTip>

namespace irscope::views {

/// Colours by the look of words alone. What the text means is for MLIR to say.
class SourceEditor::Highlighter : public QSyntaxHighlighter {
public:
  using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
  void highlightBlock(const QString &text) override {
    constexpr qsizetype kLongest = 2000;
    static const QRegularExpression kWords(
        R"((//.*)|("[^"]*"|#[\w.]+)|([%@^][\w$.-]+)|(\b(?:tensor|memref|vector)<[^<>]*|\b(?:index|bf16|[if]\d+)\b)|(\b[a-z_]\w*\.[\w.]+|\b(?:return|call|module)\b))");
    const std::array colours{theme().muted, theme().attribute, theme().accent, theme().muted,
                             theme().opName};
    for (const QRegularExpressionMatch &match : kWords.globalMatch(text.left(kLongest)))
      setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                colours.at(match.lastCapturedIndex() - 1));
  }
};

std::optional<std::string> SourceEditor::shortened(std::string_view text) {
  // Qt's editor lays out whole lines and colours whole files.
  constexpr size_t kLargestText = 4 << 20;
  constexpr size_t kLongestLine = 20'000;
  constexpr size_t kStartOfLine = 400;
  const std::vector<std::string_view> lines = linesOf(text);
  if (text.size() <= kLargestText &&
      std::ranges::all_of(lines, [](std::string_view line) { return line.size() <= kLongestLine; }))
    return std::nullopt;
  std::string starts;
  for (size_t index = 0; index < lines.size() && starts.size() < kLargestText; ++index)
    starts.append(lines[index].substr(0, kStartOfLine))
        .append(lines[index].size() > kStartOfLine ? "…\n" : "\n");
  return starts;
}

SourceEditor::SourceEditor()
    : highlighter_(new Highlighter(document())), completer_(new WordCompleter(*this)) {
  setAccessibleName("Source");
  setLineWrapMode(NoWrap);
  gutter_->setCursor(Qt::PointingHandCursor);
  gutter_->installEventFilter(this);
  installEventFilter(this);
  connect(this, &QPlainTextEdit::blockCountChanged, this, &SourceEditor::fitGutter);
  connect(this, &QPlainTextEdit::updateRequest, gutter_, qOverload<>(&QWidget::update));
}

void SourceEditor::restyle() {
  setFont(theme().mono);
  highlighter_->rehighlight();
  fitGutter();
}

void SourceEditor::fitGutter() {
  const int width = fontMetrics().horizontalAdvance(QString::number(blockCount()) + "mmm");
  setViewportMargins(width, 0, 0, 0);
  gutter_->setGeometry(0, 0, width, height());
}

void SourceEditor::resizeEvent(QResizeEvent *event) {
  QPlainTextEdit::resizeEvent(event);
  fitGutter();
}

void SourceEditor::setMarks(std::set<int> breakpoints, std::vector<Diagnostic> diagnostics,
                            int current) {
  breakpoints_ = std::move(breakpoints);
  diagnostics_ = std::move(diagnostics);
  QList<QTextEdit::ExtraSelection> marks;
  const auto markLine = [&](int line, const QColor &colour) {
    QTextEdit::ExtraSelection mark{QTextCursor(document()->findBlockByNumber(line - 1)), {}};
    mark.format.setBackground(colour);
    mark.format.setProperty(QTextFormat::FullWidthSelection, true);
    if (line > 0 && line <= blockCount())
      marks << mark;
    return line > 0 && line <= blockCount();
  };
  markLine(current, theme().selection);
  for (const Diagnostic &each : diagnostics_) {
    const Tone tone = each.isError ? Tone::Bad : Tone::Warning;
    if (!markLine(each.line, theme().background(tone)))
      continue;
    QTextEdit::ExtraSelection word{marks.back().cursor, {}};
    word.cursor.movePosition(QTextCursor::Right, QTextCursor::MoveAnchor,
                             std::clamp(each.column - 1, 0, word.cursor.block().length() - 1));
    word.cursor.movePosition(QTextCursor::EndOfWord, QTextCursor::KeepAnchor);
    word.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
    word.format.setUnderlineColor(theme().foreground(tone));
    marks << word;
  }
  marks_ = std::move(marks);
  setExtraSelections(marks_ + matches_);
  gutter_->update();
  viewport()->update();
}

void SourceEditor::setMatches(const QList<QTextCursor> &matches) {
  matches_.clear();
  for (const QTextCursor &match : matches) {
    matches_.push_back({match, {}});
    matches_.back().format.setBackground(theme().background(Tone::Warning));
  }
  setExtraSelections(marks_ + matches_);
}

void SourceEditor::showLine(int line) {
  if (line <= 0 || line > blockCount() || textCursor().blockNumber() == line - 1)
    return;
  setTextCursor(QTextCursor(document()->findBlockByNumber(line - 1)));
  centerCursor();
}

QRectF SourceEditor::boxOf(const QTextBlock &block) const {
  return blockBoundingGeometry(block).translated(contentOffset());
}

bool SourceEditor::event(QEvent *event) {
  // With no undo of its own, it leaves those keys to the window's.
  if (const auto *key =
          event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent *>(event) : nullptr;
      key && !isUndoRedoEnabled() &&
      (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)))
    return false;
  return QPlainTextEdit::event(event);
}

void SourceEditor::keyPressEvent(QKeyEvent *event) {
  if (completer_->takes(*event)) {
    event->ignore();
    return;
  }
  if (isReadOnly() || !indent(*event))
    QPlainTextEdit::keyPressEvent(event);
  if (completions && !isReadOnly() &&
      (completer_->popup()->isVisible() ||
       (!event->text().isEmpty() && event->text().front().isPrint())))
    complete();
}

bool SourceEditor::indent(const QKeyEvent &event) {
  const QString level = "  ";
  QTextCursor cursor = textCursor();
  const QString line = cursor.block().text().left(cursor.positionInBlock());
  const bool isEnter = event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
  if (isEnter && !(event.modifiers() & Qt::ControlModifier)) {
    // With Shift, Qt would insert U+2028, which looks like a new line and is none to MLIR.
    static const QRegularExpression kIndentation(R"(^[ \t]*)");
    static const QRegularExpression kOpens(R"((\{|^\s*\^.*:)\s*$)");
    cursor.insertText('\n' + kIndentation.match(line).captured() +
                      (line.contains(kOpens) ? level : ""));
  } else if (event.text() == "}" && line.trimmed().isEmpty() && line.endsWith(level) &&
             !cursor.hasSelection()) {
    cursor.movePosition(QTextCursor::Left, QTextCursor::KeepAnchor, static_cast<int>(level.size()));
    cursor.insertText("}");
  } else if (tabChangesFocus() || (event.key() != Qt::Key_Tab && event.key() != Qt::Key_Backtab)) {
    return false;
  } else if (event.key() == Qt::Key_Tab && !cursor.hasSelection()) {
    cursor.insertText(level);
  } else {
    const int last = document()
                         ->findBlock(std::max(cursor.selectionEnd() - 1, cursor.selectionStart()))
                         .blockNumber();
    cursor.beginEditBlock();
    for (QTextBlock block = document()->findBlock(cursor.selectionStart());
         block.isValid() && block.blockNumber() <= last; block = block.next())
      if (QTextCursor start(block); event.key() == Qt::Key_Tab) {
        start.insertText(level);
      } else if (block.text().startsWith(level)) {
        start.movePosition(QTextCursor::Right, QTextCursor::KeepAnchor,
                           static_cast<int>(level.size()));
        start.removeSelectedText();
      }
    cursor.endEditBlock();
  }
  ensureCursorVisible();
  return true;
}

void SourceEditor::complete() {
  static const QRegularExpression kName(R"((?<![\w@#!^."])(%[\w$.-]+|[a-z_]\w*\.[\w.]*)$)");
  const QString line = textCursor().block().text().left(textCursor().positionInBlock());
  const QString word = line.contains("//") ? QString() : kName.match(line).captured();
  completer_->offer(word, word.isEmpty() ? QStringList() : completions(word));
}

void SourceEditor::paintEvent(QPaintEvent *event) {
  QPlainTextEdit::paintEvent(event);
  QPainter painter(viewport());
  std::set<int> written;
  for (const Diagnostic &each : diagnostics_) {
    const QTextBlock block = document()->findBlockByNumber(each.line - 1);
    if (!block.isValid() || !boxOf(block).intersects(viewport()->rect()) ||
        !written.insert(each.line).second)
      continue;
    const int left = qRound(boxOf(block).left()) +
                     fontMetrics().horizontalAdvance(block.text().left(500) + "   ");
    const QString text =
        QFontMetrics(theme().small)
            .elidedText(each.message, Qt::ElideRight, viewport()->width() - left - 20);
    if (!text.isEmpty())
      paintBadge(painter, {left, qRound(boxOf(block).top()) + fontMetrics().height() / 2}, text,
                 theme().foreground(each.isError ? Tone::Bad : Tone::Warning), Qt::transparent);
  }
}

void SourceEditor::paintGutter() {
  QPainter painter(gutter_);
  painter.setFont(font());
  for (QTextBlock block = firstVisibleBlock(); block.isValid() && boxOf(block).top() < height();
       block = block.next()) {
    const QRectF box(4, boxOf(block).top(), gutter_->width() - 10, fontMetrics().height());
    painter.setPen(theme().muted);
    painter.drawText(box, Qt::AlignRight, QString::number(block.blockNumber() + 1));
    painter.setPen(theme().foreground(Tone::Bad));
    if (breakpoints_.contains(block.blockNumber() + 1))
      painter.drawText(box, Qt::AlignLeft, "●");
  }
}

bool SourceEditor::eventFilter(QObject *watched, QEvent *event) {
  if (watched == this && event->type() == QEvent::FontChange)
    fitGutter();
  if (watched == gutter_ && event->type() == QEvent::Paint)
    paintGutter();
  else if (watched == gutter_ && event->type() == QEvent::MouseButtonPress && onGutterClicked)
    onGutterClicked(
        cursorForPosition({0, static_cast<QMouseEvent *>(event)->pos().y()}).blockNumber() + 1);
  else
    return QPlainTextEdit::eventFilter(watched, event);
  return true;
}

bool SourceEditor::viewportEvent(QEvent *event) {
  if (event->type() != QEvent::ToolTip)
    return QPlainTextEdit::viewportEvent(event);
  const auto *help = static_cast<QHelpEvent *>(event);
  const QTextCursor at = cursorForPosition(help->pos());
  QStringList messages;
  for (const Diagnostic &each : diagnostics_)
    if (each.line == at.blockNumber() + 1)
      messages << each.message;
  static const QRegularExpression kWord(R"([%@^#!]?[\w.]+)");
  for (const QRegularExpressionMatch &word : kWord.globalMatch(at.block().text()))
    if (describeWord && !at.atBlockEnd() && word.capturedStart() <= at.positionInBlock() &&
        at.positionInBlock() < word.capturedEnd())
      messages << describeWord(at.blockNumber() + 1, word.captured());
  messages.removeAll("");
  QToolTip::showText(help->globalPos(), plainTip(messages.join('\n')), this);
  return true;
}

} // namespace irscope::views
