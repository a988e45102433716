#include "interpreter/dialects/Accesses.h"

namespace irscope::interpreter {
namespace {

/// Where `count` neighbouring cells start, if they can be touched with no more checks; or else -1.
[[gnu::always_inline]] inline int64_t plainByte(PreparedOp &prepared, const Array &array,
                                                int64_t bytes, int64_t count) {
  Subscripts &subscripts = *prepared.shortcut.state<Subscripts *>();
  const Buffer &buffer = *array.buffer;
  // A freed buffer has no data.
  if (!buffer.data() || array.element != &buffer.element() || !subscripts.update())
    return -1;
  int64_t position = array.offset;
  for (size_t dim = 0; dim < subscripts.values.size(); ++dim) {
    const Scalar &index = *subscripts.values[dim];
    if (index.taint ||
        static_cast<uint64_t>(index.bits.integer) >= static_cast<uint64_t>(array.sizes[dim]))
      return -1;
    position += index.bits.integer * array.strides[dim];
  }
  const int64_t byte = array.shift + position * bytes;
  if (byte < 0 || byte > buffer.bytes() - count * bytes ||
      (count > 1 && subscripts.values.back()->bits.integer + count > array.sizes.back()))
    return -1;
  if (prepared.machine.races.watches(buffer))
    prepared.machine.watch(prepared.op, array, byte, bytes, count, prepared.results.empty());
  return byte;
}

/// With a `Stored` of void, the element converts the cell.
template <class Stored, class Number> bool loadScalar(PreparedOp &prepared) {
  const Array &array = prepared.operands[0]->array;
  const int64_t byte = plainByte(prepared, array, array.element->bytes, 1);
  if (byte < 0)
    return false;
  Scalar &result = *prepared.shortcut.out;
  if constexpr (std::is_void_v<Stored>)
    array.element->load(array.buffer->data() + byte, 0, 1, &result.bits);
  else
    result.bits.as<Number>() = *reinterpret_cast<const Stored *>(array.buffer->data() + byte);
  result.taint = array.buffer->taintAt(byte);
  return true;
}

template <class Stored, class Number> bool storeScalar(PreparedOp &prepared) {
  const Array &array = prepared.operands[1]->array;
  Scalar &value = *prepared.shortcut.in[0];
  const int64_t byte = plainByte(prepared, array, array.element->bytes, 1);
  if (byte < 0 || value.taint || array.buffer->isReadOnly)
    return false;
  if constexpr (std::is_void_v<Stored>)
    array.element->store(&value.bits, 1, array.buffer->data() + byte, 0);
  else
    *reinterpret_cast<Stored *>(array.buffer->data() + byte) = value.bits.as<Number>();
  array.buffer->clearTaintAt(byte);
  return true;
}

template <class Stored, class Number> Shortcut::Run scalarAccess(bool writes) {
  return writes ? storeScalar<Stored, Number> : loadScalar<Stored, Number>;
}

Shortcut::Run scalarAccess(mlir::Type type, bool writes) {
  if (!type.isIntOrIndexOrFloat())
    return nullptr;
  if (type.isF32())
    return scalarAccess<float, float>(writes);
  if (type.isInteger(32))
    return scalarAccess<int32_t, int64_t>(writes);
  if (type.isF64())
    return scalarAccess<double, double>(writes);
  if (type.isIndex() || type.isInteger(64))
    return scalarAccess<int64_t, int64_t>(writes);
  return scalarAccess<void, void>(writes);
}

/// The vector is the result or operand 0, and has a buffer from an earlier run.
bool moveVector(PreparedOp &prepared) {
  const bool writes = prepared.results.empty();
  const Array &array = prepared.operands[writes]->array;
  std::byte *lanes =
      writes ? plainDataOf(prepared.operands[0]->array) : spareDataOf(prepared.results[0]->array);
  if (!lanes || array.strides.back() != 1 || (writes && array.buffer->isReadOnly))
    return false;
  const int64_t count = (writes ? prepared.operands[0] : prepared.results[0])->array.sizes[0];
  const int64_t bytes = array.element->bytes;
  const int64_t byte = plainByte(prepared, array, bytes, count);
  if (byte < 0)
    return false;
  Buffer &buffer = *array.buffer;
  for (int64_t lane = 0; buffer.hasTaints() && lane < count; ++lane) {
    if (writes)
      buffer.clearTaintAt(byte + lane * bytes);
    else if (buffer.taintAt(byte + lane * bytes))
      return false;
  }
  if (writes)
    std::memcpy(buffer.data() + byte, lanes, count * bytes);
  else
    std::memcpy(lanes, buffer.data() + byte, count * bytes);
  return true;
}

Array vectorView(PreparedOp &prepared, const Array &array, Indices index, mlir::VectorType type,
                 bool writes) {
  Array view{array.buffer, array.element, shapeOf(type), {}, 0, 1, array.byteAt(index)};
  view.strides = rowMajorStrides(view.sizes);
  if (array.width == 1 && view.rank() > array.rank() && view.count() > 1)
    throw CannotRun("a vector of a higher rank than its memref");
  if (array.width == 1 && view.rank() <= array.rank())
    view.strides.assign(array.strides.end() - view.rank(), array.strides.end());
  prepared.machine.access(prepared.op, view, writes);
  return view;
}

std::shared_ptr<Subscripts> subscriptsOf(PreparedOp &prepared, mlir::AffineMap map, bool writes,
                                         Shortcut::Run shortcut) {
  auto subscripts = std::make_shared<Subscripts>(prepared, writes ? 2 : 1, map);
  prepared.setShortcut(shortcut, subscripts.get());
  return subscripts;
}

Shortcut::Run vectorAccess(mlir::VectorType type, mlir::Type memref) {
  auto shaped = cast<mlir::ShapedType>(memref);
  return type.getRank() == 1 && shaped.getRank() > 0 &&
                 shaped.getElementType() == type.getElementType()
             ? moveVector
             : nullptr;
}

} // namespace

Subscripts::Subscripts(const PreparedOp &prepared, unsigned first, mlir::AffineMap map) {
  for (const Cell *cell : llvm::drop_begin(prepared.operands, first))
    inputs_.push_back(&cell->scalar);
  if (!map) {
    values = inputs_;
    return;
  }
  inputs_.resize(map.getNumInputs());
  own_.reserve(map.getNumResults());
  for (Formula &formula : Formula::allOf(map)) {
    if (formula.isLinear() && formula.constant == 0 && formula.terms.size() == 1 &&
        formula.terms[0].factor == 1) {
      values.push_back(inputs_[formula.terms[0].input]);
      continue;
    }
    values.push_back(&own_.emplace_back(Scalar::ofInteger(formula.constant)));
    if (!formula.isLinear() || !formula.terms.empty())
      computed_.emplace_back(std::move(formula), &own_.back());
  }
}

bool Subscripts::compute() {
  for (const auto &[formula, result] : computed_) {
    Taint taint = 0;
    const auto value = formula.with([&](unsigned input) {
      taint = std::max(taint, inputs_[input]->taint);
      return inputs_[input]->bits.integer;
    });
    if (!value && !taint)
      return false;
    result->bits.integer = value.value_or(0);
    result->taint = taint;
  }
  return true;
}

Shape Subscripts::operator()(const PreparedOp &prepared) {
  if (!update())
    prepared.fail(FaultKind::Undefined, "divides by a number that is not positive");
  Shape index;
  for (const Scalar *value : values)
    index.push_back(prepared.integer(*value));
  return index;
}

Action prepareLoad(PreparedOp &first, mlir::AffineMap map) {
  const mlir::Type type = first.op->getResult(0).getType();
  return [type, index = subscriptsOf(first, map, false, scalarAccess(type, false))](
             PreparedOp &prepared) {
    const Array &array = prepared.operands[0]->array;
    prepared.give(prepared.elementAt(
        array, prepared.machine.access(prepared.op, array, (*index)(prepared), false), type));
  };
}

Action prepareStore(PreparedOp &first, mlir::AffineMap map) {
  const mlir::Type type = first.op->getOperand(0).getType();
  const std::optional<Focus> &focus = first.machine.options.focus;
  return [&focus,
          index = subscriptsOf(first, map, true, focus ? nullptr : scalarAccess(type, true))](
             PreparedOp &prepared) {
    const Array &array = prepared.operands[1]->array;
    const Shape at = (*index)(prepared);
    prepared.setElementAt(array, prepared.machine.access(prepared.op, array, at, true),
                          *prepared.operands[0]);
    if (focus && array.sizes == focus->shape && at == delinearized(focus->position, focus->shape))
      prepared.machine.plan->previewScalarsAgain();
  };
}

Action withVectorShortcut(PreparedOp &first, unsigned rank, Action action) {
  const bool writes = first.results.empty();
  Cell *vector = writes ? first.operands[0] : first.results[0];
  const auto index = subscriptsOf(
      first, mlir::AffineMap::getMultiDimIdentityMap(rank, first.op->getContext()), writes,
      vectorAccess(cast<mlir::VectorType>(vector->source.getType()),
                   first.op->getOperand(writes).getType()));
  return [index, vector, action = std::move(action)](PreparedOp &prepared) {
    action(prepared);
    vector->array.buffer->materialize();
  };
}

Action prepareVectorLoad(PreparedOp &first, mlir::AffineMap map) {
  const auto type = cast<mlir::VectorType>(first.op->getResult(0).getType());
  return [type, index = subscriptsOf(first, map, false,
                                     vectorAccess(type, first.op->getOperand(0).getType()))](
             PreparedOp &prepared) {
    prepared.give(
        vectorView(prepared, prepared.operands[0]->array, (*index)(prepared), type, false).clone());
    prepared.results[0]->array.buffer->materialize();
  };
}

Action prepareVectorStore(PreparedOp &first, mlir::AffineMap map) {
  const auto type = cast<mlir::VectorType>(first.op->getOperand(0).getType());
  return [type, index = subscriptsOf(first, map, true,
                                     vectorAccess(type, first.op->getOperand(1).getType()))](
             PreparedOp &prepared) {
    prepared.operands[0]->array.buffer->materialize();
    copy(prepared.operands[0]->array,
         vectorView(prepared, prepared.operands[1]->array, (*index)(prepared), type, true));
  };
}

} // namespace irscope::interpreter
