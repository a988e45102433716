#include "views/dialogs/ChangeDialog.h"

#include "support/Strings.h"
#include "views/dialogs/Dialogs.h"
#include "views/look/SuggestionText.h"
#include "views/state/Suggester.h"
#include "views/widgets/Labels.h"

#include "client/Profile.h"
#include "explain/passes/RunTime.h"
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTextBlock>

namespace irscope::views {
namespace {

constexpr size_t kMostLines = 5000;
constexpr size_t kLongestLine = 1000;

QStringList pipelineDiff(const std::string &before, const std::string &after) {
  if (before == after)
    return {};
  return {"The pipeline", "-" + qt(before), "+" + qt(after)};
}

QStringList linesFor(const Project &project, const suggest::Suggestion &suggestion) {
  QStringList shown;
  const std::vector<std::string_view> lines = linesOf(suggestion.diff);
  for (const std::string_view line : lines | std::views::take(kMostLines))
    if (line.starts_with("@@"))
      shown << "Line " + qt(line).section('-', 1).section(',', 0, 0) + " of " + project.name();
    else
      shown << qt(line.substr(0, kLongestLine)) + (line.size() > kLongestLine ? "…" : "");
  if (!suggestion.schedule.empty()) {
    const std::vector<ScheduleFile> &former = project.workspace.recording().origin.schedules;
    shown << "The schedule";
    for (const std::string_view line : linesOf(suggestion.schedule) | std::views::take(kMostLines))
      shown << (std::ranges::any_of(
                    former, [&](const ScheduleFile &file) { return contains(file.text, line); })
                    ? " "
                    : "+") +
                   qt(line.substr(0, kLongestLine));
  }
  if (lines.size() > kMostLines)
    shown << QString("And %1 more lines").arg(lines.size() - kMostLines);
  return shown;
}

QPlainTextEdit *diffView(const QStringList &lines, const QString &name) {
  auto *view = new QPlainTextEdit(lines.join('\n'));
  view->setAccessibleName(name);
  view->setReadOnly(true);
  view->setFont(theme().mono);
  QList<QTextEdit::ExtraSelection> marks;
  for (QTextBlock block = view->document()->begin(); block.isValid(); block = block.next()) {
    const QString text = block.text();
    if (text.startsWith(' '))
      continue;
    const Tone tone = text.startsWith('+')   ? Tone::Good
                      : text.startsWith('-') ? Tone::Bad
                                             : Tone::Info;
    QTextEdit::ExtraSelection mark{QTextCursor(block)};
    if (!mark.cursor.movePosition(QTextCursor::NextBlock, QTextCursor::KeepAnchor))
      mark.cursor.movePosition(QTextCursor::End, QTextCursor::KeepAnchor);
    mark.format.setBackground(theme().background(tone));
    mark.format.setProperty(QTextFormat::FullWidthSelection, true);
    marks << mark;
  }
  view->setExtraSelections(marks);
  return view;
}

/// A button that times the suggestion against the open run, and a label for the answer.
void addTiming(FormDialog &dialog, const Workspace &workspace,
               const suggest::Suggestion &suggestion) {
  QLabel *answer = wrappedLabel("");
  answer->setObjectName("timing");
  dialog.form->addRow(answer);
  answer->hide();
  const auto work = [document = workspace.document(), copies = workspace.analyses().counts.copies,
                     worker = workspace.worker, suggestion](const client::Task &task) {
    const RunTime original = client::runTimeOf(
        {.session = std::string_view(*document->bytes), .findsShares = false}, worker, task.stop);
    return qt(explain::compareTimes(
        original, suggest::runTimeOf(suggestion, document->recording.origin, worker, task.stop),
        suggestion.score.totals.copies < copies));
  };
  QPushButton *button = dialog.buttons->addButton("Time it", QDialogButtonBox::ActionRole);
  button->setVisible(workspace.recording().succeeded());
  QObject::connect(button, &QPushButton::clicked, answer,
                   [answer, work, tasks = std::make_shared<client::Tasks>()] {
                     const auto show = [answer](const QString &text) { answer->setText(text); };
                     show("Timing both as native code…");
                     answer->show();
                     tasks->run("time", work, show, show);
                   });
}

} // namespace

void showChange(Project &project, const suggest::Suggestion &suggestion, QWidget *parent) {
  Suggester &suggester = *project.suggester;
  auto *dialog = new FormDialog("Suggested change", "Apply", parent);
  QLabel *title = wrappedLabel(qt(suggestion.gain.change));
  title->setFont(theme().bold);
  QLabel *detail = wrappedLabel(qt(detailOf(suggestion).text()));
  dialog->form->addRow(title);
  dialog->form->addRow(detail);
  addTiming(*dialog, project.workspace, suggestion);
  const QStringList lines =
      pipelineDiff(project.workspace.recording().origin.pipeline, suggestion.pipeline) +
      linesFor(project, suggestion);
  dialog->form->addRow(diffView(lines, "The change"));

  const auto current = [&suggester, id = suggestion.id] { return suggester.find(id); };
  QObject::connect(&suggester, &Suggester::changed, dialog, [=] {
    if (current())
      detail->setText(qt(detailOf(*current()).text()));
    else
      dialog->reject();
  });
  QObject::connect(dialog, &QDialog::accepted, &suggester, [&suggester, current, dialog] {
    suggester.disconnect(dialog);
    if (current())
      suggester.apply(*current());
  });
  QPushButton *compare =
      dialog->buttons->addButton("Compare the runs", QDialogButtonBox::ActionRole);
  QObject::connect(compare, &QPushButton::clicked, dialog, [&suggester, current, dialog] {
    if (current())
      suggester.fork(*current());
    dialog->reject();
  });
  dialog->resize(theme().scaled(1000),
                 theme().scaled(suggestion.input || !suggestion.schedule.empty() ? 620 : 320));
  dialog->open();
}

} // namespace irscope::views
