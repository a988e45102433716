#include "support/Text.h"
#include "views/details/Sections.h"
#include "views/widgets/ItemList.h"

namespace irscope::views {
namespace {

class CallsSection : public Section {
public:
  explicit CallsSection(Workspace &workspace)
      : Section(workspace, "calls", "Calls",
                Workspace::Analyzed | Workspace::Selected | Workspace::Stepped),
        list_(
            add(new ItemList(workspace, "Calls",
                             "With bufferize-function-boundaries, what each function reads, writes "
                             "and returns appears here."))) {}

  [[nodiscard]] bool applies() const override { return !workspace_.analyses().boundaries.empty(); }

protected:
  void refresh(int changes) override {
    const std::shared_ptr<const Analyses> analyses = workspace_.document()->analyses;
    const std::vector<analysis::Boundary> &all = analyses->boundaries;
    if (changes & ~(Workspace::Selected | Workspace::Stepped)) {
      setNote(all.empty() ? "" : qt(counted(all.size(), "function")));
      list_->setItems(all.size(), [this, analyses](size_t row) {
        const analysis::Boundary &each = analyses->boundaries[row];
        return Item{.badge = each.isAssumed ? "assumed" : "",
                    .tone = Tone::Warning,
                    .title = Sentence() << explain::Namer(workspace_.trace()).symbol(each.function),
                    .detail = explain::sentenceFor(workspace_.trace(), each),
                    .target = each.function,
                    .linkStep = each.step};
      });
    }
    // A cast or a copy at a call points to the callee.
    const Snapshot ir = workspace_.ir();
    OpId op = workspace_.selectedOp();
    if (const auto entry = std::ranges::find(analyses->ledger, op, &analysis::Entry::op);
        entry != analyses->ledger.end() && entry->reason.cause == analysis::Cause::CallBoundary)
      op = entry->reason.origin;
    // So does a value that the step hands to a call.
    if (const OpId subject = ir.step() ? ir.trace().step(ir.step()).subject : OpId::None;
        ir.contains(subject) && ir.is(subject, FormFlag::Call) &&
        exists(workspace_.selectedValue()) &&
        !ir.trace().operandNumbers(subject, workspace_.selectedValue(), ir.step()).empty())
      op = subject;
    const auto found =
        std::ranges::find(all, ir.is(op, FormFlag::Call) ? ir.callee(op) : ir.function(op),
                          &analysis::Boundary::function);
    list_->highlightRow(all, found);
  }

private:
  ItemList *list_;
};

} // namespace

Section *makeCallsSection(Workspace &workspace) { return new CallsSection(workspace); }

} // namespace irscope::views
