#pragma once

#include "session/Evaluation.h"

namespace irscope::explain {

/// Something that a caller can see of a run.
struct Output {
  enum class Kind : uint8_t {
    Result,
    ResultInArgument,
    Argument,
    ReadOnlyArgument,
    Global,
    Call,
    CallArgument,
    PrintedLine,
    Operand,
    Ending
  };
  /// What of it differs.
  enum class Part : uint8_t { Value, Shape, Size };

  Kind kind = Kind::Result;
  size_t index = 0;
  /// The argument that holds a result, the call that has an argument, or the number on a line.
  size_t within = 0;
  std::string name; ///< Of a global, a callee or an op.
  Part part = Part::Value;
  std::vector<int64_t> element;
};

/// "element [1, 0] of result 0"
std::string nameOf(const Output &output);
/// A number, or "undefined".
std::string valueText(const Number &number);
/// A printed line in quotes, or "missing".
std::string lineText(const std::optional<std::string> &line);
/// "@send", or "none".
std::string calleeText(std::string_view callee);
std::string endingText(bool isAborted);

} // namespace irscope::explain
