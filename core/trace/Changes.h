#pragma once

#include "trace/Trace.h"

#include <optional>

namespace irscope {

/// The ops that differ between two steps, each in order of id. An op that came and went between
/// them is in no list; one that was modified and moved is in both.
struct Changes {
  std::vector<OpId> inserted;
  std::vector<OpId> erased;
  std::vector<OpId> modified;
  std::vector<OpId> moved;

  [[nodiscard]] std::vector<OpId> all() const;
  [[nodiscard]] size_t size() const {
    return inserted.size() + erased.size() + modified.size() + moved.size();
  }
};

/// What leads from step `from` to the later step `to`.
Changes changesBetween(const Trace &trace, StepIndex from, StepIndex to);
Changes changesOf(const Trace &trace, StepIndex step);

/// The spelling of the command line's JSON.
std::string_view nameOf(StepKind kind);
std::optional<StepKind> stepKindNamed(std::string_view name);

/// Without its `@`; empty for a step outside functions.
std::string_view functionName(const Trace &trace, StepIndex step);
std::string_view passName(const Trace &trace, StepIndex step);

} // namespace irscope
