#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace irscope {

/// Disjoint sets of the numbers below a size.
class Partition {
public:
  explicit Partition(size_t size) : parents_(size) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  size_t find(size_t item) {
    while (parents_[item] != item)
      item = parents_[item] = parents_[parents_[item]];
    return item;
  }
  /// The lowest item of a set stands for it.
  void join(size_t first, size_t second) {
    const auto [low, high] = std::minmax({find(first), find(second)});
    parents_[high] = low;
  }

private:
  std::vector<size_t> parents_;
};

} // namespace irscope
