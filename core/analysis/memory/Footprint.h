#pragma once

#include "analysis/memory/Sizes.h"

namespace irscope::analysis {

/// Static bytes, and the sizes that are known only at run time.
struct Footprint {
  struct Term {
    enum class Kind : uint8_t {
      Size,
      Callee,    ///< All the run-time sizes of `function`.
      Recursion, ///< `bytes` for each level to which `function` recurses.
      TooDeep,   ///< Calls that were not followed.
    };

    Quantity bytes;
    Kind kind = Kind::Size;
    std::string function;
  };

  uint64_t known = 0;
  std::vector<Term> unknown;

  void add(const Quantity &bytes);
  [[nodiscard]] std::optional<uint64_t> exact() const {
    return unknown.empty() ? std::optional(known) : std::nullopt;
  }
  /// The bytes if every run-time factor were 1,000. It is for comparing, never for showing.
  [[nodiscard]] uint64_t nominal() const;
};

} // namespace irscope::analysis
