#pragma once

#include "session/Evaluation.h"

namespace irscope::explain {

/// What keeps two programs from being compared.
struct Hindrance {
  enum class Kind : uint8_t {
    None,
    Unusable, ///< `detail` is the program's problem.
    Stopped,  ///< `detail` is the run's message.
    NoFunction,
    Signature, ///< `detail` is the new type.
    TakesPointers,
    Library, ///< `detail` is the new callee.
    ReadsAddress,
    WritesToClone, ///< `detail` is the op.
    LostResult,
    Unconfirmed,
    Hashed,
  };

  Kind kind = Kind::None;
  std::string function;
  std::string detail;
};
/// A sentence about "it", the later program.
std::string describe(const Hindrance &hindrance);

/// Why there is no IR to run, to follow the name of a step.
std::string problemOfText(bool parses, std::string_view error);
inline constexpr std::string_view kCrashingStep = "crashes MLIR or the interpreter";
inline constexpr std::string_view kHalfConverted = "is in the middle of a conversion";
/// The sentence for a program with a `problem`, or else with no function.
std::string whyNothingToRun(std::string_view program, std::string_view problem);

/// Why a function of the reference has no arguments on which it is well defined. `run` is the one
/// of `tried` that tells best; null if there was no time for any.
std::string whyUntried(std::string_view function, std::string_view reference, const RunResult *run,
                       bool faults, size_t tried);

// Progress, and notes on a run.
std::string activityOfReading(StepIndex step);
std::string activityOfRunning(std::string_view function, StepIndex step, bool isNative);
inline constexpr std::string_view kHashedRun =
    "Large contractions and convolutions wrote numbers made from a hash.";
std::string noteOnNativeRun(bool wasLowered);

} // namespace irscope::explain
