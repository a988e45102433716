#include "views/lesson/LessonMode.h"

#include "lessons/Staging.h"
#include "views/lesson/ExerciseEditor.h"
#include "views/lesson/LessonPage.h"
#include "views/lesson/StopEditor.h"
#include "views/state/Project.h"
#include "views/state/Steerer.h"
#include "views/widgets/Notices.h"
#include "views/window/PanelLayout.h"

namespace irscope::views {
namespace {

constexpr auto kNotice = "lesson";

/// The installed lesson that follows this one.
std::optional<Path> lessonAfter(const std::optional<lessons::LessonFile> &file) {
  try {
    const std::vector<lessons::LessonFile> all =
        file ? lessons::installedLessons() : std::vector<lessons::LessonFile>();
    for (size_t index = 0; index + 1 < all.size(); ++index)
      if (all[index].path == file->path)
        return all[index + 1].path;
    return std::nullopt;
  } catch (const client::UserError &) {
    return std::nullopt;
  }
}

} // namespace

LessonMode::LessonMode(Project &project, PanelLayout &panels)
    : QObject(&panels), project_(project), panels_(panels) {
  connect(&project, &Project::opened, this, [this] {
    setShown(false);
    delete std::exchange(page_, nullptr);
  });
  connect(&project.workspace, &Workspace::noteEditorRequested, this, &LessonMode::edit);
  connect(&project, &Project::tourReady, this, &LessonMode::enter);
  connect(&project.workspace, &Workspace::tourStopRequested, this, [this](int stop) {
    enter();
    if (isShown_)
      page_->goTo(stop);
  });
}

bool LessonMode::hasLesson() const {
  return project_.workspace.document()->isComplete &&
         lessons::isLesson(project_.workspace.annotations());
}

void LessonMode::makePage() {
  delete page_;
  page_ = new LessonPage(project_.workspace.document(), project_.workspace.worker, progress);
  page_->onFullWindow = [this] { leave(); };
  page_->onOverride = [this](const Override &given) {
    leave();
    project_.steerer->add(given);
  };
  if (!project_.lesson())
    page_->onEdit = [this] { edit(page_->stop()); };
  if (const std::optional<Path> next = lessonAfter(project_.lesson()))
    page_->onNextLesson = [this, path = *next] { openLesson(path); };
  connect(&page_->workspace(), &Workspace::messageRequested, page_,
          [this](const QString &message) { panels_.notices().postError(message); });
}

void LessonMode::edit(std::optional<size_t> index) {
  finishEditing();
  if (index >= project_.workspace.annotations().notes.size())
    index.reset();
  const bool wasShown = std::exchange(isShown_, false);
  editor_ = new StopEditor(project_.workspace, index);
  editor_->onClosed = [this, wasShown, index] {
    panels_.setLessonPage(nullptr);
    std::exchange(editor_, nullptr)->deleteLater();
    onShownChanged();
    if (wasShown)
      enter();
    if (isShown_ && index)
      page_->goTo(static_cast<int>(*index));
  };
  panels_.setLessonPage(editor_);
  editor_->setFocus();
  onShownChanged();
}

void LessonMode::finishEditing() {
  if (editor_)
    editor_->finish();
}

void LessonMode::enter() {
  if (!hasLesson())
    return;
  const bool isNew = !page_ || !page_->isOf(*project_.workspace.document());
  if (isNew)
    makePage();
  setShown(true);
  if (isNew)
    page_->begin();
}

void LessonMode::setShown(bool isShown) {
  if (!isShown && !isShown_)
    return;
  isShown_ = isShown;
  // That the run fails may be what the lesson is leading up to.
  for (const char *key : {kNotice, "outcome"})
    if (isShown)
      panels_.notices().dismiss(key);
  panels_.setLessonPage(isShown ? page_ : nullptr);
  if (isShown)
    page_->setFocus();
  if (onShownChanged)
    onShownChanged();
}

void LessonMode::leave() {
  if (!isShown_)
    return;
  setShown(false);
  offerReturn();
  Workspace &workspace = project_.workspace;
  const Workspace &shown = page_->workspace();
  if (const ExerciseEditor *desk = page_->desk()) {
    if (!project_.hasUnsavedSource())
      project_.runAnswer(desk->answer(), desk->pipeline());
    emit workspace.panelRequested("source");
  } else if (workspace.document() == shown.document()) {
    workspace.jumpTo(shown.step());
    workspace.select(shown.selection());
    workspace.setAsking(shown.showsQuestion());
    emit workspace.panelRequested("ir");
  }
}

void LessonMode::offerReturn() {
  panels_.notices().post(kNotice, "This is the full window, with all of irscope's panels.", false,
                         {{"Back to the lesson", [this] {
                             // The answer's run has no stops, but the page has kept them.
                             project_.lesson() ? setShown(true) : enter();
                           }}});
}

} // namespace irscope::views
