#include "check/Extents.h"

#include <mlir/Dialect/Linalg/IR/LinalgInterfaces.h>
#include <mlir/Dialect/MemRef/IR/MemRef.h>
#include <mlir/Dialect/Tensor/IR/Tensor.h>
#include <mlir/Dialect/Traits.h>
#include <mlir/Dialect/Utils/StaticValueUtils.h>
#include <mlir/Interfaces/CallInterfaces.h>
#include <mlir/Interfaces/CastInterfaces.h>
#include <mlir/Interfaces/LoopLikeInterface.h>
#include <mlir/Interfaces/ShapedOpInterfaces.h>

namespace irscope::interpreter {
namespace {

using namespace mlir;

constexpr int64_t kScalar = -1;
constexpr int64_t kLargestGuess = 1 << 16;

int64_t rankOf(mlir::Value value) {
  const auto type = dyn_cast<ShapedType>(value.getType());
  return type && type.hasRank() ? type.getRank() : kScalar;
}

bool isNamed(Operation *op, std::initializer_list<StringRef> names) {
  return llvm::is_contained(names, op->getName().getStringRef());
}

} // namespace

Extents::Extents(FunctionOpInterface function) : visited_{function}, callees_{function} {
  for (const mlir::Value argument : function.getArguments())
    for (int64_t index = 0; index < rankOf(argument); ++index)
      dimension(argument, index);
  while (!callees_.empty()) {
    Operation *next = callees_.back();
    callees_.pop_back();
    next->walk([this](Operation *op) { visit(op); });
  }
  for (const auto &[node, value] : fixed_)
    constants_.push_back(value);
  llvm::sort(constants_);
  constants_.erase(llvm::unique(constants_), constants_.end());
}

Extents::Node Extents::fresh(std::optional<int64_t> fixed) {
  classes_.grow(count_ + 1);
  if (fixed)
    fixed_.emplace_back(count_, *fixed);
  return count_++;
}

Extents::Node Extents::dimension(mlir::Value value, int64_t index) {
  const auto [entry, isNew] = nodes_.try_emplace({value, index}, count_);
  if (isNew) {
    const int64_t size = cast<ShapedType>(value.getType()).getDimSize(index);
    fresh(ShapedType::isDynamic(size) ? std::nullopt : std::optional(size));
  }
  return entry->second;
}

Extents::Node Extents::number(OpFoldResult value) {
  if (const std::optional<int64_t> constant = getConstantIntValue(value))
    return fresh(constant);
  const auto [entry, isNew] = nodes_.try_emplace({cast<mlir::Value>(value), kScalar}, count_);
  return isNew ? fresh() : entry->second;
}

Extents::Node Extents::small(OpFoldResult value, int64_t lowest, int64_t highest) {
  return ranges_.emplace_back(Range{number(value), lowest, highest}).node;
}

void Extents::alike(mlir::Value a, mlir::Value b) {
  if (rankOf(a) == rankOf(b))
    for (int64_t index = 0; index < rankOf(a); ++index)
      classes_.join(dimension(a, index), dimension(b, index));
}

void Extents::visit(Operation *op) {
  if (auto linalg = dyn_cast<linalg::LinalgOp>(op))
    visitLinalg(linalg);
  if (auto style = dyn_cast<DestinationStyleOpInterface>(op))
    for (auto [init, result] : llvm::zip(style.getDpsInits(), op->getResults()))
      alike(init, result);
  if (auto concat = dyn_cast<tensor::ConcatOp>(op))
    for (const mlir::Value part : concat.getInputs())
      for (int64_t index = 0; index < rankOf(part); ++index)
        if (std::cmp_not_equal(index, concat.getDim()))
          classes_.join(dimension(part, index), dimension(concat, index));
  visitTosa(op);
  if (op->hasTrait<OpTrait::Elementwise>() || isa<CastOpInterface>(op) ||
      isNamed(op, {"memref.copy", "bufferization.to_tensor", "bufferization.to_buffer",
                   "bufferization.materialize_in_destination"})) {
    for (const mlir::Value operand : op->getOperands())
      alike(op->getNumResults() ? op->getResult(0) : op->getOperand(0), operand);
  }
  if (op->hasTrait<OpTrait::ConstantLike>() && op->getResult(0).getType().isIntOrIndex())
    number(op->getResult(0));
  visitCall(op);
  visitLoop(op);
  visitReshape<tensor::CollapseShapeOp, tensor::ExpandShapeOp>(op);
  visitReshape<memref::CollapseShapeOp, memref::ExpandShapeOp>(op);
  visitSlice(op);
  visitSizes(op);
  visitPad(op);
  visitShapes(op);
}

void Extents::visitCall(Operation *op) {
  auto call = dyn_cast<CallOpInterface>(op);
  auto callee = call ? dyn_cast_if_present<FunctionOpInterface>(call.resolveCallable()) : nullptr;
  if (!callee || callee.isExternal())
    return;
  for (auto [operand, argument] : llvm::zip(call.getArgOperands(), callee.getArguments())) {
    alike(operand, argument);
    if (argument.getType().isIndex())
      classes_.join(number(operand), number(argument));
  }
  if (visited_.insert(callee).second)
    callees_.push_back(callee);
}

void Extents::visitLinalg(linalg::LinalgOp op) {
  SmallVector<Node> loops;
  SmallVector<AffineExpr> lastIndices;
  for (unsigned index = 0; index < op.getNumLoops(); ++index) {
    loops.push_back(fresh());
    lastIndices.push_back(getAffineDimExpr(index, op.getContext()) - 1);
  }
  for (auto [operand, map] : llvm::zip(op->getOperands(), op.getIndexingMapsArray()))
    for (int64_t index = 0; index < rankOf(operand); ++index) {
      const AffineExpr expression = map.getResult(index);
      if (const auto loop = dyn_cast<AffineDimExpr>(expression))
        classes_.join(loops[loop.getPosition()], dimension(operand, index));
      else
        needs_.push_back({dimension(operand, index), expression.replaceDims(lastIndices), loops});
    }
}

void Extents::visitTosa(Operation *op) {
  if (op->getName().getDialectNamespace() != "tosa" || op->getNumResults() != 1 ||
      op->getNumOperands() == 0)
    return;
  const mlir::Value result = op->getResult(0);
  const mlir::Value input = op->getOperand(0);
  const auto join = [&](mlir::Value a, int64_t index, mlir::Value b, int64_t other) {
    if (index < rankOf(a) && other < rankOf(b) &&
        cast<ShapedType>(a.getType()).getDimSize(index) != 1 &&
        cast<ShapedType>(b.getType()).getDimSize(other) != 1)
      classes_.join(dimension(a, index), dimension(b, other));
  };
  if (isNamed(op, {"tosa.matmul"})) {
    join(input, 0, op->getOperand(1), 0);
    join(input, 2, op->getOperand(1), 1);
    join(result, 0, input, 0);
    join(result, 1, input, 1);
    join(result, 2, op->getOperand(1), 2);
  } else if (op->hasTrait<OpTrait::ResultsBroadcastableShape>() ||
             op->hasTrait<OpTrait::SameOperandsAndResultShape>()) {
    for (const mlir::Value operand : op->getOperands())
      for (int64_t index = 0; index < rankOf(result); ++index)
        join(result, index, operand, index);
  }
}

void Extents::visitLoop(Operation *op) {
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  if (!loop)
    return;
  for (auto [init, argument] : llvm::zip(loop.getInits(), loop.getRegionIterArgs()))
    alike(init, argument);
  for (auto [init, result] : llvm::zip(loop.getInits(), op->getResults()))
    alike(init, result);
  using Bounds = SmallVector<OpFoldResult>;
  for (const OpFoldResult lower : loop.getLoopLowerBounds().value_or(Bounds()))
    small(lower, 0, 1);
  for (const OpFoldResult step : loop.getLoopSteps().value_or(Bounds()))
    small(step, 1, 2);
  for (auto [variable, upper] :
       llvm::zip(loop.getLoopInductionVars().value_or(SmallVector<mlir::Value>()),
                 loop.getLoopUpperBounds().value_or(Bounds())))
    needs_.push_back(
        {small(variable, 0, 0), getAffineDimExpr(0, op->getContext()) - 2, {number(upper)}});
}

template <class Collapse, class Expand> void Extents::visitReshape(Operation *op) {
  if (auto collapse = dyn_cast<Collapse>(op))
    addProducts(collapse.getSrc(), collapse.getResult(), collapse.getReassociation());
  if (auto expand = dyn_cast<Expand>(op)) {
    for (const auto [index, size] : llvm::enumerate(expand.getMixedOutputShape()))
      classes_.join(number(size), dimension(expand.getResult(), index));
    addProducts(expand.getResult(), expand.getSrc(), expand.getReassociation());
  }
}

void Extents::addProducts(mlir::Value wide, mlir::Value narrow, ArrayAttr groups) {
  for (const auto [index, group] : llvm::enumerate(groups.getAsRange<ArrayAttr>())) {
    SmallVector<Node> factors;
    AffineExpr product = getAffineConstantExpr(1, wide.getContext());
    for (const IntegerAttr member : group.getAsRange<IntegerAttr>()) {
      // Symbols, unlike dimensions, may be multiplied.
      product = product * getAffineSymbolExpr(factors.size(), wide.getContext());
      factors.push_back(dimension(wide, member.getInt()));
    }
    if (factors.size() == 1)
      classes_.join(factors.front(), dimension(narrow, index));
    else
      needs_.push_back({dimension(narrow, index), product - 1, factors, true});
  }
}

void Extents::visitSlice(Operation *op) {
  auto slice = dyn_cast<OffsetSizeAndStrideOpInterface>(op);
  if (!slice || isNamed(op, {"memref.reinterpret_cast"}))
    return;
  // An insertion takes the part and then the whole; an extraction takes the whole.
  const bool inserts = slice.getOffsetSizeAndStrideStartOperandIndex() == 2;
  if (!inserts && op->getNumResults() == 0)
    return;
  const mlir::Value whole = op->getOperand(inserts ? 1 : 0);
  const mlir::Value part = inserts ? op->getOperand(0) : op->getResult(0);
  AffineExpr offset;
  AffineExpr size;
  AffineExpr stride;
  bindDims(op->getContext(), offset, size, stride);
  const SmallVector<OpFoldResult> offsets = slice.getMixedOffsets();
  const SmallVector<OpFoldResult> sizes = slice.getMixedSizes();
  const SmallVector<OpFoldResult> strides = slice.getMixedStrides();
  int64_t kept = 0;
  for (int64_t index = 0; index < rankOf(whole); ++index) {
    needs_.push_back(
        {dimension(whole, index),
         offset + (size - 1) * stride,
         {small(offsets[index], 0, 2), number(sizes[index]), small(strides[index], 1, 2)}});
    if (kept < rankOf(part) &&
        cast<ShapedType>(part.getType()).getDimSize(kept) == slice.getStaticSizes()[index])
      classes_.join(number(sizes[index]), dimension(part, kept++));
  }
}

void Extents::visitSizes(Operation *op) {
  if (auto size = dyn_cast<ShapedDimOpInterface>(op)) {
    const int64_t index = getConstantIntValue(size.getDimension()).value_or(kScalar);
    if (0 <= index && index < rankOf(size.getShapedValue()))
      classes_.join(number(op->getResult(0)), dimension(size.getShapedValue(), index));
  } else if (isNamed(op, {"tensor.empty", "tensor.generate", "bufferization.alloc_tensor",
                          "memref.alloc", "memref.alloca"})) {
    const mlir::Value made = op->getResult(0);
    unsigned next = 0;
    for (int64_t index = 0; index < rankOf(made); ++index)
      if (cast<ShapedType>(made.getType()).isDynamicDim(index) && next < op->getNumOperands() &&
          op->getOperand(next).getType().isIndex())
        classes_.join(number(op->getOperand(next++)), dimension(made, index));
  } else if (isNamed(op, {"tensor.extract", "tensor.insert", "memref.load", "memref.store",
                          "vector.load", "vector.store", "vector.transfer_read",
                          "vector.transfer_write"})) {
    // The indices follow what they index.
    const OperandRange operands = op->getOperands();
    // What is stored may be a memref too.
    const bool stores =
        op->getNumResults() == 0 || isNamed(op, {"tensor.insert", "vector.transfer_write"});
    const auto shaped = operands.begin() + (stores ? 1 : 0);
    const auto vector =
        dyn_cast<VectorType>((stores ? operands.front() : op->getResult(0)).getType());
    const int64_t rank = rankOf(*shaped);
    for (int64_t index = 0; index < rank && (*(shaped + index + 1)).getType().isIndex(); ++index) {
      const int64_t lane = vector ? index - rank + vector.getRank() : kScalar;
      needs_.push_back(
          {dimension(*shaped, index),
           getAffineDimExpr(0, op->getContext()) + (lane >= 0 ? vector.getDimSize(lane) - 1 : 0),
           {small(*(shaped + index + 1), 0, 3)}});
    }
  }
}

void Extents::visitPad(Operation *op) {
  auto pad = dyn_cast<tensor::PadOp>(op);
  if (!pad)
    return;
  AffineExpr first;
  AffineExpr second;
  AffineExpr third;
  bindDims(op->getContext(), first, second, third);
  for (const auto [index, low, high] :
       llvm::enumerate(pad.getMixedLowPad(), pad.getMixedHighPad())) {
    const std::array parts{small(low, 0, 2), small(high, 0, 2), dimension(pad.getSource(), index)};
    if (const int64_t total = pad.getResultType().getDimSize(index); ShapedType::isStatic(total))
      sums_.push_back({total, parts});
    else
      needs_.push_back(
          {dimension(pad, index), first + second + third - 1, {parts.begin(), parts.end()}, true});
  }
}

void Extents::visitShapes(Operation *op) {
  const bool reshapes = isa<tensor::ReshapeOp, memref::ReshapeOp>(op);
  const bool addsRank = isa<tensor::CastOp, memref::CastOp>(op) && rankOf(op->getOperand(0)) < 0;
  if (!reshapes && !addsRank)
    return;
  const mlir::Value result = op->getResult(0);
  if (rankOf(result) < 0)
    return;
  SmallVector<Node> sizes;
  for (int64_t index = 0; index < rankOf(result); ++index)
    sizes.push_back(dimension(result, index));
  shapes_.try_emplace(op->getOperands().back(), sizes);
  if (reshapes && rankOf(op->getOperand(0)) == 1) {
    const auto all = llvm::to_vector(llvm::seq<int64_t>(0, rankOf(result)));
    Builder builder(op->getContext());
    addProducts(result, op->getOperand(0), builder.getArrayAttr(builder.getI64ArrayAttr(all)));
  }
}

void Extents::meet(const Sum &sum, Random &random, std::vector<bool> &isFixed) {
  int64_t left = sum.total;
  SmallVector<Node> open;
  for (const Node part : sum.parts)
    if (isFixed[classes_.findLeader(part)])
      left -= valueOf(part);
    else
      open.push_back(classes_.findLeader(part));
  for (const auto [index, leader] : llvm::enumerate(open)) {
    if (!isFixed[leader])
      values_[leader] =
          index + 1 == open.size() ? left : between(random, 0, std::clamp<int64_t>(left / 2, 0, 3));
    isFixed[leader] = true;
    left -= values_[leader];
  }
}

void Extents::draw(Random &random, llvm::function_ref<int64_t()> size) {
  values_.resize(count_);
  for (int64_t &value : values_)
    value = size();
  std::vector<bool> isSize(count_);
  for (const auto &[key, node] : nodes_)
    if (key.second != kScalar)
      isSize[classes_.findLeader(node)] = true;
  for (const Range &range : ranges_)
    if (const Node leader = classes_.findLeader(range.node); !isSize[leader])
      values_[leader] = between(random, range.lowest, range.highest);
  std::vector<bool> isFixed(count_);
  for (const auto &[node, value] : fixed_) {
    values_[classes_.findLeader(node)] = value;
    isFixed[classes_.findLeader(node)] = true;
  }
  for (const Sum &sum : sums_)
    meet(sum, random, isFixed);
  // Meeting one need may raise another, and a cycle of them never settles.
  constexpr int kRounds = 3;
  for (int round = 0; round < kRounds; ++round)
    for (const Need &need : llvm::reverse(needs_)) {
      SmallVector<AffineExpr> inputs;
      for (const Node input : need.inputs)
        inputs.push_back(getAffineConstantExpr(
            std::clamp(valueOf(input), -kLargestGuess, kLargestGuess), need.last.getContext()));
      const auto last =
          dyn_cast<AffineConstantExpr>(need.last.replaceDimsAndSymbols(inputs, inputs));
      const Node leader = classes_.findLeader(need.node);
      if (last && !isFixed[leader] && last.getValue() < kLargestGuess)
        values_[leader] = std::max(need.isExact ? 0 : values_[leader], last.getValue() + 1);
    }
}

int64_t Extents::sizeOf(mlir::Value argument, int64_t dimension) const {
  return std::max<int64_t>(valueOf(nodes_.at({argument, dimension})), 0);
}

std::optional<SmallVector<int64_t>> Extents::shapeFor(mlir::Value argument) const {
  const auto found = shapes_.find(argument);
  if (found == shapes_.end())
    return std::nullopt;
  return llvm::map_to_vector(found->second,
                             [this](Node size) { return std::max<int64_t>(valueOf(size), 0); });
}

std::optional<int64_t> Extents::numberOf(mlir::Value argument) const {
  const auto found = nodes_.find({argument, kScalar});
  return found == nodes_.end() ? std::nullopt : std::optional(valueOf(found->second));
}

} // namespace irscope::interpreter
