#include "views/ir/SchedulePane.h"

#include "analysis/passes/Schedules.h"
#include "views/ir/SourceEditor.h"
#include "views/widgets/Labels.h"
#include "views/widgets/Panel.h"

namespace irscope::views {

SchedulePane::SchedulePane(Project &project)
    : project_(project), title_(new ElidedLabel), editor_(new SourceEditor) {
  setObjectName("schedule");
  title_->setContentsMargins(8, 4, 8, 4);
  editor_->setAccessibleName("The schedule");
  editor_->setUndoRedoEnabled(false);
  auto *column = tightColumn(this);
  column->addWidget(title_);
  column->addWidget(editor_, 1);
  hide();
  // Highlighting counts as a change of the text, too.
  connect(editor_, &QPlainTextEdit::textChanged, this, [this] {
    if (const QString text = editor_->toPlainText();
        !editor_->isReadOnly() && std::exchange(shown_, text) != text)
      project_.setSchedule(path_, text.toStdString(), true);
  });
  connect(&project, &Project::sourceEdited, this, &SchedulePane::follow);
}

void SchedulePane::restyle() { editor_->restyle(); }

void SchedulePane::follow() {
  constexpr size_t kLargestShown = 1 << 20;
  const Trace &trace = project_.workspace.trace();
  const TransformRow *transform = analysis::transformAt(trace, project_.workspace.step());
  const bool isInFile = transform && exists(transform->file);
  const ScheduleFile *file = project_.schedule(isInFile ? trace.text(transform->file) : path_);
  file = file ? file : project_.schedule("");
  setVisible(file != nullptr);
  if (!file)
    return;
  path_ = file->path;
  title_->setText(qt(path_) + (project_.hasUnsavedEditsOf(path_) ? " •" : ""));
  const std::string_view text = std::string_view(file->text).substr(0, kLargestShown);
  if (qt(text).remove('\r') != shown_) {
    editor_->setReadOnly(true);
    editor_->setPlainText(qt(text));
    shown_ = editor_->toPlainText();
  }
  // An edit must not lose what the editor cannot hold.
  editor_->setReadOnly(shown_.toStdString() != file->text);
  const int line = isInFile ? static_cast<int>(transform->line) : 0;
  editor_->setMarks({}, {}, line);
  if (!editor_->hasFocus())
    editor_->showLine(line);
}

} // namespace irscope::views
