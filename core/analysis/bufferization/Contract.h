#pragma once

#include "session/Evaluation.h"
#include "trace/Trace.h"

#include <map>
#include <set>

namespace irscope::analysis {

/// What the compiled form of one function asks of its callers. Arguments go by their number.
struct Terms {
  /// The tensors of the input that it takes as buffers, and those of them that it may write to, or
  /// that must have the identity layout.
  std::set<uint32_t> buffers;
  std::set<uint32_t> overwritten;
  std::set<uint32_t> contiguous;
  /// The layouts of the buffers that it returns; empty for the identity.
  std::vector<std::string> resultLayouts;
};
/// By name, of the functions that are public or that nothing calls.
using Contract = std::map<std::string, Terms>;
Contract contractOf(const Trace &trace);

/// Adds the writes that a check saw.
void addObserved(const std::vector<OverwrittenArgument> &writes, Contract &contract);

/// What the callers of one function must now know. The lists are of arguments.
struct ContractChange {
  std::string function;
  std::vector<uint32_t> overwritten;
  std::vector<uint32_t> contiguous;
  std::vector<uint32_t> buffers;
  bool hasOtherResultLayout = false;
};

std::vector<ContractChange> changesOf(const Contract &before, const Contract &after);

} // namespace irscope::analysis
