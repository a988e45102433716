#include "analysis/provenance/Lineage.h"
#include "explain/bufferization/Causes.h"
#include "explain/exports/Report.h"
#include "support/Text.h"
#include "trace/Inference.h"
#include "views/details/Sections.h"
#include "views/look/Markup.h"
#include "views/widgets/ItemList.h"

#include <QMenu>

namespace irscope::views {
namespace {

using analysis::Entry;

/// Listing more takes a click.
constexpr size_t kFirstLedgerRows = 60;

enum class Order : uint8_t { Cost, Step, Cause, Function };

/// An entry, with the step from which the IR has it or the tensor op that becomes it.
struct LedgerRow {
  const Entry *entry = nullptr;
  StepIndex since = 0;
};

StepIndex firstSignOf(const Trace &trace, const Entry &entry) {
  const OpId former = analysis::predecessor(trace, entry.op);
  const bool wasInserted =
      exists(former) && trace.step(trace.bornAt(former)).kind == StepKind::CopyInsertion;
  return trace.bornAt(wasInserted ? former : entry.op);
}

/// The allocations, copies and casts that the passes have made up to the step.
class LedgerSection : public Section {
public:
  explicit LedgerSection(Workspace &workspace)
      : Section(workspace, "ledger", "Casts and copies",
                Workspace::Analyzed | Workspace::Selected | Workspace::Stepped),
        list_(add(new ItemList(workspace, "Casts and copies", ""))) {
    QMenu *menu = addMenu("Sort ▾", "Sort and filter the casts and copies");
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fill(*menu); });
    list_->onActivated = [this](const QModelIndex &index) {
      if (std::cmp_greater_equal(index.row(), rows_.size())) {
        showsAll_ = true;
        invalidate(Workspace::Stepped);
        return;
      }
      const LedgerRow row = rows_[index.row()];
      workspace_.jumpTo(row.since);
      workspace_.select(row.entry->op);
    };
  }

protected:
  void refresh(int changes) override {
    if (changes & Workspace::Opened) {
      cause_.reset();
      function_.reset();
      showsAll_ = false;
    }
    if (changes & ~(Workspace::Selected | Workspace::Stepped))
      arrange();
    list();
  }

private:
  template <class Value>
  void addChoice(QMenu &menu, const QString &label, Value &setting,
                 std::type_identity_t<Value> value) {
    QAction *action = menu.addAction(plainLabel(label), this, [this, &setting, value] {
      setting = value;
      invalidate(Workspace::Analyzed);
    });
    action->setCheckable(true);
    action->setChecked(setting == value);
  }

  void fill(QMenu &menu) {
    menu.clear();
    addChoice(menu, "Costliest first", order_, Order::Cost);
    addChoice(menu, "By step", order_, Order::Step);
    addChoice(menu, "By cause", order_, Order::Cause);
    addChoice(menu, "By function", order_, Order::Function);
    menu.addSeparator();
    addChoice(menu, "Everything that was made", leastCost_, 0);
    addChoice(menu, "Only what survives", leastCost_, 1);
    addChoice(menu, "Only survivors that cost 1 KiB or more", leastCost_, 1U << 10);
    addChoice(menu, "Only survivors that cost 1 MiB or more", leastCost_, 1U << 20);
    menu.addSeparator();
    std::set<analysis::Cause> causes;
    std::set<OpId> functions;
    for (const Entry &entry : workspace_.analyses().ledger) {
      causes.insert(entry.reason.cause);
      functions.insert(entry.function);
    }
    QMenu &byCause = *menu.addMenu("Cause");
    addChoice(byCause, "All causes", cause_, std::nullopt);
    for (const analysis::Cause cause : causes)
      addChoice(byCause, upperFirst(qt(explain::phraseFor(cause))), cause_, cause);
    QMenu &byFunction = *menu.addMenu("Function");
    addChoice(byFunction, "All functions", function_, std::nullopt);
    for (const OpId function : functions)
      addChoice(byFunction, '@' + qt(workspace_.ir().symbol(function)), function_, function);
  }

