#pragma once

#include "interpreter/machine/Kernel.h"

namespace irscope::interpreter {

Action prepareInert(PreparedOp &prepared);
/// For an op whose one result is always the same.
Action prepareConstant(PreparedOp &prepared, Value value);

/// The meaning of each op. Every file in `dialects` adds its own.
class Ops {
public:
  using Prepare = std::function<Action(PreparedOp &)>;
  using MakeKernel = std::function<Compute(const Signature &)>;

  static const Ops &all();

  /// Throws CannotRun.
  Action prepare(PreparedOp &prepared) const;
  [[nodiscard]] bool knows(mlir::Operation *op) const;
  /// If the op works on each element by itself. Throws CannotRun for its types.
  [[nodiscard]] std::optional<Kernel> kernelOf(mlir::Operation *op) const;
  /// The kernel of the op of that name, on other types.
  [[nodiscard]] Kernel kernelOf(llvm::StringRef name, Signature types) const;
  /// The op whose kernel `name` has, as "math.exp" for "llvm.intr.exp"; empty if it has none.
  [[nodiscard]] llvm::StringRef originalOf(llvm::StringRef name) const {
    const auto found = kernels_.find(name);
    return found == kernels_.end() ? llvm::StringRef() : found->second.original;
  }
  /// The kernel for an op with two operands and a result of one type.
  [[nodiscard]] Kernel binary(llvm::StringRef name, const Element &element) const {
    return kernelOf(name, {nullptr, {&element, &element}, {&element}});
  }

  /// `run(prepared, op)` is called each time the op is run.
  template <class... Op, class Run> void add(Run run) {
    (addPrepared(Op::getOperationName(),
                 [run](PreparedOp &) -> Action {
                   return [run](PreparedOp &prepared) { run(prepared, Op(prepared.op)); };
                 }),
     ...);
  }
  /// `prepare(prepared, op)` is called once, and returns the Action.
  template <class... Op, class Make> void addPrepared(Make prepare) {
    (addPrepared(
         Op::getOperationName(),
         [prepare](PreparedOp &prepared) -> Action { return prepare(prepared, Op(prepared.op)); }),
     ...);
  }
  void addPrepared(llvm::StringRef name, Prepare prepare) { actions_[name] = std::move(prepare); }
  /// For ops that have no effect here, and terminators that their parent reads.
  template <class... Op> void addInert() {
    (addPrepared(Op::getOperationName(), prepareInert), ...);
  }
  /// For all ops that `matches`, as those with an interface.
  void addFamily(bool (*matches)(mlir::Operation *), Prepare prepare) {
    families_.emplace_back(matches, std::move(prepare));
  }
  void addKernel(llvm::StringRef name, MakeKernel make) {
    kernels_[name] = {name.str(), std::move(make)};
  }
  /// Gives `name` the kernel that `other` already has.
  void addAlias(llvm::StringRef name, llvm::StringRef other) {
    kernels_[name] = NamedKernel(kernels_.at(other));
  }

private:
  struct NamedKernel {
    std::string original;
    MakeKernel make;
  };

  [[nodiscard]] const Prepare *find(mlir::Operation *op) const;

  llvm::StringMap<Prepare> actions_;
  llvm::StringMap<NamedKernel> kernels_;
  std::vector<std::pair<bool (*)(mlir::Operation *), Prepare>> families_;
};

#define DIALECT(Name) void add##Name(Ops &ops);
#include "interpreter/dialects/Dialects.def"

} // namespace irscope::interpreter
