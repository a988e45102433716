#include "check/Reproducer.h"

#include "check/Signature.h"
#include "interpreter/EntryCall.h"
#include "interpreter/dialects/llvm/Conventions.h"
#include "native/StockLowering.h"
#include "support/Text.h"

#include <mlir/Dialect/LLVMIR/LLVMDialect.h>
#include <mlir/Parser/Parser.h>

namespace irscope::interpreter {

namespace {

using namespace mlir;

/// Writes a module whose `main` calls a declaration of the function. Names are numbers, so none is
/// the user's.
class DriverWriter {
public:
  std::string write(FunctionType type, llvm::ArrayRef<Array> arguments, Convention convention) {
    std::vector<std::string> names;
    for (const auto [array, each] : llvm::zip(arguments, type.getInputs()))
      names.push_back(argument(array, each));
    const auto typesOf = [](TypeRange types) {
      return joined(llvm::map_range(types, [](Type each) { return llvm::to_string(each); }), ", ");
    };
    const std::string signature =
        concat('(', typesOf(type.getInputs()), ") -> (", typesOf(type.getResults()), ')');
    body_ += concat(type.getNumResults() ? concat("%r:", type.getNumResults(), " = ") : "",
                    "func.call @irscope_callee(", joined(names, ", "), ") : ", signature, '\n');
    for (const auto [index, each] : llvm::enumerate(type.getResults()))
      print(concat("%r#", index), each);
    for (const auto [name, each] : llvm::zip(names, type.getInputs()))
      if (isa<MemRefType>(each))
        print(name, each);
    return concat(globals_, "func.func private @irscope_callee", signature,
                  convention == Convention::BarePointers ? " attributes {llvm.bareptr}" : "",
                  "\nfunc.func @irscope_main() {\n", body_, "return\n}");
  }

private:
  std::string fresh() { return concat("%v", values_++); }

  static std::string literal(const Array &cells, Type type) {
    std::vector<APInt> patterns;
    patterns.reserve(cells.count());
    for (int64_t index = 0; index < cells.count(); ++index)
      patterns.push_back(cells.element->toPattern(cells.flat(index).bits));
    const auto shaped = dyn_cast<ShapedType>(type);
    ShapedType whole = shaped ? shaped : RankedTensorType::get({}, type);
    const Type bits = whole.getElementType().isIndex()
                          ? whole.getElementType()
                          : IntegerType::get(type.getContext(), cells.element->bits);
    DenseElementsAttr elements = DenseElementsAttr::get(whole.clone(bits), patterns);
    elements = bits == whole.getElementType() ? elements : elements.bitcast(whole.getElementType());
    std::string text;
    llvm::raw_string_ostream out(text);
    (shaped ? elements : elements.getSplatValue<Attribute>()).print(out, true);
    return text;
  }

  /// A memref is a view of a global that holds its whole buffer, so that gaps and overlaps stay.
  std::string argument(const Array &array, Type type) {
    const std::string name = fresh();
    const Type element = getElementTypeOrSelf(type);
    if (!element.isIntOrIndexOrFloat() || isa<UnrankedMemRefType>(type))
      throw BadRequest("it cannot spell out an argument of type " + llvm::to_string(type));
    if (!array.isMemRef) {
      body_ += concat(name, " = arith.constant ", literal(array.dense(), type),
                      type.isInteger(1) ? "" : " : " + llvm::to_string(type), '\n');
      return name;
    }
    const int64_t count = array.buffer->bytes() / array.element->bytes;
    const std::string whole = llvm::to_string(MemRefType::get({count}, element));
    const auto [entry, isNew] = buffers_.try_emplace(array.buffer.get(), buffers_.size());
    if (isNew)
      globals_ +=
          concat("memref.global \"private\" @irscope_argument", entry->second, " : ", whole, " = ",
                 literal({array.buffer, array.element, {count}, {1}},
                         RankedTensorType::get({count}, element)),
                 " {alignment = 64}\n");
    // The descriptor is made by hand, since no cast may move the start of a memref whose offset is
    // static.
    const std::string base = fresh();
    const auto descriptor = concat(
        "!llvm.struct<(ptr, ptr, i64",
        array.rank() ? concat(", array<", array.rank(), " x i64>, array<", array.rank(), " x i64>")
                     : "",
        ")>");
    body_ += concat(
        base, "g = memref.get_global @irscope_argument", entry->second, " : ", whole, '\n', base,
        "a = memref.extract_aligned_pointer_as_index ", base, "g : ", whole, " -> index\n", base,
        "b = arith.index_cast ", base, "a : index to i64\n", base, "c = llvm.inttoptr ", base,
        "b : i64 to !llvm.ptr\n", base, "p = llvm.getelementptr ", base, "c[", array.shift,
        "] : (!llvm.ptr) -> !llvm.ptr, i8\n", base, " = llvm.mlir.poison : ", descriptor, '\n');
    std::string last = base;
    const auto insert = [&](const std::string &value, const std::string &position) {
      const std::string next = fresh();
      body_ += concat(next, " = llvm.insertvalue ", value, ", ", std::exchange(last, next), '[',
                      position, "] : ", descriptor, '\n');
    };
    const auto constant = [&](int64_t number) {
      const std::string value = fresh();
      body_ += concat(value, " = llvm.mlir.constant(", number, " : i64) : i64\n");
      return value;
    };
    insert(base + 'p', "0");
    insert(base + 'p', "1");
    insert(constant(array.offset), "2");
    for (size_t dim = 0; dim < array.rank(); ++dim) {
      insert(constant(array.sizes[dim]), concat("3, ", dim));
      insert(constant(array.strides[dim]), concat("4, ", dim));
    }
    body_ += concat(name, " = builtin.unrealized_conversion_cast ", last, " : ", descriptor, " to ",
                    llvm::to_string(type), '\n');
    return name;
  }

