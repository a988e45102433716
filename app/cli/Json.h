#pragma once

#include "explain/memory/Memory.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace irscope::cli {

using Json = nlohmann::ordered_json;

/// Names in MLIR are bytes, which need not be UTF-8.
inline std::string dumped(const Json &json, int indent = 2) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}
inline void printJson(const Json &json) { std::cout << dumped(json) << '\n'; }

template <class Value> Json orNull(const std::optional<Value> &value) {
  return value ? Json(*value) : Json();
}

inline Json jsonOf(const analysis::Totals &totals) {
  if (!totals.areKnown)
    return {};
  return {{"copies", totals.copies},
          {"allocations", totals.allocations},
          {"peak_bytes", orNull(totals.peak.exact())},
          {"peak", explain::textOf(totals.peak)},
          {"least_peak_bytes", orNull(totals.leastPeak.exact())}};
}

} // namespace irscope::cli
