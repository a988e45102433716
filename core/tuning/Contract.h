#pragma once

#include "trace/Trace.h"

#include <map>
#include <set>

namespace irscope::tuning {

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

/// Adds the writes that a check saw, given as its side effects.
void addObserved(const std::vector<std::string> &sideEffects, Contract &contract);
/// What callers of `after` must know and those of `before` need not, as in "now overwrites argument
/// 3 of @f". `isBrief` makes one sentence of the overwritten arguments of a function.
std::vector<std::string> changesOf(const Contract &before, const Contract &after, bool isBrief);

} // namespace irscope::tuning
