#pragma once

#include "analysis/stepping/Lowering.h"
#include "explain/Sentence.h"

namespace irscope::explain {

/// A small table that shows how one rewrite works.
struct Diagram {
  enum class Role : uint8_t { Plain, Heading, Arrival, Barrier, Danger };
  /// The last cell of a row takes the rest of its width.
  struct Row {
    std::vector<Sentence> cells;
    Role role = Role::Plain;
    uint32_t depth = 0;
  };

  std::string title;
  std::string note;
  std::vector<Row> rows;
};

/// Each dimension with its loop, its bound and the buffers that it indexes.
Diagram diagramOf(const analysis::Lowering &lowering);
/// The two types of the `to_buffer(to_tensor(x))` that `step` folded.
Diagram diagramOfMaterialization(const Trace &trace, StepIndex step);
/// The regions around the allocation, outermost first.
Diagram diagramOf(const Trace &trace, const HoistRow &hoist, bool isUnsafe);

} // namespace irscope::explain
