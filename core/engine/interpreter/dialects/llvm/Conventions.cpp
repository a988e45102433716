#include "interpreter/dialects/llvm/Conventions.h"

#include <mlir/Conversion/LLVMCommon/TypeConverter.h>
#include <mlir/Dialect/LLVMIR/LLVMDialect.h>
#include <mlir/Transforms/DialectConversion.h>

namespace irscope::interpreter {

namespace {

using mlir::BaseMemRefType;
using mlir::LLVM::LLVMFuncOp;
using mlir::LLVM::LLVMPointerType;

/// Every member of a descriptor is a word. A ranked one has two pointers, the offset, the sizes and
/// the strides; an unranked one has the rank and a pointer to a ranked one.
constexpr int64_t kWordBytes = 8;

int64_t membersOfRank(int64_t rank) { return 3 + 2 * rank; }
int64_t membersOf(BaseMemRefType type) {
  return type.hasRank() ? membersOfRank(type.getRank()) : 2;
}

Array wordsAt(Machine &machine, const Place &place, int64_t count, bool writes) {
  return cellsAt(machine, place, integerElement(machine.current->getContext(), 64), count, writes);
}

std::vector<Value> readWords(Machine &machine, const Place &place, int64_t count) {
  const Array cells = wordsAt(machine, place, count, false);
  std::vector<Value> words;
  words.reserve(count);
  for (int64_t index = 0; index < count; ++index)
    words.emplace_back(cells.flat(index));
  return words;
}

Array bytesOfWords(Machine &machine, llvm::ArrayRef<Value> words) {
  const Array bytes = Array::make(machine.byteElement, {std::ssize(words) * kWordBytes});
  const Array cells = wordsAt(machine, placeIn(bytes), std::ssize(words), true);
  for (const auto [index, word] : llvm::enumerate(words))
    cells.setFlat(index, word.scalar);
  return bytes;
}

/// Gives bytes to the program, as memory of its caller.
Scalar pointerToOwn(Machine &machine, const Array &bytes) {
  machine.adopt(bytes, nullptr, Buffer::Home::Outside);
  return pointerTo(machine, placeIn(bytes));
}

void requirePlainElements(BaseMemRefType type) {
  const mlir::Type element = type.getElementType();
  auto vector = dyn_cast<mlir::VectorType>(element);
  if (isa<BaseMemRefType>(element) || isAggregate(element) ||
      (vector && layoutOf(vector).bytes != countOf(shapeOf(vector)) * cellOf(vector).bytes))
    throw CannotRun("a pointer to elements of this type");
}

std::vector<Value> membersOfMemref(Machine &machine, const Array &array, BaseMemRefType type) {
  requirePlainElements(type);
  std::vector<Value> members{pointerTo(machine, {array.buffer, 0}),
                             pointerTo(machine, {array.buffer, array.shift}),
                             Scalar::ofInteger(array.offset)};
  for (const int64_t number : llvm::concat<const int64_t>(array.sizes, array.strides))
    members.emplace_back(Scalar::ofInteger(number));
  if (type.hasRank())
    return members;
  return {Scalar::ofInteger(array.rank()), pointerToOwn(machine, bytesOfWords(machine, members))};
}

/// A function with several results returns them as one struct.
template <class Visit> void forEachResult(const Callee &callee, mlir::Type packed, Visit visit) {
  for (const auto [index, type] : llvm::enumerate(callee.type.getResults()))
    visit(index, type,
          callee.type.getNumResults() == 1 ? Member{packed}
                                           : memberOf(packed, {static_cast<int64_t>(index)}));
}

/// What the function returns, or writes to its first argument.
mlir::Type packedResultsOf(const Callee &callee) {
  if (callee.type.getNumResults() == 0)
    return {};
  if (callee.convention != Convention::CInterface)
    return cast<LLVMFuncOp>(callee.op).getFunctionType().getReturnType();
  return mlir::LLVMTypeConverter(callee.op->getContext())
      .packFunctionResults(callee.type.getResults());
}

bool returnsThroughPointer(const Callee &callee) {
  return cast<LLVMFuncOp>(callee.op).getNumArguments() > callee.type.getNumInputs() &&
         callee.convention == Convention::CInterface;
}

} // namespace

Array memrefOfMembers(Machine &machine, llvm::ArrayRef<Value> members, BaseMemRefType type) {
  requirePlainElements(type);
  const auto numberAt = [&](size_t index) {
    if (members[index].scalar.taint)
      machine.failOnUndefined(members[index].scalar.taint, machine.current);
    return members[index].scalar.bits.integer;
  };
  if (!type.hasRank()) {
    constexpr int64_t kLargestRank = 64;
    const int64_t rank = numberAt(0);
    if (rank < 0 || rank > kLargestRank)
      machine.fail(FaultKind::Undefined, machine.current,
                   concat("has a descriptor of rank ", rank));
    return memrefOfMembers(
        machine, readWords(machine, placeOf(machine, members[1].scalar), membersOfRank(rank)),
        withAnyLayout(Shape(rank, mlir::ShapedType::kDynamic), type.getElementType()));
  }
  if (std::ssize(members) != membersOf(type))
    throw CannotRun("a descriptor of another rank");
  // Lowered code, too, takes from the type what that knows.
  Array array = Array::make(withAnyLayout({}, type.getElementType()), {});
  llvm::SmallVector<int64_t> strides;
  if (failed(cast<mlir::MemRefType>(type).getStridesAndOffset(strides, array.offset)))
    throw CannotRun("a layout that is not strided");
  array.sizes = Shape(type.getShape());
  array.strides.assign(strides.begin(), strides.end());
  size_t index = 2;
  for (int64_t &number :
       llvm::concat<int64_t>(llvm::MutableArrayRef(array.offset), array.sizes, array.strides)) {
    number = mlir::ShapedType::isDynamic(number) ? numberAt(index) : number;
    ++index;
  }
  if (llvm::any_of(array.sizes, [](int64_t size) { return size < 0; }))
    machine.fail(FaultKind::Undefined, machine.current,
                 "has a descriptor of the sizes " + listed(array.sizes));
  const Place place = placeOf(machine, members[1].scalar);
  if (!place.buffer->isFreed)
    place.buffer->prepareFor(*array.element, place.byte, machine.byteElement);
  std::tie(array.buffer, array.shift) = std::pair(place.buffer, place.byte);
  return array;
}

Value lowered(Machine &machine, const Value &value, mlir::Type from, mlir::Type to) {
  auto memref = dyn_cast<BaseMemRefType>(from);
  if (!memref)
    return from == to ? value : reinterpreted(machine, value, from, to);
  const std::vector<Value> members = membersOfMemref(machine, value.array, memref);
  return isa<LLVMPointerType>(to) ? members[1] : bytesOfWords(machine, members);
}

Value raised(Machine &machine, const Value &value, mlir::Type from, mlir::Type to) {
  auto memref = dyn_cast<BaseMemRefType>(to);
  if (!memref)
    return lowered(machine, value, from, to);
  if (value.array)
    return memrefOfMembers(machine, readWords(machine, placeIn(value.array), membersOf(memref)),
                           memref);
  // A bare pointer is only for a type that knows all the rest.
  std::vector<Value> members(membersOf(memref),
                             machine.undefined(Undefinedness::Poison, machine.current));
  members[1] = value;
  return memrefOfMembers(machine, members, memref);
}

std::vector<Value> callLowered(Machine &machine, const Callee &callee, std::vector<Value> arguments,
                               Invoke invoke) {
  if (callee.convention == Convention::NotLowered)
    return invoke(std::move(arguments));
  const llvm::ArrayRef<mlir::Type> types = cast<LLVMFuncOp>(callee.op).getArgumentTypes();
  const mlir::Type packed = packedResultsOf(callee);
  std::vector<Value> passed;
  Array room;
  if (packed)
    room = Array::make(machine.byteElement, {layoutOf(packed).bytes},
                       machine.undefined(Undefinedness::Unwritten, callee.op));
  if (returnsThroughPointer(callee))
    passed.emplace_back(pointerToOwn(machine, room));
  for (const auto [argument, type] : llvm::zip(arguments, callee.type.getInputs())) {
    auto memref = dyn_cast<BaseMemRefType>(type);
    if (!memref || callee.convention == Convention::BarePointers)
      passed.push_back(lowered(machine, argument, type, types[passed.size()]));
    else if (callee.convention == Convention::CInterface)
      passed.emplace_back(pointerToOwn(
          machine, bytesOfWords(machine, membersOfMemref(machine, argument.array, memref))));
    else
      llvm::append_range(passed, membersOfMemref(machine, argument.array, memref));
  }
  for (const Value &returned : invoke(std::move(passed)))
    store(machine, placeIn(room), packed, returned);
  std::vector<Value> results;
  forEachResult(callee, packed, [&](size_t, mlir::Type type, const Member &member) {
    results.push_back(
        raised(machine, load(machine, placeIn(room, member.byte), member.type), member.type, type));
  });
  return results;
}

std::vector<Value> callRaised(Machine &machine, const Callee &callee, std::vector<Value> arguments,
                              Invoke invoke) {
  if (callee.convention == Convention::NotLowered)
    return invoke(std::move(arguments));
  const llvm::ArrayRef<mlir::Type> types = cast<LLVMFuncOp>(callee.op).getArgumentTypes();
  size_t next = returnsThroughPointer(callee) ? 1 : 0;
  std::vector<Value> passed;
  for (const mlir::Type type : callee.type.getInputs()) {
    auto memref = dyn_cast<BaseMemRefType>(type);
    const size_t first = next++;
    if (!memref || callee.convention == Convention::BarePointers) {
      passed.push_back(raised(machine, arguments[first], types[first], type));
    } else if (callee.convention == Convention::CInterface) {
      passed.emplace_back(memrefOfMembers(
          machine, readWords(machine, placeOf(machine, arguments[first].scalar), membersOf(memref)),
          memref));
    } else {
      next = first + membersOf(memref);
      passed.emplace_back(
          memrefOfMembers(machine, llvm::ArrayRef(arguments).slice(first, next - first), memref));
    }
  }
  const std::vector<Value> results = invoke(std::move(passed));
  const mlir::Type packed = packedResultsOf(callee);
  if (!packed)
    return {};
  const Place room = returnsThroughPointer(callee)
                         ? placeOf(machine, arguments[0].scalar)
                         : placeIn(Array::make(machine.byteElement, {layoutOf(packed).bytes}));
  forEachResult(callee, packed, [&](size_t index, mlir::Type type, const Member &member) {
    store(machine, {room.buffer, room.byte + member.byte}, member.type,
          lowered(machine, results[index], type, member.type));
  });
  if (returnsThroughPointer(callee))
    return {};
  return {load(machine, room, packed)};
}

std::optional<Convention> conventionOf(mlir::FunctionType type, mlir::Operation *function) {
  auto target = cast<LLVMFuncOp>(function);
  // The converter reports the types that it refuses.
  const mlir::ScopedDiagnosticHandler silence(target.getContext(), [](mlir::Diagnostic &) {});
  const mlir::LLVMTypeConverter converter(target.getContext());
  if (target.getName().starts_with(kCInterfacePrefix) &&
      converter.convertFunctionTypeCWrapper(type).first == target.getFunctionType())
    return Convention::CInterface;
  for (const bool isBare : {false, true}) {
    mlir::TypeConverter::SignatureConversion unused(type.getNumInputs());
    if (converter.convertFunctionSignature(type, false, isBare, unused) == target.getFunctionType())
      return isBare ? Convention::BarePointers : Convention::Descriptors;
  }
  return std::nullopt;
}

mlir::MemRefType withAnyLayout(Indices shape, mlir::Type element) {
  constexpr int64_t kAny = mlir::ShapedType::kDynamic;
  return mlir::MemRefType::get(
      shape, element,
      mlir::StridedLayoutAttr::get(element.getContext(), kAny, Shape(shape.size(), kAny)));
}

} // namespace irscope::interpreter
