#pragma once

#include "interpreter/machine/Datum.h"

#include <llvm/ADT/DenseSet.h>
#include <mlir/IR/Operation.h>

#include <functional>
#include <map>
#include <mlir/IR/SymbolTable.h>
#include <mlir/Interfaces/FunctionInterfaces.h>
#include <set>

namespace irscope::interpreter {

/// Elements that depend on the seeding and their index alone, whether the argument is a tensor or a
/// memref of any layout. `sizes` is the whole shape: only its dynamic entries are looked at, and
/// for an unranked type it gives the rank too.
struct Seeded {
  Seeding seeding;
  Shape sizes;
  /// For a memref: whether the strides and the offset that its type leaves open skip cells.
  bool hasGaps = false;
  /// For a memref: an earlier argument whose memory it uses, from that one's element `sharedFrom`
  /// on.
  std::optional<unsigned> sharesWith;
  int64_t sharedFrom = 0;
  /// Ranges of positions that hold 0.
  std::vector<std::pair<int64_t, int64_t>> zeroed;
};
/// An out-parameter.
struct Unwritten {
  Shape sizes;
};
/// A memref whose type leaves its strides or its offset open, with those of `layout`.
struct Strided {
  mlir::Attribute elements;
  mlir::Attribute layout;
};
/// An attribute is a number or an ElementsAttr, which also serves for a memref.
using Argument = std::variant<Seeded, Unwritten, mlir::Attribute, Strided>;

/// A contraction or a convolution that is replaced by numbers made from a hash.
struct HashedOp {
  mlir::Operation *op = nullptr; ///< A linalg op, or what starts a nest of loops.
  uint64_t kind = 0;   ///< Of its loops and its body; the same on tensors, on memrefs and as loops.
  uint64_t digest = 0; ///< Of its kind and its operands' elements.
  /// The arrays that it reads, then its initial outputs. The run goes on to overwrite them; see
  /// Datum::kept.
  std::vector<Datum> operands;
  std::vector<uint64_t> operandDigests;
  int64_t multiplications = 0;
};

/// How a function of the LLVM dialect takes and returns memrefs.
enum class Convention : uint8_t { NotLowered, Descriptors, BarePointers, CInterface };

/// A function with the type that its callers see. For a lowered one, that is the type it had
/// before.
struct Callee {
  Callee() = default;
  Callee(mlir::Operation *function);
  Callee(mlir::FunctionOpInterface function) : Callee(function.getOperation()) {}
  Callee(mlir::Operation *function, mlir::FunctionType type, Convention convention)
      : op(function), type(type), convention(convention) {}

  mlir::Operation *op = nullptr;
  mlir::FunctionType type;
  Convention convention = Convention::NotLowered;
};

/// A run with other roundings shows how far rounding can move each output.
struct RandomRounding {
  uint64_t seed = 0;
  /// Math ops, as "math.tanh", whose results also move as far as an approximation may.
  std::set<std::string> approximated;
};

/// One element of an output.
struct Focus {
  Shape shape;
  int64_t position = 0;
};

class Observer;

/// What would take each run a search of its module. It holds while no module changes or goes.
struct ModuleIndex {
  mlir::SymbolTableCollection symbols;
  /// The globals that are not constant, by module.
  llvm::DenseMap<mlir::Operation *, std::vector<mlir::Operation *>> variables;
};

struct Options {
  /// For elided constants and for what functions with no body return.
  uint64_t seed = 0;
  double seconds = 60;
  /// For all arrays of the process, those of earlier outcomes too.
  int64_t memoryBytes = int64_t{4} << 30;
  /// How many elements to keep of each SSA value; with 0, there are no previews.
  size_t previewElements = 0;
  /// The method for large programs: a contraction or a convolution of at least so many
  /// multiplications is not computed, but writes numbers made from its digest.
  std::optional<int64_t> hashesFrom;
  /// Asked first, before the op has digests and operands: whether to compute it after all.
  std::function<bool(const HashedOp &)> computes;
  /// Called for each such op. It returns the digest to use: the op's own, or that of an op of
  /// another run whose operands differ only by rounding.
  std::function<uint64_t(const HashedOp &)> onHashed;
  /// Stops with Ending::Limit and `isLarge` before the ops that `hashesFrom` would replace come to
  /// more multiplications than this. It tells a large program without the wait.
  int64_t mostMultiplications = INT64_MAX;
  Observer *observer = nullptr;
  std::optional<RandomRounding> rounding;
  /// Previews are of this element, and of the iteration that writes it.
  std::optional<Focus> focus;
  /// For an llvm.func with no body: the type that it had before it was lowered, if that is known.
  std::function<Callee(mlir::Operation *)> declarationOf;
  /// Null gives the run one of its own.
  ModuleIndex *index = nullptr;
};

struct OpFault {
  FaultKind kind = FaultKind::Undefined;
  mlir::Operation *op = nullptr;
  /// What freed or allocated the buffer, or the other side of a race. May be null.
  mlir::Operation *other = nullptr;
  /// A sentence that names both ops, with the lines of their locations.
  std::string explanation;
};

/// A call to a function with no body.
struct Event {
  mlir::Operation *op = nullptr;
  std::string callee;
  std::vector<Datum> arguments; ///< As they were at the call.
  /// Neighbours with the same number, other than 0, may come in any order.
  uint32_t unorderedGroup = 0;
};

struct Printed {
  /// As mlir-runner writes it, with "?" for an undefined element.
  std::string text;
  /// For comparing: the text without addresses, layouts and clock readings, and with kNumber in
  /// place of each of `numbers`.
  std::string outline;
  std::vector<Number> numbers;
  /// What the iterations of one parallel loop printed, which they may do in any order.
  struct Unordered {
    size_t begin = 0; ///< In `outline`.
    size_t end = 0;
    bool splitsLines = false; ///< An iteration ended in the middle of a line.
  };
  std::vector<Unordered> unordered;

