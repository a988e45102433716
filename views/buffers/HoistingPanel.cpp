#include "explain/bufferization/Hoists.h"
#include "support/Text.h"
#include "views/widgets/ItemList.h"
#include "views/widgets/RowIndex.h"
#include "views/window/Panels.h"

namespace irscope::views {
namespace {

class HoistingPanel : public Panel {
public:
  explicit HoistingPanel(Workspace &workspace)
      : Panel(workspace, "hoisting", "Hoisting",
              Workspace::Grew | Workspace::Selected | Workspace::Stepped),
        list_(add(new ItemList(
            workspace, "Hoisting",
            "Each allocation that a hoisting pass looks at appears here, with what stopped it."))) {
    coverDuringQuestions();
    list_->onActivated = [this](const QModelIndex &index) {
      if (std::cmp_equal(index.row(), notable_)) {
        showsAll_ = !showsAll_;
        list();
        list_->highlightRow(notable_);
        return;
      }
      const HoistRow hoist = hoistAt(index.row());
      workspace_.jumpTo(hoist.step);
      workspace_.reveal(hoist.op);
    };
  }

protected:
  void refresh(int changes) override {
    const auto all = workspace_.trace().rows<HoistRow>();
    if (changes & (Workspace::Opened | Workspace::Restyled) || all.size() != listed_) {
      listed_ = all.size();
      rows_ = analysis::notableHoists(workspace_.trace());
      notable_ = std::ranges::find_if(rows_, analysis::hadNowhereToGo) - rows_.begin();
      showsAll_ &= !(changes & Workspace::Opened);
      // An allocation that another pass moved or was stopped at has its row already.
      std::set<OpId> seen;
      std::vector<HoistRow> distinct;
      for (size_t row = 0; row < rows_.size(); ++row)
        if (seen.insert(rows_[row].op).second || row < notable_)
          distinct.push_back(rows_[row]);
      rows_ = std::move(distinct);
      const auto moved = std::ranges::count(all, 1U, &HoistRow::moved);
      setNote(all.empty() ? "" : qt(concat(moved, " moved · ", notable_ - moved, " stopped")));
      list();
    }
    if (const QModelIndex current = list_->currentIndex();
        current.isValid() && std::cmp_not_equal(current.row(), notable_) &&
        hoistAt(current.row()).op == workspace_.selectedOp())
      return;
    // Two passes may each move one allocation.
    const std::optional<size_t> moved = rowByStep_.find(workspace_.step());
    const std::optional<size_t> chosen = rowByOp_.find(workspace_.selectedOp());
    list_->highlightRow(
        !chosen || (moved && hoistAt(*moved).op == workspace_.selectedOp()) ? moved : chosen);
  }

private:
  /// The row after those that moved or were stopped folds the rest.
  void list() {
    const size_t shown = showsAll_ ? rows_.size() : notable_;
    rowByOp_.clear();
    rowByStep_.clear();
    for (size_t index = 0; index < shown; ++index) {
      rowByOp_.add(rows_[index].op, index < notable_ ? index : index + 1);
      if (rows_[index].moved)
        rowByStep_.add(rows_[index].step, index);
    }
    list_->setItems(shown + (notable_ < rows_.size() ? 1 : 0), [this](size_t row) {
      return row == notable_ ? foldItem() : itemOf(hoistAt(row));
    });
  }

  [[nodiscard]] const HoistRow &hoistAt(size_t row) const {
    return rows_[row < notable_ ? row : row - 1];
  }

  [[nodiscard]] Item foldItem() const {
    return {.title = Sentence(showsAll_ ? "▾ " : "▸ ")
                     << counted(rows_.size() - notable_, "allocation") << " had nowhere to go",
            .isFaint = true};
  }

  [[nodiscard]] Item itemOf(const HoistRow &row) const {
    const Trace &trace = workspace_.trace();
    const size_t levels = analysis::crossedBy(trace, row).size();
    return {.badge = analysis::hadNowhereToGo(row) ? "stays"
                     : !row.moved                  ? "stopped"
                     : levels                      ? qt("▲ " + counted(levels, "level"))
                                                   : "▲ block",
            .tone = row.moved ? Tone::Good : Tone::Neutral,
            .title = Sentence() << explain::Namer(trace)(trace.result(row.op, 0)),
            .note = qt(trace.text(trace.pass(row.pass).name)),
            .detail = explain::sentenceFor(trace, row),
            .target = row.op,
            .step = row.step,
            .linkStep = row.step};
  }

  ItemList *list_;
  size_t listed_ = 0;
  std::vector<HoistRow> rows_;
  /// How many of them, from the first, moved or were stopped.
  size_t notable_ = 0;
  bool showsAll_ = false;
  RowIndex<OpId> rowByOp_;
  RowIndex<StepIndex> rowByStep_;
};

} // namespace

Panel *makeHoistingPanel(Workspace &workspace) { return new HoistingPanel(workspace); }

} // namespace irscope::views
