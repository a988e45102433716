#include "check/Signature.h"

#include "check/Program.h"
#include "interpreter/dialects/llvm/Conventions.h"

#include <mlir/Dialect/LLVMIR/LLVMDialect.h>

namespace irscope::interpreter {
namespace {

using namespace mlir;

constexpr size_t kMostReadings = 256;
constexpr size_t kMostTries = 1 << 16;

class Search {
public:
  Search(FunctionType before, FunctionType after)
      : wanted_(before.getResults()), results_(after.getResults()), arguments_(after.getInputs()),
        given_(before.getNumInputs()) {}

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

/// A tensor as a memref. The caller chooses the layout of an argument, and the callee that of a
/// result.
Type bufferFor(Type type, bool hasAnyLayout) {
  const auto shaped = dyn_cast<ShapedType>(type);
  if (!isa<TensorType, BaseMemRefType>(type) ||
      (isa<BaseMemRefType>(type) && !(hasAnyLayout && shaped.hasRank())))
    return type;
  if (!shaped.hasRank())
    return UnrankedMemRefType::get(shaped.getElementType(), 0);
  return hasAnyLayout ? withAnyLayout(shaped.getShape(), shaped.getElementType())
                      : MemRefType::get(shaped.getShape(), shaped.getElementType());
}

/// What passes make of a signature: each buffer that it returns stays, becomes an out-parameter or
/// is dropped.
std::vector<FunctionType> bufferizedForms(FunctionType type, bool hasAnyLayout) {
  constexpr size_t kMostForms = 1 << 10;
  struct Form {
    SmallVector<Type> arguments;
    SmallVector<Type> results;
  };
  const auto arguments =
      llvm::map_to_vector(type.getInputs(), [](Type each) { return bufferFor(each, false); });
  std::vector<Form> forms{{arguments}};
  for (const Type result : type.getResults()) {
    const Type buffer = bufferFor(result, hasAnyLayout);
    for (const Form &form : std::exchange(forms, {})) {
      forms.emplace_back(form).results.push_back(buffer);
      if (!isa<BaseMemRefType>(buffer) || forms.size() > kMostForms)
        continue;
      forms.emplace_back(form).arguments.push_back(bufferFor(result, false));
      forms.push_back(form);
    }
  }
  std::vector<FunctionType> types;
  types.reserve(forms.size());
  for (const Form &form : forms)
    types.push_back(FunctionType::get(type.getContext(), form.arguments, form.results));
  return types;
}

} // namespace

bool holdSame(Type a, Type b) {
  const auto first = dyn_cast<ShapedType>(a);
  const auto second = dyn_cast<ShapedType>(b);
  // Types of two contexts are compared by their text, but for the usual ones, since printing is
  // slow.
  if (isa<IntegerType, IndexType, FloatType>(a))
    return a.getTypeID() == b.getTypeID() &&
           (!isa<IntegerType>(a) ||
            (a.getIntOrFloatBitWidth() == b.getIntOrFloatBitWidth() &&
             cast<IntegerType>(a).getSignedness() == cast<IntegerType>(b).getSignedness()));
  if (!first || !second)
    return llvm::to_string(a) == llvm::to_string(b);
  return holdSame(first.getElementType(), second.getElementType()) &&
         (!first.hasRank() || !second.hasRank() ||
          succeeded(verifyCompatibleShape(first.getShape(), second.getShape())));
}

std::vector<Reading> readingsOf(FunctionType before, FunctionType after) {
  if (after.getNumInputs() < before.getNumInputs())
    return {};
  for (auto [was, is] : llvm::zip(before.getInputs(), after.getInputs()))
    if (!holdSame(was, is))
      return {};
  return Search(before, after).run();
}

std::vector<Callee> calleesFor(Operation *function, FunctionType former) {
  if (!former || !isa<LLVM::LLVMFuncOp>(function))
    return {function};
  const auto original = cast<FunctionType>(typeIn(function->getContext(), former));
  auto wrapper = dyn_cast_or_null<LLVM::LLVMFuncOp>(SymbolTable::lookupSymbolIn(
      function->getParentOp(),
      (kCInterfacePrefix + SymbolTable::getSymbolName(function).getValue()).str()));
  Operation *called = wrapper && !wrapper.isExternal() ? wrapper : function;
  std::vector<Callee> callees;
  // A bare pointer needs a static layout.
  for (const bool hasAnyLayout : {true, false})
    if (callees.empty())
      for (const FunctionType type : bufferizedForms(original, hasAnyLayout))
        if (const std::optional<Convention> convention = conventionOf(type, called);
            convention && !readingsOf(original, type).empty() &&
            !std::ranges::count(callees, type, &Callee::type))
          callees.emplace_back(called, type, *convention);
  return callees;
}

} // namespace irscope::interpreter
