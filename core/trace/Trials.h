#pragma once

#include "trace/Recording.h"

// What irscope-reduce is asked and what it answers, as plain data. No session holds any of it.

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
  enum class Kind : uint8_t { None, Error, Crash, WrongResult };

  Kind kind = Kind::None;
  std::string pass;
  /// Of an error, the op that it is about. Of a wrong result, the guilty step, if it has a name.
  std::string name;
  /// The error, or the kind of fault that comes with a wrong result.
  std::string message;
};

/// How to run a program whose result is wrong.
struct Entrance {
  std::string function;
  std::vector<std::string> arguments;
  uint64_t seed = 0;
  /// The program as it was given leaves some of its outputs undefined.
  bool hasOpenOutputs = false;
};

struct TrialOrder {
  enum class Task : uint8_t { Reduce, Repair, FindInvalidStep };

  Task task = Task::Reduce;
  /// Its plugins, and whether it allows unregistered dialects.
  Origin origin;
  /// The first that shows the symptom is reduced. A repair has one.
  std::vector<TestCase> cases;
  Symptom symptom;
  Entrance entrance;
  std::string session; ///< For FindInvalidStep.
  uint32_t memoryMegabytes = 0;
};

/// A pipeline that was run, and works.
struct Repair {
  std::string pipeline;
  std::string change; ///< As in "run lower-affine before one-shot-bufferize, to remove affine.for".
};

/// Sent whenever there is news. The worker may be killed at any time after it.
struct TrialReport {
  std::string activity;
  uint32_t trials = 0;
  /// With a pipeline, a case that is smaller than all before it, and its number of ops.
  TestCase reduced;
  uint32_t ops = 0;
  std::vector<Repair> repairs;
  /// Why no pass repairs the pipeline.
  std::string obstacle;
  StepIndex invalidFrom = 0;
};

} // namespace irscope
