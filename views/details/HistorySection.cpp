#include "explain/provenance/History.h"
#include "support/Text.h"
#include "views/details/Sections.h"
#include "views/widgets/ItemList.h"

namespace irscope::views {
namespace {

constexpr size_t kMostUses = 200;

class HistorySection : public Section {
public:
  explicit HistorySection(Workspace &workspace)
      : Section(workspace, "history", "History",
                Workspace::Selected | Workspace::Stepped | Workspace::Analyzed),
        list_(add(
            new ItemList(workspace, "History",
                         "Select an op or a value to see why it is here, what made it, what became "
                         "of it and what uses it.",
                         3))) {
    connect(&workspace, &Workspace::usesRequested, this, [this] {
      refreshNow();
      list_->scrollTo(list_->model()->index(firstUse_, 0), QAbstractItemView::PositionAtTop);
    });
  }

  [[nodiscard]] bool applies() const override {
    return exists(workspace_.opOf(workspace_.selection()));
  }

protected:
  void refresh(int changes) override {
    const Trace &trace = workspace_.trace();
    const explain::Namer name(trace);
    if (changes != Workspace::Stepped)
      events_ = eventsOf(workspace_.opOf(workspace_.selection()));
    std::vector<Item> items = events_;
    std::optional<size_t> current;
    for (size_t row = 0; row < items.size(); ++row)
      if (items[row].step.value_or(kNever) <= workspace_.step())
        current = row;
    const Snapshot ir = workspace_.ir();
    const ValueId value = workspace_.valueInFocus();
    const std::vector<OpId> users = ir.users(value);
    firstUse_ = static_cast<int>(items.size());
    for (const OpId user : std::span(users).first(std::min(users.size(), kMostUses)))
      items.push_back({.badge = "use", .title = Sentence() << name(user), .target = user});
    setNote(exists(value) ? qt(counted(users.size(), "use")) : "");
    list_->setItems(std::move(items));
    if (current)
      list_->selectionModel()->setCurrentIndex(list_->model()->index(static_cast<int>(*current), 0),
                                               QItemSelectionModel::ClearAndSelect);
  }

private:
  [[nodiscard]] std::vector<Item> eventsOf(OpId op) const {
    if (!exists(op))
      return {};
    const Trace &trace = workspace_.trace();
    std::vector<Item> items{{.badge = "why",
                             .tone = Tone::Info,
                             .title = Sentence() << explain::Namer(trace).name(op),
                             .detail = explain::whyIsItHere(trace, op),
                             .target = op}};
    for (const analysis::Event &event : analysis::historyOf(trace, op))
      items.push_back({.badge = event.step ? QString::number(event.step) : "input",
                       .title = explain::describe(trace, event),
                       .step = event.step});
    return items;
  }

  ItemList *list_;
  std::vector<Item> events_;
  int firstUse_ = 0;
};

} // namespace

Section *makeHistorySection(Workspace &workspace) { return new HistorySection(workspace); }

} // namespace irscope::views
