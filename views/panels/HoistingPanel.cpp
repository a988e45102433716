#include "explain/Hoists.h"
#include "trace/Text.h"
#include "views/panels/Panels.h"
#include "views/widgets/ItemList.h"
#include "views/widgets/RowIndex.h"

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
  }

protected:
  void refresh(int changes) override {
    const auto all = workspace_.trace().rows<HoistRow>();
    if (changes & (Workspace::Opened | Workspace::Restyled) || all.size() != listed_) {
      listed_ = all.size();
      rows_ = analysis::notableHoists(workspace_.trace());
      rowByOp_.clear();
      rowByStep_.clear();
      for (size_t row = 0; row < rows_.size(); ++row) {
        rowByOp_.add(rows_[row].op, row);
        if (rows_[row].moved)
          rowByStep_.add(rows_[row].step, row);
      }
      setNote(all.empty() ? ""
                          : QString("%1 moved").arg(std::ranges::count(all, 1U, &HoistRow::moved)));
      list_->setItems(rows_.size(), [this](size_t row) { return itemOf(rows_[row]); });
    }
    if (const QModelIndex current = list_->currentIndex();
        current.isValid() && rows_[current.row()].op == workspace_.selectedOp())
      return;
    const std::optional<size_t> moved = rowByStep_.find(workspace_.step());
    list_->highlightRow(moved ? moved : rowByOp_.find(workspace_.selectedOp()));
  }

private:
  [[nodiscard]] Item itemOf(const HoistRow &row) const {
    const Trace &trace = workspace_.trace();
    const size_t levels = analysis::crossedBy(trace, row).size();
    return {.badge = !row.moved ? "stays"
                     : levels   ? qt("▲ " + counted(levels, "level"))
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
  RowIndex<OpId> rowByOp_;
  RowIndex<StepIndex> rowByStep_;
};

} // namespace

Panel *makeHoistingPanel(Workspace &workspace) { return new HoistingPanel(workspace); }

} // namespace irscope::views
