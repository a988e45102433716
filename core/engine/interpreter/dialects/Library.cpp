#include "interpreter/dialects/Library.h"

#include "interpreter/dialects/Printing.h"
#include "interpreter/dialects/llvm/Conventions.h"
#include "interpreter/machine/Constants.h"
#include "interpreter/machine/Ops.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/Regex.h>
#include <mlir/AsmParser/AsmParser.h>
#include <mlir/Dialect/LLVMIR/LLVMDialect.h>

namespace irscope::interpreter {

namespace {

using mlir::FunctionOpInterface;
using Arguments = std::vector<Value>;

/// Stands for each dynamic size of what a function with no body returns.
constexpr int64_t kDynamicSize = 4;

Routine withoutResult(std::function<void(const Arguments &)> work) {
  return [work = std::move(work)](const Arguments &arguments) {
    work(arguments);
    return Arguments();
  };
}

/// `routine` takes values of `callee.type`.
Routine raising(Machine &machine, Callee callee, Routine routine) {
  return [&machine, callee, routine = std::move(routine)](Arguments arguments) {
    return callRaised(machine, callee, std::move(arguments), routine);
  };
}

bool isPointer(mlir::Type type) { return isa<mlir::LLVM::LLVMPointerType>(type); }

std::string stringAt(Machine &machine, const Scalar &pointer) {
  std::string text;
  for (Place place = placeOf(machine, pointer);; ++place.byte) {
    const int64_t character =
        cellsAt(machine, place, machine.byteElement, 1, false).flat(0).bits.integer;
    if (!character)
      return text;
    text += static_cast<char>(character);
  }
}

Routine memrefPrinter(Machine &machine, FunctionOpInterface declaration, llvm::StringRef name) {
  llvm::SmallVector<llvm::StringRef> parts;
  if (!llvm::Regex("^printMemref(Shape|[1-9]d)?(I8|I16|I32|I64|Ind|B?F16|F32|F64|C32|C64)$")
           .match(name, &parts))
    return {};
  const auto printing = [&](mlir::Type type) {
    return withoutResult([&machine, isRanked = cast<mlir::ShapedType>(type).hasRank(),
                          hasData = parts[1] != "Shape"](const Arguments &arguments) {
      printMemRef(machine, arguments[0].array, isRanked, hasData);
    });
  };
  const llvm::ArrayRef<mlir::Type> types = declaration.getArgumentTypes();
  if (!isa<mlir::LLVM::LLVMFuncOp>(declaration))
    return types.size() == 1 && isa<mlir::BaseMemRefType, mlir::TensorType>(types[0])
               ? printing(types[0])
               : Routine();
  mlir::MLIRContext *context = declaration.getContext();
  const std::string suffix = parts[2].lower();
  const mlir::Type element =
      mlir::parseType(suffix == "ind"    ? "index"
                      : suffix[0] == 'c' ? concat("complex<f", suffix.substr(1), '>')
                                         : suffix,
                      context);
  const mlir::Type memref =
      parts[1].ends_with("d")
          ? mlir::Type(withAnyLayout(Shape(parts[1][0] - '0', mlir::ShapedType::kDynamic), element))
          : mlir::UnrankedMemRefType::get(element, 0);
  const auto type = mlir::FunctionType::get(context, memref, {});
  const std::optional<Convention> convention = conventionOf(type, declaration);
  return convention ? raising(machine, {declaration, type, *convention}, printing(memref))
                    : Routine();
}

Routine numberPrinter(Machine &machine, llvm::StringRef name, mlir::Type type) {
  if (!type.isIntOrIndexOrFloat() || !llvm::Regex("^print(I64|U64|B?F16|F32|F64)$").match(name))
    return {};
  // A float of 16 bits is passed as an integer.
  const llvm::StringRef suffix = name.substr(std::strlen("print"));
  const Element &shown =
      cellOf(mlir::parseType(suffix == "U64" ? "ui64" : suffix.lower(), type.getContext()));
  const Element &given = cellOf(type);
  return withoutResult([&machine, &shown, &given](const Arguments &arguments) {
    const Scalar &scalar = arguments[0].scalar;
    if (shown.bits != given.bits)
      printScalar(machine, given, scalar);
    else
      printScalar(machine, shown, {shown.fromPattern(given.toPattern(scalar.bits)), scalar.taint});
  });
}

/// `memrefCopy(elementBytes, source, target)` takes pointers to unranked descriptors.
void copyAnyLayout(Machine &machine, const Arguments &arguments) {
  const int64_t bytes = arguments[0].scalar.bits.integer;
  if (bytes <= 0 || !std::has_single_bit<uint64_t>(bytes))
    throw CannotRun(concat("elements of ", bytes, " bytes"));
  mlir::MLIRContext *context = machine.current->getContext();
  const auto word = mlir::IntegerType::get(context, 64);
  const auto type = mlir::UnrankedMemRefType::get(
      bytes <= 8 ? mlir::Type(mlir::IntegerType::get(context, 8 * bytes))
                 : mlir::VectorType::get({bytes / 8}, word),
      0);
  const auto memrefAt = [&](size_t which) {
    const Array members =
        cellsAt(machine, placeOf(machine, arguments[which].scalar), cellOf(word), 2, false);
    const Array memref = memrefOfMembers(machine, {members.flat(0), members.flat(1)}, type);
    machine.access(machine.current, memref, which == 2);
    return memref;
  };
  const Array source = memrefAt(1);
  const Array target = memrefAt(2);
  if (source.sizes != target.sizes)
    machine.fail(FaultKind::OutOfBounds, machine.current,
                 concat("copies ", listed(source.sizes), " to ", listed(target.sizes)));
  ++machine.outcome.copies;
  copy(source, target);
}

/// libmlir_runner_utils and libmlir_c_runner_utils.
Routine runnerRoutine(Machine &machine, FunctionOpInterface declaration) {
  llvm::StringRef name = declaration.getName();
  name.consume_front(kCInterfacePrefix);
  const llvm::ArrayRef<mlir::Type> types = declaration.getArgumentTypes();
  if (name == "rtclock" && declaration.getNumResults() == 1 &&
      declaration.getResultTypes()[0].isF64())
    return [&machine](const Arguments &) {
      Scalar reading =
          machine.isNative() ? Scalar() : machine.undefined(Undefinedness::Clock, machine.current);
      reading.bits.real = kNativeClock;
      return Arguments{reading};
    };
  if (declaration.getNumResults() > 0)
    return {};
  if (Routine printer = memrefPrinter(machine, declaration, name))
    return printer;
  if (name == "memrefCopy" && types.size() == 3 && llvm::all_of(types.drop_front(), isPointer))
    return withoutResult(std::bind_front(copyAnyLayout, std::ref(machine)));
  const char *mark = llvm::StringSwitch<const char *>(name)
                         .Case("printOpen", "( ")
                         .Case("printClose", " )")
                         .Case("printComma", ", ")
                         .Case("printNewline", "\n")
                         .Default(nullptr);
  if (types.empty() && mark)
    return withoutResult([&machine, mark](const Arguments &) { printText(machine, mark); });
  if (types.size() != 1)
    return {};
  // This one writes a rate to the error stream.
  if (name == "printFlops")
    return withoutResult([](const Arguments &) {});
  if (name == "printString" && isPointer(types[0]))
    return withoutResult([&machine](const Arguments &arguments) {
      printText(machine, stringAt(machine, arguments[0].scalar));
    });
  return numberPrinter(machine, name, types[0]);
}

void freeMemory(Machine &machine, const Arguments &arguments) {
  if (!arguments[0].scalar.taint && !arguments[0].scalar.bits.integer)
    return;
  const Place place = placeOf(machine, arguments[0].scalar);
  if (place.byte != 0)
    machine.fail(FaultKind::Undefined, machine.current,
                 "frees a pointer that is not the start of its allocation");
  machine.free(machine.current, {place.buffer, &place.buffer->element()});
}

/// What MLIR's lowerings call of the C library.
Routine cRoutine(Machine &machine, FunctionOpInterface declaration) {
  const llvm::ArrayRef<mlir::Type> types = declaration.getArgumentTypes();
  if (const std::optional<unsigned> size = sizeArgumentOf(declaration))
    return [&machine, size](const Arguments &arguments) {
      const Scalar &bytes = arguments[*size].scalar;
      if (bytes.taint)
        machine.failOnUndefined(bytes.taint, machine.current);
      return Arguments{pointerTo(
          machine,
          placeIn(machine.allocateBytes(machine.current, bytes.bits.integer, Buffer::Home::Heap)))};
    };
  if (frees(declaration))
    return withoutResult(std::bind_front(freeMemory, std::ref(machine)));
  if (declaration.getName() == "abort" && types.empty())
    return withoutResult(
        [&machine](const Arguments &) { machine.abort(machine.current, "aborts the program"); });
  if (declaration.getName() == "puts" && types.size() == 1 && isPointer(types[0]) &&
      llvm::all_of(declaration.getResultTypes(), llvm::IsaPred<mlir::IntegerType>))
    return [&machine, results = declaration.getNumResults()](const Arguments &arguments) {
      printText(machine, stringAt(machine, arguments[0].scalar) + '\n');
      return Arguments(results);
    };
  return {};
}

Arguments callOutside(Machine &machine, llvm::StringRef name, mlir::FunctionType type,
                      const Arguments &arguments) {
  Event event{machine.current, name.str(), {}, machine.unorderedGroup};
  // Not by the count of all calls, since parallel iterations may make theirs in any order.
  uint64_t seed = mixed(machine.options.seed, name);
  for (const auto [value, each] : llvm::zip(arguments, type.getInputs()))
    if (each.isIntOrIndex() && !value.scalar.taint)
      seed = mixed(seed, value.scalar.bits.integer);
  seed = mixed(seed, machine.callsOf[seed]++);
  const auto nextSeeding = [&] { return Seeding{seed = mixed(seed, 0), 0, kDynamicSize}; };
  bool isSeeded = type.getNumResults() > 0;
  for (const auto [value, each] : llvm::zip(arguments, type.getInputs())) {
    const Array array = asArray(value, each);
    // A buffer that holds nothing yet can only be there to be filled.
    const std::optional<Scalar> splat = array.isMemRef ? splatOf(array) : std::nullopt;
    const bool fills = splat && splat->taint && array.element->kind < Element::Kind::MemRef;
    machine.access(machine.current, array, fills);
    machine.retain(sizeof(Datum) + sizeof(Buffer));
    event.arguments.emplace_back(array.clone());
    if (fills)
      copy(Array::make(*array.element, array.sizes, nextSeeding(), array.width), array);
    isSeeded |= fills;
  }
  machine.retain(2 * sizeof event);
  machine.outcome.events.push_back(std::move(event));
  machine.outcome.seededCalls += isSeeded;
  Arguments results;
  for (const mlir::Type each : type.getResults()) {
    auto shaped = dyn_cast<mlir::ShapedType>(each);
    const Shape sizes(shaped && shaped.hasRank() ? shaped.getRank() : 1, kDynamicSize);
    results.push_back(valueFrom(machine, each, sizes, nextSeeding(), machine.current));
  }
  return results;
}

} // namespace

Routine routineOf(Machine &machine, FunctionOpInterface declaration) {
  for (const auto find : {runnerRoutine, cRoutine})
    if (Routine routine = find(machine, declaration))
      return routine;
  const Callee callee = machine.options.declarationOf ? machine.options.declarationOf(declaration)
                                                      : Callee(declaration);
  llvm::StringRef name = declaration.getName();
  if (callee.convention == Convention::CInterface)
    name.consume_front(kCInterfacePrefix);
  return raising(machine, callee, [&machine, name, callee](const Arguments &arguments) {
    return callOutside(machine, name, callee.type, arguments);
  });
}

std::string mathOpOf(FunctionOpInterface declaration) {
  const llvm::ArrayRef<mlir::Type> types = declaration.getArgumentTypes();
  if (types.empty() || declaration.getNumResults() != 1 || !llvm::all_equal(types))
    return {};
  auto complex = dyn_cast<mlir::ComplexType>(types[0]);
  const mlir::Type real = complex ? complex.getElementType() : types[0];
  llvm::StringRef name = declaration.getName();
  if (!(real.isF64() || (real.isF32() && name.consume_back("f"))) ||
      (complex ? name != "conj" && !name.consume_front("c")
               : declaration.getResultTypes()[0] != real))
    return {};
  const size_t arity =
      name == "fma"                                                                    ? 3
      : llvm::is_contained({"atan2", "copysign", "fmax", "fmin", "fmod", "pow"}, name) ? 2
                                                                                       : 1;
  const std::string op = complex ? concat("complex.", name == "arg" ? "angle" : name)
                                 : llvm::StringSwitch<std::string>(name)
                                       .Case("fabs", "math.absf")
                                       .Case("pow", "math.powf")
                                       .Case("rint", "math.roundeven")
                                       .Case("fmod", "arith.remf")
                                       .Case("fmax", "arith.maxnumf")
                                       .Case("fmin", "arith.minnumf")
                                       .Default(concat("math.", name));
  // These have a kernel, and no namesake in libm.
  const bool isOwn = llvm::is_contained({"absf", "absi", "clampf", "ctlz", "ctpop", "cttz", "fpowi",
                                         "ipowi", "powf", "sincos"},
                                        name) ||
                     (complex && !llvm::is_contained({"abs", "arg", "conj", "cos", "exp", "log",
                                                      "pow", "sin", "sqrt", "tan", "tanh"},
                                                     name));
  return types.size() == arity && !isOwn && !name.starts_with("is") &&
                 !Ops::all().originalOf(op).empty()
             ? op
             : "";
}

std::optional<unsigned> sizeArgumentOf(FunctionOpInterface declaration) {
  const size_t count =
      llvm::StringSwitch<size_t>(declaration.getName())
          .Cases({"malloc", "mlirAlloc", "_mlir_memref_to_llvm_alloc"}, 1)
          .Cases({"aligned_alloc", "mlirAlignedAlloc", "_mlir_memref_to_llvm_aligned_alloc"}, 2)
          .Default(0);
  if (!count || declaration.getNumArguments() != count || declaration.getNumResults() != 1 ||
      !isPointer(declaration.getResultTypes()[0]))
    return std::nullopt;
  return count - 1;
}

bool frees(FunctionOpInterface declaration) {
  return llvm::is_contained({"free", "mlirFree", "mlirAlignedFree", "_mlir_memref_to_llvm_free"},
                            declaration.getName()) &&
         declaration.getNumArguments() == 1 && declaration.getNumResults() == 0 &&
         isPointer(declaration.getArgumentTypes()[0]);
}

} // namespace irscope::interpreter
