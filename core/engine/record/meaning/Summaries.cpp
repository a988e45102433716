#include "record/meaning/Summaries.h"

#include <mlir/Dialect/Linalg/IR/Linalg.h>

namespace irscope::record {
namespace {

using namespace mlir;

struct Summary {
  std::string_view name;
  std::string_view text;
};

constexpr auto kSummaries = std::to_array<Summary>({
#include "record/meaning/Summaries.def"
});
static_assert(std::ranges::is_sorted(kSummaries, {}, &Summary::name));

} // namespace

std::string_view summaryOf(Operation *op) {
  if (!op->isRegistered())
    return {};
  const std::string_view name = op->getName().getStringRef();
  if (const auto *found = std::ranges::lower_bound(kSummaries, name, {}, &Summary::name);
      found != kSummaries.end() && found->name == name)
    return found->text;
  if (isa<linalg::ConvolutionOpInterface>(op))
    return "Slides a window over its first operand, and combines what is under it into outs.";
  if (isa<linalg::ContractionOpInterface>(op))
    return "Multiplies elements of two arrays, and adds sums of the products to outs.";
  if (isa<linalg::LinalgOp>(op))
    return "A loop nest in one op, which computes each element of outs from elements of ins.";
  if (op->hasTrait<OpTrait::Elementwise>())
    return "Computes each element of its result from the same element of its operands.";
  return {};
}

} // namespace irscope::record
