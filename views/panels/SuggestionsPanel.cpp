#include "jobs/Suggest.h"
#include "query/Advice.h"
#include "trace/Text.h"
#include "views/panels/Panels.h"
#include "views/state/Project.h"
#include "views/widgets/ItemList.h"

#include <QTimer>

#include <atomic>

namespace irscope::views {
namespace {

constexpr int kProgressMilliseconds = 100;

/// Shared with the thread that searches.
struct Progress {
  std::atomic<bool> isCancelled = false;
  std::atomic<size_t> runs = 0;
};

class SuggestionsPanel : public Panel {
public:
  explicit SuggestionsPanel(Project &project)
      : Panel(project.workspace, "suggestions", "Suggestions", Workspace::Analyzed),
        project_(project), list_(add(new ItemList(project.workspace, "Suggestions", "", 4))),
        button_(addControl("Try", "Run changes to the pipeline, and list those that help")) {
    connect(button_, &QToolButton::clicked, this, [this] { progress_ ? cancel() : start(); });
    connect(&workspace_, &Workspace::suggestionsRequested, button_, &QToolButton::click);
    connect(&ticker_, &QTimer::timeout, this,
            [this] { setNote(QString("run %1…").arg(progress_->runs + 1)); });
    list_->onActivated = [this](const QModelIndex &index) {
      if (index.row() < std::ssize(found_))
        project_.fork(
            {.pipeline = found_[index.row()].pipeline,
             .allowUnregisteredDialects = workspace_.recording().origin.allowUnregisteredDialects},
            Project::From::Run);
    };
  }
  ~SuggestionsPanel() override { cancel(); }
  SuggestionsPanel(const SuggestionsPanel &) = delete;
  SuggestionsPanel &operator=(const SuggestionsPanel &) = delete;

protected:
  void refresh(int changes) override {
    if (changes & Workspace::Opened) {
      cancel();
      search_.cancel();
      finish({},
             "Try runs the changes to the pipeline that experts try. Those that help appear here.");
    }
    std::vector<Item> items;
    items.reserve(found_.size());
    for (const jobs::Suggestion &each : found_)
      items.push_back({.badge = "tested",
                       .tone = Tone::Good,
                       .title = Sentence(each.gain.change),
                       .note = "fork",
                       .detail = Sentence(each.gain.effect)});
    if (hasSearched_)
      for (const Sentence &advice :
           query::adviceFor(workspace_.trace(), workspace_.insights().ledger))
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
    progress_ = std::make_shared<Progress>();
    button_->setText("Cancel");
    ticker_.start(kProgressMilliseconds);
    const auto work = [own = project_.request, document = workspace_.document(),
                       progress = progress_] {
      return jobs::suggest(
          document->recording, own,
          {.progress = [&](size_t done, std::string_view) { progress->runs = done; },
           .isCancelled = [&] { return progress->isCancelled.load(); }});
    };
    search_.run(
        work,
        [this](jobs::Suggestions result) {
          finish(std::move(result.found), "No change to the pipeline helped.");
          setNote(qt(counted(result.runs, "run")) + (result.isComplete ? "" : ", cut short"));
          hasSearched_ = true;
          invalidate(Workspace::Analyzed);
        },
        [this](const QString &message) {
          finish({}, message);
          invalidate(Workspace::Analyzed);
        });
  }

  void cancel() {
    if (progress_)
      progress_->isCancelled = true;
  }

  void finish(std::vector<jobs::Suggestion> found, const QString &placeholder) {
    setNote("");
    list_->setPlaceholder(placeholder);
    found_ = std::move(found);
    hasSearched_ = false;
    progress_.reset();
    ticker_.stop();
    button_->setText("Try");
  }

  Project &project_;
  ItemList *list_;
  QToolButton *button_;
  std::vector<jobs::Suggestion> found_;
  bool hasSearched_ = false;
  std::shared_ptr<Progress> progress_;
  QTimer ticker_;
  Background search_;
};

} // namespace

Panel *makeSuggestionsPanel(Project &project) { return new SuggestionsPanel(project); }

} // namespace irscope::views
