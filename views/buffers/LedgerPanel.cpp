#include "explain/exports/Report.h"
#include "support/Text.h"
#include "trace/Inference.h"
#include "views/look/Markup.h"
#include "views/widgets/ItemList.h"
#include "views/widgets/RowIndex.h"
#include "views/window/Panels.h"

#include <QMenu>

namespace irscope::views {
namespace {

using analysis::Entry;

enum class Order : uint8_t { Cost, Step, Cause, Function };

class LedgerPanel : public Panel {
public:
  explicit LedgerPanel(Workspace &workspace)
      : Panel(workspace, "ledger", "Casts and copies",
              Workspace::Analyzed | Workspace::Selected | Workspace::Stepped),
        list_(add(new ItemList(workspace, "Casts and copies", ""))) {
    coverDuringQuestions();
    QToolButton *button = addControl("Sort ▾", "Sort and filter the casts and copies");
    button->setMenu(new QMenu(button));
    connect(button->menu(), &QMenu::aboutToShow, this,
            [this, menu = button->menu()] { fill(*menu); });
  }

protected:
  void refresh(int changes) override {
    if (changes & Workspace::Opened) {
      cause_.reset();
      function_.reset();
    }
    if (changes & ~(Workspace::Selected | Workspace::Stepped))
      arrange();
    const std::optional<size_t> chosen = rowByOp_.find(workspace_.selectedOp());
    list_->highlightRow(chosen || workspace_.step() == 0 ? chosen
                                                         : rowByStep_.find(workspace_.step()));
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
      addChoice(byCause, qt(nameOf(cause)), cause_, cause);
    QMenu &byFunction = *menu.addMenu("Function");
    addChoice(byFunction, "All functions", function_, std::nullopt);
    for (const OpId function : functions)
      addChoice(byFunction, '@' + qt(workspace_.ir().symbol(function)), function_, function);
  }

  void arrange() {
    const Trace &trace = workspace_.trace();
    analyses_ = workspace_.document()->analyses;
    rows_.clear();
    analysis::Counts shown;
    for (const Entry &entry : analyses_->ledger) {
      // A size that is not known may be any size.
      const bool isCostly =
          leastCost_ <= 1 || entry.cost().exact().value_or(leastCost_) >= leastCost_;
      if (cause_.value_or(entry.reason.cause) != entry.reason.cause ||
          function_.value_or(entry.function) != entry.function ||
          (leastCost_ && (!entry.survives || !isCostly)))
        continue;
      rows_.push_back(&entry);
      shown.copies += entry.survives && entry.copies() ? 1 : 0;
      shown.allocations += entry.survives && entry.allocates() ? 1 : 0;
    }
    std::ranges::sort(rows_, [&](const Entry *a, const Entry *b) {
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
    rowByOp_.clear();
    rowByStep_.clear();
    for (size_t row = 0; row < rows_.size(); ++row) {
      rowByOp_.add(rows_[row]->op, row);
      rowByStep_.add(rows_[row]->reason.step, row);
      rowByStep_.add(trace.bornAt(rows_[row]->op), row);
    }
    // The input's own are part of the totals, though they have no row.
    const analysis::Counts &totals = analyses_->counts;
    const bool isFiltered = cause_ || function_ || leastCost_ > 1;
    const auto part = [&](uint32_t count) { return isFiltered ? concat(count, " of ") : ""; };
    setNote(analyses_->ledger.empty() && totals.copies + totals.allocations == 0
                ? ""
                : qt(concat(part(shown.copies), counted(totals.copies, "copy", "copies"), " · ",
                            part(shown.allocations), counted(totals.allocations, "alloc"))));
    list_->setPlaceholder(!analyses_->ledger.empty() ? "Nothing passes the filter."
                          : isFromLog(workspace_.trace())
                              ? "A log holds no reasons. Record from one of its dumps to get them."
                          : workspace_.document()->hasFinalAnalyses &&
                                  !workspace_.recording().succeeded()
                              ? "The run ended before it made an allocation, a copy or a cast."
                          : workspace_.document()->hasFinalAnalyses
                              ? "The pipeline made no allocation, copy or cast."
                              : "Each allocation, copy and cast that the pipeline makes appears "
                                "here, with its cause.");
    list_->setItems(rows_.size(), [this](size_t row) { return itemOf(*rows_[row]); });
  }

  [[nodiscard]] Item itemOf(const Entry &entry) const {
    explain::ReportLine line = explain::lineFor(workspace_.trace(), entry);
    Item item{qt(line.tag), entry.copies() && entry.survives ? Tone::Bad : Tone::Neutral};
    item.title = std::move(line.subject);
    item.note = qt(line.note);
    item.detail = std::move(line.explanation);
    item.target = entry.op;
    item.step = workspace_.trace().bornAt(entry.op);
    item.linkStep = entry.reason.step;
    item.isFaint = !entry.survives;
    return item;
  }

  ItemList *list_;
  std::shared_ptr<const Analyses> analyses_;
  std::vector<const Entry *> rows_;
  RowIndex<OpId> rowByOp_;
  RowIndex<StepIndex> rowByStep_;
  Order order_ = Order::Cost;
  uint64_t leastCost_ = 0;
  std::optional<analysis::Cause> cause_;
  std::optional<OpId> function_;
};

} // namespace

Panel *makeLedgerPanel(Workspace &workspace) { return new LedgerPanel(workspace); }

} // namespace irscope::views
