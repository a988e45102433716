#include "explain/verdicts/Undecided.h"

#include "explain/verdicts/Steps.h"
#include "explain/verdicts/Verdicts.h"
#include "support/Text.h"

namespace irscope::explain {

std::string describe(const Hindrance &hindrance) {
  const auto &[kind, function, detail] = hindrance;
  using enum Hindrance::Kind;
  switch (kind) {
  case None:
  case Stopped:
    break;
  case Unusable:
    return concat("It ", detail, '.');
  case NoFunction:
    return concat("It has no function @", function, '.');
  case Signature:
    return concat("The signature of @", function, " became ", detail,
                  ", which irscope cannot match with the one it had.");
  case TakesPointers:
    return concat('@', function,
                  " takes pointers, and no earlier signature says what they point to.");
  case Library:
    return concat(
        '@', function, " now calls @", detail,
        ", which has no body here. irscope knows only libm and MLIR's own runtime libraries.");
  case ReadsAddress:
    return concat('@', function,
                  " gives other values, but it takes the address of a buffer, on which no two runs "
                  "need agree.");
  case WritesToClone:
    return concat('@', function, " gives other values, but the input is at fault: ", detail,
                  " writes to a buffer or to its clone, which bufferization.clone forbids.");
  case LostResult:
    return concat('@', function, " lost a result, and no argument holds it.");
  case Unconfirmed:
    return concat('@', function,
                  " gives other values as native code, but that was made by MLIR's stock lowering, "
                  "and the interpreter could not confirm it in time (--timeout).");
  case Hashed:
    return concat('@', function,
                  " is too large to compute in full, and its contractions and convolutions did not "
                  "stay whole.");
  }
  return detail;
}

std::string problemOfText(bool parses, std::string_view error) {
  return concat(parses ? "does not verify: " : "does not parse: ", error);
}

std::string whyNothingToRun(std::string_view program, std::string_view problem) {
  return capitalized(
      concat(program, ' ', problem.empty() ? "has no function to run" : problem, '.'));
}

std::string whyUntried(std::string_view function, std::string_view reference, const RunResult *run,
                       bool faults, size_t tried) {
  if (!run)
    return concat("The time limit was reached before @", function, " was run (--timeout).");
  if (!faults)
    return concat('@', function, " of ", reference, " cannot be run. ", run->message);
  return concat(capitalized(std::string(reference)), " itself faults in @", function,
                tried > 1 ? concat(", on all ", tried, " sets of arguments that were tried") : "",
                ", so no pass is to blame. ", run->message, describeArguments(*run),
                tried > 1 ? " `irscope check --arg` takes others." : "");
}

std::string activityOfReading(StepIndex step) { return "Reading " + nameOfStep(step); }

std::string activityOfRunning(std::string_view function, StepIndex step, bool isNative) {
  return concat("Running @", function, " of ", nameOfStep(step), isNative ? " as native code" : "");
}

std::string noteOnNativeRun(bool wasLowered) {
  return concat("It ran as native code", wasLowered ? ", after MLIR's stock lowering" : "",
                ", which finds no faults.");
}

} // namespace irscope::explain
