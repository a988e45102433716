#include "support/Text.h"
#include "views/dialogs/ChangeDialog.h"
#include "views/look/SuggestionText.h"
#include "views/state/Suggester.h"
#include "views/widgets/ItemList.h"
#include "views/window/Panels.h"

namespace irscope::views {
namespace {

class SuggestionsPanel : public Panel {
public:
  explicit SuggestionsPanel(Project &project)
      : Panel(project.workspace, "suggestions", "Suggestions", Workspace::Analyzed),
        suggester_(*project.suggester),
        list_(add(new ItemList(project.workspace, "Suggestions", "", 4))),
        undo_(addControl("Undo", "Go back to before the suggestion that was applied last")),
        search_(addControl("Try", "Run changes, and list those that help")) {
    connect(search_, &QToolButton::clicked, this,
            [this] { suggester_.isRunning() ? suggester_.stop() : suggester_.start(); });
    connect(undo_, &QToolButton::clicked, &suggester_, &Suggester::undo);
    connect(&suggester_, &Suggester::changed, this, [this] { invalidate(Workspace::Analyzed); });
    list_->onActivated = [this, &project](const QModelIndex &index) {
      if (index.row() < std::ssize(shown_))
        if (const suggest::Suggestion *suggestion = suggester_.find(shown_[index.row()]))
          showChange(project, *suggestion, window());
    };
  }

protected:
  void refresh(int /*changes*/) override {
    const suggest::Suggestions &results = suggester_.results();
    const bool isRunning = suggester_.isRunning();
    search_->setText(isRunning ? "Stop" : "Try");
    undo_->setVisible(suggester_.canUndo());
    setNote(isRunning ? suggester_.activity()
            : results.runs
                ? qt(counted(results.runs, "run")) + (results.isComplete ? "" : ", cut short")
                : "");
    list_->setPlaceholder(isRunning ? "Changes that help appear here as they are found."
                          : !suggester_.hasSearched()
                              ? "Try runs changes to the input and the pipeline. Those that help "
                                "appear here."
                          : suggester_.activity().isEmpty() ? "No change helped."
                                                            : suggester_.activity());
    std::vector<Item> items;
    shown_.clear();
    for (const suggest::Suggestion &each : results.found) {
      shown_.push_back(each.id);
      items.push_back({.badge = badgeOf(each),
                       .tone = toneOf(each),
                       .title = Sentence(each.gain.change),
                       .note = "see change",
                       .detail = detailOf(each)});
    }
    for (const suggest::Rejection &each : results.rejected)
      items.push_back({.badge = "unsafe",
                       .tone = Tone::Bad,
                       .title = Sentence(each.change),
                       .note = "dropped",
                       .detail = Sentence(each.explanation)});
    if (!results.obstacle.empty())
      items.push_back({.badge = "stuck",
                       .title = Sentence("No pass repairs it"),
                       .detail = Sentence(results.obstacle)});
    if (!results.note.empty())
      items.push_back({.badge = "not tried",
                       .title = Sentence("Edits to the input"),
                       .detail = Sentence(results.note)});
    list_->setItems(std::move(items));
  }

private:
  Suggester &suggester_;
  ItemList *list_;
  QToolButton *undo_;
  QToolButton *search_;
  /// The ids of the suggestions in the rows, which lag behind the search.
  std::vector<size_t> shown_;
};

} // namespace

Panel *makeSuggestionsPanel(Project &project) { return new SuggestionsPanel(project); }

} // namespace irscope::views
