#pragma once

#include "trace/Rows.h"

#include <string>

namespace irscope {

/// Names one step so that another run can find it. MLIR's order of work depends on addresses, so
/// the number of the step would not do.
struct RewriteSite {
  std::string pass;
  uint32_t passNumber = 0; ///< Among the pipeline's passes of that name, from 0.
  StepKind kind{};
  std::string name; ///< Of the step.
  /// The op that the step is about, or else the one that its pass runs on.
  std::string opName;
  uint32_t line = 0;
  uint32_t column = 0;
  uint32_t opNumber = 0; ///< Among all ops that were made with this line and column, from 0.
  uint32_t operand = 0;  ///< Of a decision.
  uint32_t earlier = 0;  ///< How many such steps that pass had taken on the op before.

  bool operator==(const RewriteSite &) const = default;
};

/// Something that a run is made to do otherwise than MLIR would.
struct Override {
  /// Sessions hold these by number. A skipped site of the kind `Pass` is a whole pass.
  enum class Kind : uint8_t { Skip, SkipEverywhere, InPlace, OutOfPlace };

  Kind kind{};
  RewriteSite site;

  [[nodiscard]] bool flips() const { return kind >= Kind::InPlace; }
  bool operator==(const Override &) const = default;
};

} // namespace irscope
