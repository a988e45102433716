#include "views/commands/FileCommands.h"
#include "views/commands/Handlers.h"
#include "views/lesson/LessonMode.h"
#include "views/lesson/LessonPage.h"
#include "views/lesson/TourBar.h"
#include "views/window/PanelLayout.h"

#include <QAbstractScrollArea>
#include <QScrollBar>

namespace irscope::views {
namespace {

/// Outside a tour and a presentation, these keys page as they do anywhere.
void turnPage(const Commands &commands, const PanelLayout &panels, int direction) {
  const auto *area = qobject_cast<QAbstractScrollArea *>(panels.window().focusWidget());
  TourBar &tour = panels.tour();
  LessonMode &lessonMode = panels.lessonMode();
  if (lessonMode.isShown())
    lessonMode.page()->advance(direction);
  else if (!area && lessonMode.hasLesson())
    lessonMode.enter();
  else if (tour.stop() >= 0 || (!area && tour.stopCount() > 0))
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
  LessonMode &lessonMode = panels.lessonMode();
  lessonMode.openLesson = [&](const Path &path) { files.open(path); };
  lessonMode.onShownChanged = [&] {
    using enum Commands::Page;
    commands.setPage(lessonMode.isEditing() ? StopEditor : lessonMode.isShown() ? Lesson : Panels);
  };
  commands.bind("lesson.layout", [&] {
    if (!lessonMode.isShown() && !lessonMode.hasLesson())
      throw client::UserError(
          "there is no lesson here yet; give a note a question or a picture, or "
          "export the notes as a lesson");
    lessonMode.isShown() ? lessonMode.leave() : lessonMode.enter();
  });
  commands.bind("note.bookmark", [&] {
    workspace.editAnnotations("the bookmark",
                              [&](Annotations &all) { all.notes.push_back(workspace.noteHere()); });
  });
  commands.bind("note.write", [&] {
    const bool isAtStop = lessonMode.isShown() && !lessonMode.page()->desk();
    lessonMode.edit(isAtStop ? std::optional<size_t>(lessonMode.page()->stop()) : std::nullopt);
  });
  commands.bindBothWays("tour.next", [&](int direction) { turnPage(commands, panels, direction); });
  commands.bind("tour.present", [&] { panels.setPresenting(!panels.isPresenting()); });
  commands.bind("tour.escape", [&] {
    if (QWidget *focused = panels.window().focusWidget())
      focused->clearFocus();
    panels.isPresenting() ? panels.setPresenting(false) : workspace.select({});
  });
  commands.action("tour.escape")->setAutoRepeat(false);
}

} // namespace irscope::views
