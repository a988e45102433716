#include "views/dialogs/Dialogs.h"
#include "views/look/Markup.h"
#include "views/panels/TourBar.h"
#include "views/window/MainWindow.h"

#include <QAbstractScrollArea>
#include <QMenuBar>
#include <QScrollBar>

namespace irscope::views {

void MainWindow::addLessonsMenu() {
  QMenu *menu = menuBar()->addMenu("&Lessons");
  QMenu *course = menu->addMenu("Open a lesson");
  connect(course, &QMenu::aboutToShow, this, [this, course] {
    course->clear();
    attempt([&] {
      for (const jobs::LessonFile &file : jobs::installedLessons())
        course->addAction(plainLabel(qt(file.lesson.title)), this,
                          [this, path = file.path] { open(path); });
    });
  });
  addCommand(menu, "Open your own lesson…", "Ctrl+Alt+O", Needs::Nothing, [this] {
    askForFile(this, "Open a lesson", "Lessons (*.json)", "",
               [this](const QString &path) { open(path); });
  });
  connect(&workspace_, &Workspace::lessonRequested, this, [this] {
    if (const auto &lesson = project_.lesson())
      open(QString(lesson->path));
  });
  menu->addSeparator();
  addCommand(menu, "Bookmark this step", "Ctrl+D", Needs::Steps, [this] {
    workspace_.annotate([this](Annotations &all) { all.notes.push_back(workspace_.noteHere()); });
    showPanel("notes");
  });
  addCommand(menu, "Write a note…", "Ctrl+N", Needs::Steps,
             [this] { askForNote(workspace_, std::nullopt, this); });
  const auto advance = [this](int direction) {
    return [this, direction] {
      // Outside a tour and a presentation, these keys page as they do anywhere.
      const auto *area = qobject_cast<QAbstractScrollArea *>(focusWidget());
      if (tour_->stop() >= 0 || (!area && tour_->stopCount() > 0))
        tour_->advance(direction);
      else if (zoomBefore_)
        command(direction > 0 ? "Next rewrite" : "Previous rewrite")->trigger();
      else if (area)
        area->verticalScrollBar()->triggerAction(direction > 0 ? QScrollBar::SliderPageStepAdd
                                                               : QScrollBar::SliderPageStepSub);
    };
  };
  addCommand(menu, "Next stop of the tour", "PgDown", Needs::Steps, advance(1));
  addCommand(menu, "Previous stop of the tour", "PgUp", Needs::Steps, advance(-1));
  addCommand(menu, "Present", "Ctrl+F5", Needs::Steps, [this] { setPresenting(!zoomBefore_); });
  QAction *leave =
      addCommand(menu, "End the presentation, or deselect", "Esc", Needs::Nothing, [this] {
        if (QWidget *focused = focusWidget())
          focused->clearFocus();
        zoomBefore_ ? setPresenting(false) : workspace_.select({});
      });
  leave->setAutoRepeat(false);
}

} // namespace irscope::views
