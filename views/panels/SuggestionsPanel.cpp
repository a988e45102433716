#include "explain/Advice.h"
#include "jobs/Suggest.h"
#include "trace/Text.h"
#include "views/look/RunText.h"
#include "views/panels/Panels.h"
#include "views/state/Project.h"
#include "views/widgets/ItemList.h"

namespace irscope::views {
namespace {

constexpr auto kSearch = "search";

Item itemOf(const jobs::Suggestion &suggestion) {
  const CheckResult &check = suggestion.check;
  Sentence detail(suggestion.gain.effect);
  for (const std::string &effect : check.sideEffects)
    detail << "\nSide effect: it " << effect << ".";
  const bool isSame = check.verdict == CheckVerdict::Same;
  detail << "\n"
         << (isSame ? "Checked. " + check.summary + '.' : "Not checked. " + check.explanation);
  return {.badge = isSame ? "tested" : "unchecked",
          .tone = check.sideEffects.empty() ? toneOf(check) : Tone::Warning,
          .title = Sentence(suggestion.gain.change),
          .note = "fork",
          .detail = detail};
}

class SuggestionsPanel : public Panel {
public:
  explicit SuggestionsPanel(Project &project)
      : Panel(project.workspace, "suggestions", "Suggestions", Workspace::Analyzed),
        project_(project), list_(add(new ItemList(project.workspace, "Suggestions", "", 4))),
        button_(addControl("Try", "Run changes to the pipeline, and list those that help")) {
    connect(button_, &QToolButton::clicked, this,
            [this] { tasks_.isPending(kSearch) ? tasks_.stop(kSearch) : start(); });
    connect(&workspace_, &Workspace::suggestionsRequested, button_, &QToolButton::click);
    list_->onActivated = [this](const QModelIndex &index) {
      if (index.row() < std::ssize(result_.found))
        project_.fork(
            {.pipeline = result_.found[index.row()].pipeline,
             .allowUnregisteredDialects = workspace_.recording().origin.allowUnregisteredDialects},
            Project::From::Run);
    };
  }

protected:
  void refresh(int changes) override {
    if (changes & Workspace::Opened) {
      tasks_.evict(kSearch);
      finish({},
             "Try runs the changes to the pipeline that experts try. Those that help appear here.");
    }
    std::vector<Item> items;
    items.reserve(result_.found.size() + result_.rejected.size());
    for (const jobs::Suggestion &each : result_.found)
      items.push_back(itemOf(each));
    for (const jobs::Rejection &each : result_.rejected)
      items.push_back({.badge = "unsafe",
                       .tone = Tone::Bad,
                       .title = Sentence(each.change),
                       .note = "dropped",
                       .detail = Sentence(each.explanation)});
    if (hasSearched_)
      for (const Sentence &advice :
           explain::adviceFor(workspace_.trace(), workspace_.analyses().ledger))
        items.push_back(
            {.badge = "not tried", .title = Sentence("Change the input"), .detail = advice});
    list_->setItems(std::move(items));
  }

private:
  void start() {
    if (!workspace_.document()->isComplete) {
      emit workspace_.messageRequested("Suggestions need a finished recording.");
      return;
    }
    button_->setText("Cancel");
    const auto work = [this, own = project_.request,
                       document = workspace_.document()](const jobs::Task &task) {
      const auto progress = [&](size_t done, std::string_view) {
        task.post([this, done] { setNote(QString("run %1…").arg(done + 1)); });
      };
      return jobs::suggest(document->recording, own, {.progress = progress, .stop = task.stop});
    };
    tasks_.run(
        kSearch, work,
        [this](const jobs::Suggestions &result) {
          finish(result, "No change to the pipeline helped.");
          setNote(qt(counted(result.runs, "run")) + (result.isComplete ? "" : ", cut short"));
          hasSearched_ = true;
          invalidate(Workspace::Analyzed);
        },
        [this](const QString &message) {
          finish({}, message);
          invalidate(Workspace::Analyzed);
        });
  }

  void finish(jobs::Suggestions result, const QString &placeholder) {
    setNote("");
    list_->setPlaceholder(placeholder);
    result_ = std::move(result);
    hasSearched_ = false;
    button_->setText("Try");
  }

  Project &project_;
  ItemList *list_;
  QToolButton *button_;
  jobs::Suggestions result_;
  bool hasSearched_ = false;
  jobs::Tasks tasks_;
};

} // namespace

Panel *makeSuggestionsPanel(Project &project) { return new SuggestionsPanel(project); }

} // namespace irscope::views