  static constexpr char kNumber = '\1';
};

struct ValuePreview {
  Contents contents;
  bool varies = false;
};

enum class Ending : uint8_t {
  /// It may have faults all the same: a race, or an undefined value that was returned or printed.
  Returned,
  Faulted,
  CannotRun,
  Limit,
};

/// Its ops and values are those of the module that was run. Its Datums outlive that.
struct Outcome {
  Ending ending = Ending::CannotRun;
  /// Why it did not return, as a sentence.
  std::string message;
  mlir::Operation *stoppedAt = nullptr;
  bool isLarge = false;
  /// Whether the fault that ended it is a failed assertion, which callers can rely on.
  bool isAborted = false;

  /// One for each argument, as it was at the start.
  std::vector<Datum> arguments;
  /// The same after the return. Only memrefs change; one that was freed is undefined.
  std::vector<Datum> finalArguments;
  std::vector<Datum> results;
  Printed printed;
  std::vector<Event> events;
  /// What each global that is not constant holds at the end, by its name.
  std::map<std::string, Datum> globals;
  std::vector<OpFault> faults;

  /// Of memrefs, on the heap and on the stack.
  uint64_t allocations = 0;
  uint64_t copies = 0;
  uint64_t peakBytes = 0;

  uint64_t seededConstants = 0; ///< Elided ones.
  uint64_t seededCalls = 0;     ///< Events that returned something.
  uint64_t hashedOps = 0;
  /// Whether it took a buffer's address, which no two runs need agree on.
  bool readsAddress = false;
  /// Whether an op had operands that overlap, where it promises no order or that they do not.
  bool hasOverlap = false;
  bool copiesOverlap = false; ///< The source and the target of some copy.
  /// The first op that wrote to either side of a bufferization.clone.
  mlir::Operation *writesToClone = nullptr;
  /// With `rounding`: whether that had any choice, and whether a sum or a product overflowed.
  bool wasRounded = false;
  bool overflowed = false;
  llvm::DenseSet<mlir::Operation *> ran;
  llvm::DenseMap<mlir::Value, ValuePreview> previews;

  [[nodiscard]] RunStatus status() const {
    if (!faults.empty())
      return RunStatus::Fault;
    return ending == Ending::Returned ? RunStatus::Ok : RunStatus::Unknown;
  }
};

/// Runs a function of a module that verifies. It changes no IR and throws nothing. Arguments that
/// do not fit end it with Ending::CannotRun. Only one thread may run at a time.
Outcome run(const Callee &callee, llvm::ArrayRef<Argument> arguments, const Options &options = {});

/// The first op that has no meaning here, in `function` or in what it calls; or null. It is found
/// without running, so a run may never reach it.
mlir::Operation *firstUnknownOp(mlir::Operation *function);

/// The math functions that ops in `root` compute, in any dialect or by a call, as "math.exp".
std::set<std::string> mathFunctionsIn(mlir::Operation *root);

} // namespace irscope::interpreter
