#include "support/Text.h"
#include "views/dialogs/ChangeDialog.h"
#include "views/look/SuggestionText.h"
#include "views/overview/Sections.h"
#include "views/state/Suggester.h"
#include "views/widgets/ItemList.h"

namespace irscope::views {
namespace {

class SuggestionsSection : public Section {
public:
  explicit SuggestionsSection(Project &project)
      : Section(project.workspace, "suggestions", "Suggestions", Workspace::Analyzed),
        suggester_(*project.suggester),
        list_(add(new ItemList(project.workspace, "Suggestions", "", 4))) {
    connect(&suggester_, &Suggester::changed, this, [this] { invalidate(Workspace::Analyzed); });
    list_->onActivated = [this, &project](const QModelIndex &index) {
      if (index.row() < std::ssize(shown_))
        if (const suggest::Suggestion *suggestion = suggester_.find(shown_[index.row()]))
          showChange(project, *suggestion, window());
    };
  }

  [[nodiscard]] bool applies() const override {
    return suggester_.isRunning() || suggester_.hasSearched();
  }

protected:
  void refresh(int /*changes*/) override {
    const suggest::Suggestions &results = suggester_.results();
    const bool isRunning = suggester_.isRunning();

    list_->setPlaceholder(isRunning ? "Changes that help appear here as they are found."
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
    for (const std::string &change : suggester_.retested())
      if (std::ranges::none_of(results.found, [&](const suggest::Suggestion &each) {
            return each.gain.change == change;
          }))
        items.push_back(
            {.badge = "checking",
             .title = Sentence(change),
             .detail = Sentence("It helped before, and is being tested on the new run.")});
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

  /// The ids of the suggestions in the rows, which lag behind the search.
  std::vector<size_t> shown_;
};

} // namespace

Section *makeSuggestionsSection(Project &project) { return new SuggestionsSection(project); }

} // namespace irscope::views