  void arrange() {
    const Trace &trace = workspace_.trace();
    analyses_ = workspace_.document()->analyses;
    sorted_.clear();
    for (const Entry &entry : analyses_->ledger) {
      // A size that is not known may be any size.
      const bool isCostly =
          leastCost_ <= 1 || entry.cost().exact().value_or(leastCost_) >= leastCost_;
      if (cause_.value_or(entry.reason.cause) != entry.reason.cause ||
          function_.value_or(entry.function) != entry.function ||
          (leastCost_ && (!entry.survives || !isCostly)))
        continue;
      sorted_.push_back({&entry, firstSignOf(trace, entry)});
    }
    std::ranges::sort(sorted_, [&](const LedgerRow &first, const LedgerRow &second) {
      const Entry *a = first.entry;
      const Entry *b = second.entry;
      if (order_ == Order::Cost)
        return a->survives != b->survives ? a->survives : costsMore(*a, *b);
      const auto key = [this](const Entry *entry) {
        return std::pair(order_ == Order::Cause      ? static_cast<uint32_t>(entry->reason.cause)
                         : order_ == Order::Function ? raw(entry->function)
                                                     : 0,
                         entry->op);
      };
      return key(a) < key(b);
    });
  }

  void list() {
    const StepIndex step = workspace_.step();
    const Target &selection = workspace_.selection();
    const auto isSelected = [&](const LedgerRow &row) {
      return row.entry->op == workspace_.selectedOp() || Target(row.entry->op) == selection;
    };
    const auto isOfStep = [&](const LedgerRow &row) {
      return workspace_.isOnStep() &&
             (row.since == step || workspace_.trace().bornAt(row.entry->op) == step);
    };
    rows_.clear();
    size_t count = 0;
    size_t copies = 0;
    for (const LedgerRow &row : sorted_)
      if (row.since <= step) {
        copies += row.entry->copies() && !isGone(*row.entry);
        if (++count <= kFirstLedgerRows || showsAll_ || isSelected(row) || isOfStep(row))
          rows_.push_back(row);
      }
    const bool isOver = step == workspace_.lastStep();
    setNote(qt(isFromLog(workspace_.trace()) ? "a log holds no reasons"
               : count ? concat(counted(copies, "copy", "copies"), isOver ? "" : " so far")
               : sorted_.size() < analyses_->ledger.size() ? "none pass the filter"
               : isOver || sorted_.empty()                 ? "none"
                                                           : "none so far"));
    const auto selected = std::ranges::find_if(rows_, isSelected);
    // The headline has the reason of what its own step makes.
    const size_t explained =
        (selected != rows_.end() && !isOfStep(*selected) ? selected : rows_.end()) - rows_.begin();
    const size_t hidden = count - rows_.size();
    list_->setItems(rows_.size() + (hidden ? 1 : 0), [this, explained, hidden](size_t row) {
      return row < rows_.size()
                 ? itemOf(rows_[row], row == explained)
                 : Item{.title = Sentence("▸ ") << hidden << " more", .isFaint = true};
    });
    list_->highlightRow(rows_,
                        selected != rows_.end() ? selected : std::ranges::find_if(rows_, isOfStep));
  }

  [[nodiscard]] bool isGone(const Entry &entry) const {
    return !entry.survives && workspace_.trace().erasedAt(entry.op) <= workspace_.step();
  }

  [[nodiscard]] Item itemOf(const LedgerRow &row, bool isExplained) const {
    const Entry &entry = *row.entry;
    const Trace &trace = workspace_.trace();
    explain::ReportLine line = explain::lineFor(trace, entry);
    Item item{qt(line.tag), entry.copies() && !isGone(entry) ? Tone::Bad : Tone::Neutral};
    // Its values have the names that they have at this step.
    for (const Sentence::Piece &piece : line.subject.pieces()) {
      const auto *value = std::get_if<ValueId>(&piece.target);
      const ValueId now = value ? analysis::follow(workspace_.ir(), *value) : ValueId::None;
      item.title << (exists(now) ? explain::Namer(trace)(now) : piece);
    }
    item.title << " · " << (isGone(entry) ? "removed" : explain::phraseFor(entry.reason.cause));
    item.note = qt(line.note);
    (isExplained ? item.detail : item.tip) = std::move(line.explanation);
    item.target = entry.op;
    item.step = row.since;
    item.linkStep = entry.reason.step;
    item.isFaint = isGone(entry);
    return item;
  }

  ItemList *list_;
  std::shared_ptr<const Analyses> analyses_;
  std::vector<LedgerRow> sorted_; ///< Of all steps.
  std::vector<LedgerRow> rows_;
  bool showsAll_ = false;
  Order order_ = Order::Cost;
  uint64_t leastCost_ = 0;
  std::optional<analysis::Cause> cause_;
  std::optional<OpId> function_;
};

} // namespace

Section *makeLedgerSection(Workspace &workspace) { return new LedgerSection(workspace); }

} // namespace irscope::views
