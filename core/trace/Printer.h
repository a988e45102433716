#pragma once

#include "trace/Snapshot.h"

namespace irscope {

struct PrintOptions {
  bool hasResources = true;
  /// If not, a weight is cut short, and the text is only for people.
  bool hasWholeWeights = true;
};

/// The IR as complete MLIR.
std::string printIr(const Snapshot &ir, PrintOptions options = {});

/// The given ops as the body of an implicit module.
std::string printOps(const Snapshot &ir, const std::vector<OpId> &ops, PrintOptions options = {});

} // namespace irscope
