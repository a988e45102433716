#pragma once

#include "session/Recording.h"
#include "trace/Snapshot.h"

namespace irscope::explain {

/// A lit test of the pass that made `step`: the step's function as that pass found it, what the
/// function refers to, and CHECK lines for the ops that the pass left. Null for a session without
/// a pipeline or without steps.
std::optional<std::string> litTestOf(const Recording &recording, StepIndex step);

/// The input with its pipeline, for `mlir-opt --run-reproducer`.
std::string reproducerOf(const Recording &recording);

/// The pass alone, nested as it ran in `ir`, and spelled as the user did where that is unambiguous.
std::string pipelineOf(const Recording &recording, const Snapshot &ir, const PassRow &pass);
/// One word of a RUN line or of a shell's command, whatever is in it.
std::string shellWord(std::string_view text, bool isForLit = true);
/// mlir-opt, or the tool that was run in its place.
std::string toolOf(const Origin &origin, bool isForLit = true);
/// What mlir-opt needs to run as irscope did, with a space before it.
std::string flagsOf(const Origin &origin, bool isForLit = true);

/// The same IR, written so that lit and FileCheck find no directive in its names and strings.
std::string withoutDirectives(std::string_view ir);

} // namespace irscope::explain
