#pragma once

#include "analysis/bufferization/Materializations.h"
#include "explain/Sentence.h"

namespace irscope::explain {

Sentence sentenceFor(const Trace &trace, const analysis::Materialization &fold);
/// For a `to_buffer` or `to_tensor` that has no partner to fold with.
Sentence explainLeftover(const Snapshot &ir, OpId op);

/// "the layout (identity against strided<[?], offset: ?>)".
Sentence differenceOf(const Trace &trace, TypeId first, TypeId second);

} // namespace irscope::explain
