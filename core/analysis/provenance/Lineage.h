#pragma once

#include "trace/Snapshot.h"

namespace irscope::analysis {

/// The op that `op` was made from: the one it is a clone of, the one it replaced, or the one whose
/// rewrite made it. None for an op of the input, and where the recording does not say.
OpId predecessor(const Trace &trace, OpId op);
/// The op that carries on for an erased one, or None.
OpId successor(const Trace &trace, OpId op);
/// `op` and its predecessors, oldest first.
std::vector<OpId> lineage(const Trace &trace, OpId op);

/// What stands for an op or a value at the step of `ir`, forwards or backwards; None if nothing.
OpId follow(const Snapshot &ir, OpId op);
ValueId follow(const Snapshot &ir, ValueId value);

/// The step at which `value` came to be.
StepIndex bornAt(const Trace &trace, ValueId value);
/// The value that `value` took the place of when it was made, itself or as a tensor made of it.
ValueId replacedBy(const Trace &trace, ValueId value);

} // namespace irscope::analysis
