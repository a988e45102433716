#pragma once

#include "record/mirror/Tables.h"

namespace irscope::record {

/// What an op does, so that nothing above the recorder needs MLIR. Its rows have no form yet.
/// Ops that read alike share one, so it may depend only on what `Forms` puts into its key.
struct Meaning {
  FormRow form;
  llvm::SmallVector<ResultRow, 2> results;
  llvm::SmallVector<FlowRow, 2> flows;
  llvm::SmallVector<EffectRow, 4> effects;
  llvm::SmallVector<OperandRoleRow, 2> roles;
  llvm::SmallVector<BoundRow, 3> bounds;

  void set(FormFlag flag, bool holds = true) { form.flags |= holds ? raw(flag) : 0; }
  void add(FlowKind kind, uint32_t operand, uint32_t target, uint32_t region = 0) {
    flows.push_back({FormId::None, kind, operand, target, region});
  }
  void add(Effect effect, Affected affected, uint32_t number) {
    effects.push_back({FormId::None, effect, affected, number});
  }
  void add(OperandRole role, uint32_t operand) { roles.push_back({FormId::None, role, operand}); }
};

/// Asks the op's traits and, if it `verifies`, its interfaces and then the table of gaps.
Meaning meaningOf(mlir::Operation *op, bool verifies, Tables &tables);

bool isLoop(mlir::Operation *op);

} // namespace irscope::record
