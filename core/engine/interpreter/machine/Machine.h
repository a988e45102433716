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
  Machine(const Options &options, Outcome &outcome);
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

  /// Notes a fault. `what` goes on from the op's name.
  void report(FaultKind kind, mlir::Operation *op, const std::string &what,
              mlir::Operation *other = nullptr);
  /// The same for a fault that ends the run.
  [[noreturn]] void fail(FaultKind kind, mlir::Operation *op, const std::string &what,
                         mlir::Operation *other = nullptr);

  Scalar undefined(Undefinedness why, mlir::Operation *origin);
  /// Notes that `op` lets an undefined value out, as in "returns".
  void reportUndefined(Taint taint, mlir::Operation *op, const std::string &verb);
  /// For an op whose course or address depends on an undefined value.
  [[noreturn]] void failOnUndefined(Taint taint, mlir::Operation *op);

  /// A memref whose cells are unwritten.
  Array allocate(mlir::Operation *op, mlir::MemRefType type, Indices sizes, Buffer::Home home);
  /// Makes a buffer one that memrefs point to.
  void adopt(const Array &array, mlir::Operation *op, Buffer::Home home);
  void free(mlir::Operation *op, const Array &array);
  /// Runs `body`, and frees what it put on the stack.
  void inStackScope(mlir::Operation *op, llvm::function_ref<void()> body);

  void requireLive(mlir::Operation *op, const Array &array, bool writes) {
    if (array.buffer->isFreed || (writes && array.buffer->isReadOnly))
      failOnAccess(op, array, writes);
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
  mlir::SymbolTableCollection symbols;
  Races races;
  llvm::DenseMap<mlir::Operation *, Array> globals;
  llvm::StringMap<uint64_t> callsOf;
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

private:
  struct Origin {
    Undefinedness why;
    mlir::Operation *op;
  };

  void checkClock();
  [[noreturn]] void failOnAccess(mlir::Operation *op, const Array &array, bool writes);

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
  std::vector<Array> handles_;
  /// Plans that are not running. A function that calls itself has one for each depth.
  llvm::DenseMap<mlir::Operation *, llvm::SmallVector<std::unique_ptr<Plan>, 1>> idle_;
};

} // namespace irscope::interpreter
