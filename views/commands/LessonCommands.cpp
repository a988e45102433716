#include "views/commands/FileCommands.h"
#include "views/commands/Handlers.h"
#include "views/dialogs/Dialogs.h"
#include "views/look/Markup.h"
#include "views/panels/TourBar.h"
#include "views/window/PanelLayout.h"

#include <QAbstractScrollArea>
#include <QMenu>
#include <QScrollBar>

namespace irscope::views {
namespace {

/// Outside a tour and a presentation, these keys page as they do anywhere.
void turnPage(const Commands &commands, const PanelLayout &panels, int direction) {
  const auto *area = qobject_cast<QAbstractScrollArea *>(panels.window().focusWidget());
  TourBar &tour = panels.tour();
  if (tour.stop() >= 0 || (!area && tour.stopCount() > 0))
    tour.advance(direction);
  else if (panels.isPresenting())
    direction > 0 ? commands.trigger("step.next-rewrite")
                  : commands.trigger("step.previous-rewrite");
  else if (area)
    area->verticalScrollBar()->triggerAction(direction > 0 ? QScrollBar::SliderPageStepAdd
                                                           : QScrollBar::SliderPageStepSub);
}

} // namespace

void bindLessonCommands(Commands &commands, Project &project, PanelLayout &panels,
                        FileCommands &files) {
  Workspace &workspace = project.workspace;
  commands.bindSubmenu("lesson.installed", [&](QMenu &menu) {
    for (const jobs::LessonFile &file : jobs::installedLessons())
      menu.addAction(plainLabel(qt(file.lesson.title)), &files,
                     [&files, path = file.path] { files.open(path); });
  });
  commands.bind("lesson.open", [&] {
    askForFile(&panels.window(), "Open a lesson", "Lessons (*.json)", "",
               [&](const Path &path) { files.open(path); });
  });
  QObject::connect(&workspace, &Workspace::lessonRequested, &commands, [&] {
    if (const auto &lesson = project.lesson())
      files.open(Path(lesson->path));
  });
  commands.bind("note.bookmark", [&] {
    workspace.annotate([&](Annotations &all) { all.notes.push_back(workspace.noteHere()); });
    panels.show("notes");
  });
  commands.bind("note.write", [&] { askForNote(workspace, std::nullopt, &panels.window()); });
  commands.bind("tour.next", [&] { turnPage(commands, panels, 1); });
  commands.bind("tour.previous", [&] { turnPage(commands, panels, -1); });
  commands.bind("tour.present", [&] { panels.setPresenting(!panels.isPresenting()); });
  commands.bind("tour.escape", [&] {
    if (QWidget *focused = panels.window().focusWidget())
      focused->clearFocus();
    panels.isPresenting() ? panels.setPresenting(false) : workspace.select({});
  });
  commands.action("tour.escape")->setAutoRepeat(false);
}

} // namespace irscope::views