  /// A memref is printed element by element, one to a line, since the library lacks most types.
  void print(const std::string &name, Type type) {
    const auto memref = dyn_cast<MemRefType>(type);
    if (!memref) {
      body_ += concat("vector.print ", name, " : ", llvm::to_string(type), '\n');
      return;
    }
    std::vector<std::string> indices;
    for (int64_t dim = 0; dim < memref.getRank(); ++dim) {
      const std::string index = indices.emplace_back(fresh());
      body_ += concat(index, "d = arith.constant ", dim, " : index\n", index,
                      "z = arith.constant 0 : index\n", index, "o = arith.constant 1 : index\n",
                      index, "n = memref.dim ", name, ", ", index, "d : ", llvm::to_string(type),
                      "\nscf.for ", index, " = ", index, "z to ", index, "n step ", index, "o {\n");
    }
    const std::string element = fresh();
    body_ += concat(element, " = memref.load ", name, '[', joined(indices, ", "),
                    "] : ", llvm::to_string(type), '\n');
    print(element, memref.getElementType());
    body_.append(indices.size(), '}') += '\n';
  }

  std::string globals_;
  std::string body_;
  std::map<const Buffer *, size_t> buffers_;
  unsigned values_ = 0;
};

/// Moves the driver's ops into the program, and has its `main` call the function.
void link(ModuleOp driver, ModuleOp program, Operation *function) {
  SymbolTable symbols(program);
  if (Operation *own = symbols.lookup("main"))
    (void)symbols.renameToUnique(own, {});
  const auto rename = [&](Operation *op, StringAttr name) {
    (void)SymbolTable::replaceAllSymbolUses(op, name, driver);
    SymbolTable::setSymbolName(op, name);
  };
  rename(driver.lookupSymbol("irscope_callee"), SymbolTable::getSymbolName(function));
  rename(driver.lookupSymbol("irscope_main"), StringAttr::get(driver.getContext(), "main"));
  for (Operation &op : llvm::make_early_inc_range(*driver.getBody()))
    if (!symbols.lookup(SymbolTable::getSymbolName(&op)))
      op.moveBefore(program.getBody(), program.getBody()->end());
}

} // namespace

std::string reproducerOf(const Execution &execution, llvm::ArrayRef<Argument> arguments) {
  const Target &target = execution.target;
  const auto refuse = [] { return BadRequest("MLIR's stock passes do not lower this program"); };
  Operation *original = target.program->find(target.name);
  const auto parent = dyn_cast<ModuleOp>(original->getParentOp());
  OwningOpRef<ModuleOp> program = parent ? loweredCopyOf(parent) : nullptr;
  Operation *function =
      program ? program->lookupSymbol(SymbolTable::getSymbolName(original)) : nullptr;
  const std::vector<Callee> callees =
      function ? calleesFor(function, target.callee.type) : std::vector<Callee>();
  if (callees.empty())
    throw refuse();
  const Options options;
  Outcome unused;
  Machine machine(options, unused, function);
  const EntryCall call(machine, callees.front(), arguments);
  const OwningOpRef<ModuleOp> driver = parseSourceString<ModuleOp>(
      DriverWriter().write(callees.front().type, call.heldArguments(), callees.front().convention),
      ParserConfig(function->getContext()));
  const OwningOpRef<ModuleOp> lowered = driver ? loweredCopyOf(*driver) : nullptr;
  if (!lowered)
    throw refuse();
  link(*lowered, *program, function);
  std::string text;
  llvm::raw_string_ostream out(text);
  program->print(out);
  return text + '\n';
}

} // namespace irscope::interpreter
