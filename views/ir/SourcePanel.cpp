#include "views/ir/SourcePanel.h"

#include "analysis/passes/Schedules.h"
#include "explain/stepping/Ops.h"
#include "input/SourceText.h"
#include "trace/Printer.h"
#include "views/ir/FindBar.h"
#include "views/ir/LocatedSource.h"
#include "views/ir/SourceEditor.h"

#include "views/ir/SchedulePane.h"
#include <QScopedValueRollback>

namespace irscope::views {
namespace {

constexpr auto kPrint = "print";

constexpr size_t kLongestMessage = 400;
constexpr size_t kMostDiagnostics = 100;

/// Those of a rejected source that point into it, and not at a file that its locations name.
std::vector<SourceEditor::Diagnostic> diagnosticsOf(const Project &project) {
  std::vector<SourceEditor::Diagnostic> found;
  if (const std::optional<WorkerError> &error = project.inputError())
    for (const WorkerError::Diagnostic &each : error->diagnostics)
      if (each.line && qt(each.file) == project.name())
        found.push_back({static_cast<int>(each.line), static_cast<int>(each.column),
                         qt(each.message).left(kLongestMessage).simplified(),
                         each.severity == Severity::Error});
  return found;
}

/// What Latin-1 does not have stays UTF-8.
std::string asLatin1(const QString &text) {
  std::string bytes;
  for (const char32_t code : text.toUcs4())
    if (code <= UINT8_MAX)
      bytes += static_cast<char>(code);
    else
      bytes += QString::fromUcs4(&code, 1).toStdString();
  return bytes;
}

} // namespace

SourcePanel::SourcePanel(Project &project)
    : Panel(project.workspace, "source", "Source",
            Workspace::Stepped | Workspace::Selected | Workspace::Annotated | Workspace::Analyzed),
      project_(project), editor_(add(new SourceEditor)) {
  finder_ = add(new FindBar(*editor_), 0);
  schedule_ = add(new SchedulePane(project));
  located_ = add(new LocatedSource(project));
  connect(addControl("Find", "Find and replace (Ctrl+F, Ctrl+H)"), &QToolButton::clicked, this,
          [this] { find(true); });
  connect(addControl("Run", "Record this source again (Ctrl+R)"), &QToolButton::clicked, &project,
          &Project::rerun);
  editor_->setPlaceholderText("The input appears here, to edit and run again.");
  editor_->onGutterClicked = [this](int line) {
    workspace_.toggle({BreakOn::Line, "", static_cast<uint32_t>(line)});
  };
  editor_->describeWord = std::bind_front(&SourcePanel::describe, this);
  editor_->completions = std::bind_front(&SourcePanel::completionsOf, this);
  editor_->setUndoRedoEnabled(false);
  connect(editor_, &QPlainTextEdit::textChanged, this, &SourcePanel::takeEdit);
  connect(&project, &Project::sourceReplaced, this, [this] {
    isStale_ = true;
    invalidate(Workspace::Selected);
  });
  connect(&workspace_, &Workspace::changed, this, [this](int changes) {
    if (changes & (Workspace::Stepped | Workspace::Selected)) {
      followsStep_ = changes & Workspace::Stepped;
      movedWhileHidden_ = !isVisible();
    }
  });
  connect(&project, &Project::opened, this, [this] { isNewFile_ = isStale_ = true; });
  connect(&project, &Project::inputErrorChanged, this, [this] { invalidate(Workspace::Selected); });
  connect(&project, &Project::sourceEdited, this,
          [this] { setWindowTitle(project_.hasUnsavedSource() ? "Source •" : "Source"); });
}

void SourcePanel::find(bool replaces) {
  refreshNow();
  finder_->open(replaces);
}

QString SourcePanel::describe(int line, const QString &word) const {
  const Snapshot input(workspace_.trace(), 0);
  const Trace &trace = input.trace();
  const std::string name = word.toStdString();
  for (const OpId op : trace.opsBornAt(0)) {
    // A summary holds for every op of the name; what the facts say, only for the one on this line.
    const bool isHere = !isEdited_ && std::cmp_equal(trace.op(op).line, line);
    if (trace.opName(op) == name ? isHere || exists(input.form(op).summary)
                                 : isHere && trace.opName(op).ends_with('.' + name))
      return qt(explain::whatItDoes(input, op).text());
  }
  return {};
}

void SourcePanel::takeEdit() {
  // Highlighting counts as a change of the text, too.
  if (isLoading_ || std::exchange(shown_, editor_->document()->toRawText()) == shown_)
    return;
  isEdited_ = true;
  setNote("edited since the last run");
  const QString text = QString(shown_).replace(QChar::ParagraphSeparator, '\n');
  project_.takeTyping(isLatin1_ ? asLatin1(text) : text.toStdString());
  catalog_.load([] {});
}

QStringList SourcePanel::completionsOf(const QString &start) const {
  QStringList names;
  if (!start.startsWith('%')) {
    for (const std::string &op : CatalogLoader::catalog().ops)
      names << qt(op);
    return names;
  }
  // The nearest above the caret come first. The word being typed is not among them.
  constexpr int kLookBack = 100'000;
  static const QRegularExpression kValue(R"(%[\w$.-]+)");
  const qsizetype caret = editor_->textCursor().position() - start.size();
  QString above = shown_.left(caret).right(kLookBack);
  above = above.mid(std::max<qsizetype>(above.lastIndexOf("func.func"), 0));
  for (const QRegularExpressionMatch &match : kValue.globalMatch(above))
    names.prepend(match.captured());
  names.removeDuplicates();
  return names;
}

void SourcePanel::load() {
  const bool isBytecode = input::isBytecode(project_.source());
  isStale_ = isBytecode && !workspace_.isOpen();
  tasks_.evict(kPrint);
  display(isBytecode ? "" : project_.source());
  if (!isBytecode || isStale_)
    return;
  workspace_.ask(
      tasks_, kPrint,
      [](const Recording &whole) { return printIr({whole.trace, 0}, {.hasWholeWeights = false}); },
      [this](const std::string &text) {
        if (!isStale_)
          display(text);
      });
}

void SourcePanel::display(const std::string &text) {
  const QScopedValueRollback loading(isLoading_, true);
  const std::optional<std::string> shortened = SourceEditor::shortened(text);
  const bool isHuge = shortened.has_value();
  isLatin1_ = !isHuge && !QByteArrayView(text).isValidUtf8();
  const QString decoded =
      isLatin1_ ? QString::fromLatin1(QByteArrayView(text)) : qt(shortened ? *shortened : text);
  editor_->setReadOnly(isHuge || input::isBytecode(project_.source()));
  // In the same file, the caret goes to where the text changed.
  if (std::exchange(isNewFile_, false) || editor_->isReadOnly()) {
    editor_->setPlainText(decoded);
  } else {
    QTextCursor all(editor_->document());
    const int scrolled = editor_->verticalScrollBar()->value();
    all.select(QTextCursor::Document);
    all.insertText(decoded);
    editor_->verticalScrollBar()->setValue(scrolled);
    const QString now = editor_->document()->toRawText();
    all.setPosition(
        static_cast<int>(std::ranges::mismatch(now, std::as_const(shown_)).in1 - now.begin()));
    editor_->setTextCursor(all);
  }
  shown_ = editor_->document()->toRawText();
  setWindowTitle(project_.hasUnsavedSource() ? "Source •" : "Source");
}

OpId SourcePanel::currentOp() const {
  const Trace &trace = workspace_.trace();
  const TransformRow *transform = analysis::transformAt(trace, workspace_.step());
  const OpId subject =
      transform && exists(transform->op) ? transform->op : trace.step(workspace_.step()).subject;
  const bool isOfStep = exists(subject) && (followsStep_ || !exists(workspace_.selectedOp()));
  return isOfStep ? subject : workspace_.selectedOp();
}

int SourcePanel::currentLine() const {
  return isEdited_ || input::isBytecode(project_.source())
             ? 0
             : static_cast<int>(workspace_.trace().op(currentOp()).line);
}

void SourcePanel::refresh(int changes) {
  if (changes & Workspace::Opened)
    isEdited_ = project_.followsTyping() && !project_.isInput(workspace_.recording().origin.input);
  if (!isVisible()) {
    invalidate(changes & ~Workspace::Opened);
    return;
  }
  isLoading_ = true;
  if (isStale_)
    load();
  if (changes & Workspace::Restyled) {
    editor_->restyle();
    located_->restyle();
    schedule_->restyle();
  }
  isLoading_ = false;
  setNote(input::isBytecode(project_.source()) ? "printed from bytecode; read-only"
          : editor_->isReadOnly()              ? "too large to edit here, and shortened"
          : isEdited_                          ? "edited since the last run"
                                               : "");
  located_->showPlaceOf(currentOp());
  schedule_->follow();
  showMarks();
}

void SourcePanel::showMarks() {
  const Trace &trace = workspace_.trace();
  std::set<int> breakpoints;
  for (const Breakpoint &each : workspace_.annotations().breakpoints)
    if (each.on == BreakOn::Line)
      breakpoints.insert(static_cast<int>(each.first));
  std::vector<SourceEditor::Diagnostic> diagnostics = diagnosticsOf(project_);
  const int line = diagnostics.empty() ? currentLine() : diagnostics.front().line;
  if (!project_.inputError() && !isEdited_)
    for (const DiagnosticRow &row : trace.rows<DiagnosticRow>())
      if (row.line && diagnostics.size() < kMostDiagnostics)
        diagnostics.push_back({static_cast<int>(row.line), static_cast<int>(row.column),
                               qt(trace.text(row.message).substr(0, kLongestMessage)).simplified(),
                               row.severity == Severity::Error});
  editor_->setMarks(std::move(breakpoints), std::move(diagnostics), currentLine());
  if (std::exchange(movedWhileHidden_, false) || (!editor_->hasFocus() && finder_->isHidden()) ||
      (project_.inputError() && !project_.followsTyping()))
    editor_->showLine(line);
}

} // namespace irscope::views
