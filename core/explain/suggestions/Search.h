#pragma once

#include "session/Evaluation.h"

namespace irscope::explain {

/// "Run 3: fuse elementwise ops". With no `change`, it is the pipeline as it is.
std::string searchRun(size_t number, std::string_view change);
std::string searchCheck(size_t number, size_t count);

/// Why no edit was tried.
inline constexpr std::string_view kBytecodeHasNoText =
    "The input is bytecode, which has no text to edit. For edits, record what `irscope show "
    "SESSION --step 0` prints.";
/// `edits` are those that fit the input. Empty if there are none.
std::string editsNotTried(const std::vector<std::string> &edits);
/// For changes that help, but need a schedule file that was not asked for. Empty for none.
std::string schedulesNotListed(const std::vector<std::string> &changes);
std::string repairsNotTried(std::string_view error);

/// What a check of a suggestion says besides its verdict.
std::string withLastPassUnchecked(std::string_view explanation);
std::string withPassesUncheckedAfter(std::string_view pass, std::string_view explanation);
std::string asUnconfirmedEdit(std::string_view explanation);
CheckResult skippedCheck(bool wasStopped);
/// For a check that the worker refused.
CheckResult refusedCheck(std::string_view error);
/// A verdict's condition, as a phrase like "now overwrites argument 3".
std::string asSideEffect(std::string_view condition);

} // namespace irscope::explain
