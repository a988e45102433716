#include "check/Signature.h"

#include "check/Program.h"

namespace irscope::interpreter {
namespace {

using namespace mlir;

constexpr size_t kMostReadings = 256;
constexpr size_t kMostTries = 1 << 16;

class Search {
public:
  Search(FunctionOpInterface before, FunctionOpInterface after)
      : wanted_(before.getResultTypes()), results_(after.getResultTypes()),
        arguments_(after.getArgumentTypes()), given_(before.getNumArguments()) {}

  std::vector<Reading> run() {
    extend(0, given_);
    return std::move(found_);
  }

private:
  void extend(unsigned result, unsigned outParameter) {
    const size_t places = results_.size() - result + arguments_.size() - outParameter;
    const size_t left = wanted_.size() - reading_.size();
    if (places > left || found_.size() == kMostReadings || ++tries_ > kMostTries)
      return;
    if (left == 0) {
      found_.push_back(reading_);
      return;
    }
    const Type type = wanted_[reading_.size()];
    const auto isBuffer = [&](Type each) {
      return isa<BaseMemRefType>(each) && holdSame(type, each);
    };
    const auto take = [&](ResultPlace place, unsigned nextResult, unsigned nextOutParameter) {
      reading_.push_back(place);
      extend(nextResult, nextOutParameter);
      reading_.pop_back();
    };
    if (result < results_.size() && holdSame(type, results_[result]))
      take({ResultPlace::Kind::Result, result}, result + 1, outParameter);
    if (outParameter < arguments_.size() && isBuffer(arguments_[outParameter]))
      take({ResultPlace::Kind::OutParameter, outParameter}, result, outParameter + 1);
    if (places < left && llvm::any_of(arguments_.take_front(given_), isBuffer))
      take({ResultPlace::Kind::Dropped}, result, outParameter);
  }

  ArrayRef<Type> wanted_;
  ArrayRef<Type> results_;
  ArrayRef<Type> arguments_;
  unsigned given_;
  Reading reading_;
  std::vector<Reading> found_;
  size_t tries_ = 0;
};

} // namespace

bool holdSame(Type a, Type b) {
  const auto first = dyn_cast<ShapedType>(a);
  const auto second = dyn_cast<ShapedType>(b);
  if (!first || !second)
    return textOf(a) == textOf(b);
  return holdSame(first.getElementType(), second.getElementType()) &&
         (!first.hasRank() || !second.hasRank() ||
          succeeded(verifyCompatibleShape(first.getShape(), second.getShape())));
}

std::vector<Reading> readingsOf(FunctionOpInterface before, FunctionOpInterface after) {
  if (after.getNumArguments() < before.getNumArguments())
    return {};
  for (auto [was, is] : llvm::zip(before.getArgumentTypes(), after.getArgumentTypes()))
    if (!holdSame(was, is))
      return {};
  return Search(before, after).run();
}

} // namespace irscope::interpreter
