#include "client/SessionFiles.h"
#include "views/commands/FileCommands.h"
#include "views/commands/Handlers.h"
#include "views/dialogs/Dialogs.h"
#include "views/lesson/LessonMode.h"
#include "views/lesson/LessonPage.h"
#include "views/lesson/TourBar.h"
#include "views/look/Markup.h"
#include "views/widgets/Notices.h"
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

/// Saves the notes as one file to hand out, once their pictures and their exercise were tried.
class LessonSaver : public QObject {
public:
  LessonSaver(Project &project, PanelLayout &panels, QObject *parent)
      : QObject(parent), project_(project), panels_(panels) {}

  void ask() {
    workspace_.requireComplete();
    if (workspace_.annotations().notes.empty())
      throw client::UserError("a lesson is made of notes; write the first with Ctrl+N");
    askForLesson(workspace_, &panels_.window(), [this] {
      askForFile(&panels_.window(), "Save the lesson", kSessionFilter,
                 project_.nameWithEnding(".irscope"), [this](const Path &path) { save(path); });
    });
  }

private:
  void save(const Path &path) {
    const std::shared_ptr<Document> document = workspace_.document();
    emit workspace_.messageRequested("Trying the pictures and the exercise…");
    tasks_.run(
        path,
        [path, bytes = document->write(), worker = workspace_.worker,
         known = project_.notesOnDisk(path)](const client::Task &task) {
          std::string handout = lessons::handoutOf(bytes, worker, task.stop);
          client::saveSession(path, handout, known);
          return Document::read(std::move(handout));
        },
        [this, path, document](const std::shared_ptr<Document> &saved) {
          document->playbacks = saved->playbacks;
          document->savedAnnotations = saved->savedAnnotations;
          project_.noteSaved(path, saved->savedAnnotations.notes);
          panels_.notices().dismiss("error");
          emit project_.sourceEdited();
          emit workspace_.messageRequested("Saved " + client::displayName(path));
        },
        [this](const QString &message) {
          panels_.notices().postError("The lesson was not saved: " + message);
        });
  }

  Project &project_;
  Workspace &workspace_ = project_.workspace;
  PanelLayout &panels_;
  client::Tasks tasks_;
};

} // namespace

void bindLessonCommands(Commands &commands, Project &project, PanelLayout &panels,
                        FileCommands &files) {
  Workspace &workspace = project.workspace;
  commands.bindSubmenu("lesson.installed", [&](QMenu &menu) {
    for (const lessons::LessonFile &file : lessons::installedLessons())
      menu.addAction(plainLabel(qt(file.lesson.title)), &files,
                     [&files, path = file.path] { files.open(path); });
  });
  commands.bind("lesson.open", [&] {
    askForFile(&panels.window(), "Open a lesson", "Lessons (*.json)", "",
               [&](const Path &path) { files.open(path); });
  });
  LessonMode &lessonMode = panels.lessonMode();
  lessonMode.openLesson = [&](const Path &path) { files.open(path); };
  lessonMode.onShownChanged = [&] { commands.setInLesson(lessonMode.isShown()); };
  commands.bind("lesson.layout", [&] {
    if (!lessonMode.isShown() && !lessonMode.hasLesson())
      throw client::UserError(
          "there is no lesson here yet; give a note a question or a picture, or "
          "save the notes as a lesson");
    lessonMode.isShown() ? lessonMode.leave() : lessonMode.enter();
  });
  commands.bind("lesson.save",
                [saver = new LessonSaver(project, panels, &commands)] { saver->ask(); });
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
