#pragma once

#include "interpreter/machine/Machine.h"

#include <deque>

namespace irscope::interpreter {

struct PreparedOp;
struct Block;
using Region = std::vector<Block>;
using Action = std::function<void(PreparedOp &)>;

/// Where an SSA value is kept.
struct Cell : Value {
  mlir::Value source;
  bool isVector = false;
  uint8_t timesSet = 0; ///< Counted up to 2, and only for previews.

  void set(const Value &value) {
    scalar = value.scalar;
    if (value.array)
      array = value.array;
  }
  void set(Value &&value) {
    scalar = value.scalar;
    if (value.array)
      array = std::move(value.array);
  }
};

/// The usual case of an op that loops run often. It does nothing and returns false for any other,
/// such as an undefined operand or a fault, and the op's Action then takes over.
struct Shortcut {
  using Run = bool (*)(PreparedOp &);

  template <class State> [[nodiscard]] const State &state() const {
    return *reinterpret_cast<const State *>(room.data());
  }
  template <class State> void setState(const State &state) {
    static_assert(sizeof(std::array<State, 1>) <= sizeof room &&
                  std::is_trivially_copyable_v<State>);
    new (room.data()) State(state);
  }

  Run run = nullptr;
  std::array<Scalar *, 3> in{};
  Scalar *out = nullptr;
  alignas(8) std::array<std::byte, 16> room{};
};

/// An op, ready to run. Its functions take the op's own operands, and check what they do.
struct PreparedOp {
  bool tryShortcut() { return shortcut.run && shortcut.run(*this); }
  template <class State = char> void setShortcut(Shortcut::Run run, const State &state = {}) {
    shortcut.run = run;
    shortcut.setState(state);
  }
  void run() {
    if (!tryShortcut())
      act();
  }
  void act() {
    machine.current = op;
    if (!action)
      prepare();
    action(*this);
  }

  [[nodiscard]] unsigned positionOf(mlir::Value operand) const {
    unsigned position = 0;
    while (operands[position]->source != operand)
      ++position;
    return position;
  }
  const Value &operator[](mlir::Value operand) const { return *operands[positionOf(operand)]; }
  /// Moves an array out of its cell if nothing else will use it.
  Value take(unsigned position);
  std::vector<Value> takeAll(unsigned first = 0);
  /// Takes the operands from `first` on, and puts them in `cells`.
  void passTo(llvm::ArrayRef<Cell *> cells, unsigned first = 0) {
    if (cells.size() == 1 && !operands[first]->array)
      cells[0]->scalar = operands[first]->scalar;
    else if (!cells.empty())
      passAllTo(cells, first);
  }
  void give(Value value, unsigned result = 0) const { results[result]->set(std::move(value)); }
  void give(const Scalar &scalar, unsigned result = 0) const { results[result]->scalar = scalar; }
  void giveInteger(int64_t value, unsigned result = 0) const {
    give(Scalar::ofInteger(value), result);
  }

  /// These fail on an undefined value.
  [[nodiscard]] int64_t integer(const Scalar &scalar) const {
    if (scalar.taint)
      machine.failOnUndefined(scalar.taint, op);
    return scalar.bits.integer;
  }
  [[nodiscard]] int64_t integer(mlir::Value operand) const {
    return integer((*this)[operand].scalar);
  }
  [[nodiscard]] Shape integersAt(unsigned first, unsigned count) const {
    Shape values(count);
    for (unsigned index = 0; index < count; ++index)
      values[index] = integer(operands[first + index]->scalar);
    return values;
  }
  [[nodiscard]] Shape integers(mlir::OperandRange range) const {
    return range.empty() ? Shape() : integersAt(range.getBeginOperandIndex(), range.size());
  }
  /// `fixed`, with each dynamic entry taken from `dynamic`.
  [[nodiscard]] Shape integers(Indices fixed, mlir::OperandRange dynamic) const;
  /// The same, for numbers that may not be negative.
  [[nodiscard]] Shape sizes(Indices fixed, mlir::OperandRange dynamic) const;

  /// An array of which the op reads every element.
  [[nodiscard]] const Array &read(mlir::Value operand) const;
  /// An array of which the op may write every element: a memref, or else a dense value of its own.
  /// Unless it `keeps` them, the elements of a value are arbitrary.
  Array destination(unsigned position, bool keeps = true);
  Array destination(mlir::Value operand, bool keeps = true) {
    return destination(positionOf(operand), keeps);
  }
  /// One element, which may be a vector or a memref. These check nothing.
  [[nodiscard]] Value elementAt(const Array &array, int64_t byte, mlir::Type type) const;
  void setElementAt(const Array &array, int64_t byte, const Value &value) const;
  void fillWith(const Array &array, const Value &value) const;

  [[noreturn]] void fail(FaultKind kind, const std::string &what) const {
    machine.fail(kind, op, what);
  }
  void requireSameSizes(Indices a, Indices b) const;
  [[nodiscard]] Scalar poison() const { return machine.undefined(Undefinedness::Poison, op); }
  /// The first block of a region.
  Block &body(unsigned region = 0);

  Machine &machine;
  mlir::Operation *op;
  Shortcut shortcut;
  Action action;
  llvm::SmallVector<Cell *, 4> operands;
  llvm::SmallVector<Cell *, 1> results;
  llvm::SmallVector<bool, 8> isLastUse;
  /// Arrays that no later op uses.
  llvm::SmallVector<Cell *, 2> expiring;
  std::vector<Region> regions;
  /// A branch sets `taken` to one of its `successors`.
  struct Successor {
    Block *block;
    unsigned firstOperand;
  };
  llvm::SmallVector<Successor, 0> successors;
  unsigned taken = 0;

private:
  void prepare();
  void passAllTo(llvm::ArrayRef<Cell *> cells, unsigned first);
};

struct Block {
  void receive(llvm::MutableArrayRef<Value> values) const;
  /// Returns the terminator, whose operands are there to be taken.
  PreparedOp &run();

  llvm::SmallVector<Cell *, 4> arguments;
  std::vector<PreparedOp> steps;
  /// Previews are from the first run, and the second says that they vary.
  uint8_t runsToPreview = 0;
};

/// Runs from the first block on, and returns the terminator that left the region.
PreparedOp &run(Region &region);

/// A function's steps and cells.
class Plan {
public:
  Plan(Machine &machine, mlir::Operation *function);

  void previewScalarsAgain() const;

  Region body;

private:
  Region plan(mlir::Region &region);
  void findLastUses(mlir::Block &source, Block &block);
  Cell *cellOf(mlir::Value value);

  Machine &machine_;
  std::deque<Cell> cells_;
  llvm::DenseMap<mlir::Value, Cell *> cellOf_;
};

/// A scalar as an array of rank 0.
Array asArray(const Value &value, mlir::Type type);
/// Notes what a cell holds, the first time, and later that it varies.
void preview(Machine &machine, Cell &cell);
/// Notes a scalar anew, in the iteration that writes the element in focus.
void previewAgain(Machine &machine, const Cell &cell);

} // namespace irscope::interpreter
