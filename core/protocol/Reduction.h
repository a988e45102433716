#pragma once

#include "session/Recording.h"

// What a reduction starts from, and what counts as going wrong in the same way.

namespace irscope {

/// From the module inwards: the number of a region, of a block in it, and of an op in that.
using OpPath = std::vector<uint32_t>;

struct TestCase {
  std::string input;
  std::string pipeline;
  /// Where the recording says that the trouble is.
  std::vector<OpPath> suspects;
};

/// How a run goes wrong. A reduced case has to go wrong in the same way.
struct Symptom {
  enum class Kind : uint8_t { None, Error, Crash, WrongResult, Cycle };

  Kind kind = Kind::None;
  std::string pass;
  /// Of an error, the op that it is about. Of a wrong result, the guilty step, if it has a name.
  std::string name;
  /// MLIR's diagnostic, if it gave one, or the kind of fault that comes with a wrong result.
  std::string message;
};

/// How to run a program whose result is wrong.
struct EntryCall {
  std::string function;
  std::vector<std::string> arguments;
  uint64_t seed = 0;
  /// The program as it was given leaves some of its outputs undefined.
  bool hasUndefinedOutputs = false;
};

EvaluationRequest requestFor(const EntryCall &call);
/// The kind of the fault that came with a wrong result, as JSON spells it; empty if there is none.
std::string faultKindOf(const CheckResult &check);
/// Whether the rewrite that was guilty of a wrong result still happens.
bool hasGuiltyStep(const Trace &trace, const Symptom &symptom);
/// Whether a program that is well defined gives the wrong result of the symptom.
bool shows(const CheckResult &check, const Symptom &symptom, const EntryCall &call);
/// Whether a run ended in the symptom's error, crash or cycle.
bool shows(const Outcome &outcome, const Symptom &symptom);

} // namespace irscope
