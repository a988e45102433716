#include "record/steer/Steering.h"
#include "input/Lowerings.h"

namespace irscope::record {

using namespace mlir;

bool Steering::skipsSomePass() const {
  return llvm::any_of(
      overrides_, [](const Tracked &each) { return each.finder.site().kind == StepKind::Pass; });
}

void Steering::enterPass(StringRef name, uint32_t position, OpId anchor) {
  isInLowering_ = limit_ && input::isLowering(name);
  for (Tracked &each : overrides_)
    each.finder.enterPass(name, position, anchor);
}

void Steering::countOptionalRewrite() {
  if (isLimited() && ++limit_->made == limit_->wanted) {
    limit_->step = tables_.step;
    session_.copy(limit_->session.data(), limit_->session.size() - 1);
  }
}

void Steering::read() {
  for (Tracked &each : overrides_)
    each.finder.read(tables_);
}

bool Steering::isAt(const SiteFinder &finder, Operation *op) const {
  return finder.isDue() && finder.isOp(mirror_.idOf(op)) &&
         op->getName().getStringRef() == finder.site().opName;
}

bool Steering::applies(Operation *op, StringRef pattern,
                       function_ref<bool(const Tracked &)> matches) {
  bool isOverridden = false;
  for (const auto [index, each] : llvm::enumerate(overrides_))
    if (matches(each)) {
      isOverridden = true;
      if (!std::exchange(each.isUsed, true))
        tables_.rows.overrides.push_back({tables_.step - 1, static_cast<uint32_t>(index),
                                          mirror_.idOf(op), tables_.string(pattern)});
    }
  return isOverridden;
}

bool Steering::skips(StepKind kind, StringRef name, Operation *op, StringRef pattern) {
  return applies(op, pattern, [&](const Tracked &each) {
    const RewriteSite &site = each.finder.site();
    // These steps are named after their op, whichever pattern or fold made them.
    const bool isAny = (site.kind == StepKind::Lower || site.kind == StepKind::Materialization) &&
                       kind != StepKind::Hoist && op->getName().getStringRef() == site.opName;
    return (isAny || (site.kind == kind && name == site.name)) &&
           (each.kind == Override::Kind::SkipEverywhere ||
            (each.kind == Override::Kind::Skip && isAt(each.finder, op)));
  });
}

bool Steering::skipsPass(StringRef name, Operation *anchor) {
  return applies(anchor, {}, [&](const Tracked &each) {
    const SiteFinder &finder = each.finder;
    return finder.site().kind == StepKind::Pass && name == finder.site().pass &&
           (each.kind == Override::Kind::SkipEverywhere ||
            (finder.isInPass() && isAt(finder, anchor)));
  });
}

bool Steering::flips(Override::Kind kind, OpOperand &operand) {
  return applies(operand.getOwner(), {}, [&](const Tracked &each) {
    return each.kind == kind && each.finder.isInPass() &&
           each.finder.site().operand == operand.getOperandNumber() &&
           isAt(each.finder, operand.getOwner());
  });
}

} // namespace irscope::record
