#pragma once

#include "interpreter/Interpreter.h"
#include "interpreter/machine/Races.h"
#include "interpreter/machine/Stop.h"
#include "support/Text.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringMap.h>
#include <mlir/IR/SymbolTable.h>

#include <chrono>

namespace irscope::interpreter {

class Plan;

/// "memref.load (line 12)"
std::string named(mlir::Operation *op);

enum class Undefinedness : uint8_t { Unwritten, Poison, Clock };

/// The state of one run, and the rules that memory and undefined values follow.
class Machine {
public:
  Machine(const Options &options, Outcome &outcome, mlir::Operation *entry);
  ~Machine();

  /// Counts work, in about nanoseconds. Throws LimitReached when time is up.
  void spend(int64_t work) {
    untilClock_ -= work;
    if (untilClock_ < 0)
      checkClock();
  }
  /// Counts memory that the run keeps outside of arrays. Throws LimitReached.
  void retain(int64_t bytes) { requireMemory(retained_ += bytes); }
  /// Throws LimitReached when calls nest too deeply.
  void checkStack() const;
  /// Runs a function that has a body.
  std::vector<Value> call(mlir::Operation *function, std::vector<Value> arguments);

  /// Runs iterations that may come in any order, as may what they print and call.
  void inAnyOrder(Indices sizes, llvm::function_ref<void(Indices)> iterate);
  void reportOverlappingCopy(mlir::Operation *op);

  /// Notes a fault. `what` goes on from the op's name.
  void report(FaultKind kind, mlir::Operation *op, const std::string &what,
              mlir::Operation *other = nullptr);
  /// The same for a fault that ends the run.
  [[noreturn]] void fail(FaultKind kind, mlir::Operation *op, const std::string &what,
                         mlir::Operation *other = nullptr);

  /// Ends the run as a failed assertion does.
  [[noreturn]] void abort(mlir::Operation *op, const std::string &what);

  Scalar undefined(Undefinedness why, mlir::Operation *origin);
  /// Notes that `op` lets an undefined value out, as in "returns".
  void reportUndefined(Taint taint, mlir::Operation *op, const std::string &verb);
  /// For an op whose course or address depends on an undefined value.
  [[noreturn]] void failOnUndefined(Taint taint, mlir::Operation *op);

  /// A memref whose cells are unwritten.
  Array allocate(mlir::Operation *op, mlir::MemRefType type, Indices sizes, Buffer::Home home);
  /// The same for bytes that have no type yet.
  Array allocateBytes(mlir::Operation *op, int64_t bytes, Buffer::Home home);
  /// Makes a buffer one that memrefs point to.
  void adopt(const Array &array, mlir::Operation *op, Buffer::Home home);
  void free(mlir::Operation *op, const Array &array);
  /// Runs `body`, and frees what it put on the stack.
  void inStackScope(mlir::Operation *op, llvm::function_ref<void()> body);

  [[nodiscard]] size_t stackHeight() const { return stack_.size(); }
  /// Frees what was put on the stack since it had that height.
  void unwindStack(mlir::Operation *op, size_t height);
  [[nodiscard]] int64_t stackBytes() const { return stackBytes_; }

  /// A pointer is an integer whose upper bits tell its buffer.
  int64_t addressOf(const std::shared_ptr<Buffer> &buffer);
  /// The buffer that an address lies in or near; null if there is none.
  [[nodiscard]] std::shared_ptr<Buffer> bufferAt(int64_t address) const;
  /// From now on, addresses are those of this process, for native code.
  void useRealAddresses();
  [[nodiscard]] bool isNative() const { return realMemory_ != nullptr; }

  void requireLive(mlir::Operation *op, const Array &array, bool writes) {
    if (array.buffer->isFreed || (writes && array.buffer->isReadOnly))
      checkAccess(op, array, writes);
  }
  /// Checks an access to every element.
  void access(mlir::Operation *op, const Array &array, bool writes);
  /// Checks an access to one element, and returns its byte.
  int64_t access(mlir::Operation *op, const Array &array, Indices index, bool writes,
                 bool isAtomic = false);

  /// Looks for a race, in a buffer that `races` watches.
  void watch(mlir::Operation *op, const Array &array, int64_t at, int64_t stride, size_t count,
             bool writes);

  /// A number that stands for a memref, so that a cell can hold it.
  Scalar handleOf(const Array &memref);
  /// The same for a function.
  Scalar handleOf(mlir::Operation *function);
  [[nodiscard]] const Array &memrefOf(const Scalar &handle) const {
    return handles_[handle.bits.integer];
  }

  const Options &options;
  Outcome &outcome;
  /// Null unless someone follows this part of the run.
  Observer *observer = options.observer;
  mlir::Operation *current = nullptr;
  /// The op that returned last.
  mlir::Operation *returnedBy = nullptr;
  ModuleIndex ownIndex;
  ModuleIndex &index = options.index ? *options.index : ownIndex;
  mlir::SymbolTableCollection &symbols = index.symbols;
  Races races;
  llvm::DenseMap<mlir::Operation *, Array> globals;
  /// How often each function with no body was called, by a hash of its name and its integers.
  std::map<uint64_t, uint64_t> callsOf;
  /// The tensor that the iterations of an scf.forall fill, for each of its block's arguments.
  llvm::DenseMap<mlir::Value, Array> sharedOutputs;
  /// Functions and futures are numbered from here on, where no seeded value lies.
  static constexpr int64_t kFirstHandle = 0x5eed'0000'0000;
  llvm::SetVector<mlir::Operation *> functions;
  /// What each async token, value or group stands for.
  struct Future {
    Races::Tasks tasks;
    Value value;
    int64_t members = 0;
  };
  std::vector<Future> futures;
  /// Of the innermost linalg op that is run one element at a time.
  Indices iteration;
  /// Of the vector.mask whose op is being run.
  const Array *mask = nullptr;
  int64_t multiplications = 0;
  /// Numbers the outermost `inAnyOrder`; 0 outside of one.
  uint32_t unorderedGroup = 0;
  /// Of the function that is running.
  Plan *plan = nullptr;
  const Element &byteElement;

private:
  struct UndefinedUse {
    FaultKind kind;
    std::string what;
    mlir::Operation *origin;
  };
  /// None for a reading of the clock, which is no fault.
  [[nodiscard]] std::optional<UndefinedUse> useOf(Taint taint, const std::string &verb) const;

  struct Origin {
    Undefinedness why;
    mlir::Operation *op;
  };

  void checkClock();
  void checkAccess(mlir::Operation *op, const Array &array, bool writes);
  Array track(mlir::Operation *op, Array array, Buffer::Home home);

  void release(mlir::Operation *op, Buffer &buffer);

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  int64_t untilClock_ = 0;
  int64_t retained_ = 0;
  uintptr_t stackTop_;
  uint64_t liveBytes_ = 0;
  uint32_t buffers_ = 0;
  std::vector<Origin> origins_;
  llvm::DenseMap<std::pair<mlir::Operation *, unsigned>, Taint> taints_;
  std::vector<std::shared_ptr<Buffer>> stack_;
  int64_t stackBytes_ = 0;
  uint32_t unorderedGroups_ = 0;
  Printed::Unordered unordered_;
  std::vector<std::shared_ptr<Buffer>> addressed_;
  std::shared_ptr<Buffer> realMemory_;
  std::vector<Array> handles_;
  /// Plans that are not running. A function that calls itself has one for each depth.
  llvm::DenseMap<mlir::Operation *, llvm::SmallVector<std::unique_ptr<Plan>, 1>> idle_;
};

} // namespace irscope::interpreter
