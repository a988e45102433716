#pragma once

#include "analysis/bufferization/Groups.h"

// Whether the usual change for a kind of root can be made, and keeps what the program computes.

namespace irscope::analysis {

inline constexpr std::string_view kOutParamsPass = "buffer-results-to-out-params";

enum class RemedyKind : uint8_t {
  None,
  FillNewTensor,     ///< In place of a constant whose elements are all equal.
  RemakeDestination, ///< `op` makes it from scalars alone, and so can be repeated for each user.
  AllowWriting,
  BufferizeFunctions,
  UseLoopArgument, ///< `other` is the argument that has the root's contents.
  ReadFirst,       ///< `op` reads, and depends on nothing that the write gives.
  ComputeInPlace,  ///< `op` starts from an empty tensor, and so may as well start from a slice.
  MergeViews,      ///< The copy is between two equal views.
  RunAnalysis,
  RequireContiguous,
  AcceptAnyLayout,
  Deallocate,
  AllocateInCaller, ///< The buffer that is copied to an out-parameter has a static size.
  FuseProducer,     ///< `op` makes the tensor outside the loop of a schedule that writes it.
};

struct Remedy {
  RemedyKind kind = RemedyKind::None;
  const Group::Member *member = nullptr; ///< The costliest that it applies to.
  OpId op{};
  ValueId other{};
  uint32_t copies = 0; ///< How many of the group's it applies to.
};

/// It has not been tried.
Remedy remedyFor(const Trace &trace, const Group &group);

} // namespace irscope::analysis
