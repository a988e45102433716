#include "session/Playback.h"

#include <algorithm>
#include <cmath>

namespace irscope {
namespace {

struct Dimension {
  int64_t stride;
  int64_t size;
};

/// Whether steps along `dimensions`, whose strides fall, can go exactly `distance`.
bool reaches(std::span<const Dimension> dimensions, int64_t distance, int &patience) {
  if (dimensions.empty() || distance < 0)
    return distance == 0;
  const auto [stride, size] = dimensions.front();
  int64_t rest = 0;
  for (const Dimension &inner : dimensions.subspan(1))
    rest += inner.stride * (inner.size - 1);
  // Only a view that overlaps itself leaves more than one index to try.
  for (int64_t index = std::min(distance / stride, size - 1);
       index >= 0 && distance - index * stride <= rest && --patience > 0; --index)
    if (reaches(dimensions.subspan(1), distance - index * stride, patience))
      return true;
  return false;
}

} // namespace

int64_t CellRange::count() const {
  int64_t product = 1;
  for (const int64_t size : sizes)
    if (__builtin_mul_overflow(product, size, &product))
      product = INT64_MAX;
  return product;
}

int64_t CellRange::cellAt(int64_t position) const {
  int64_t cell = offset;
  for (size_t dim = sizes.size(); dim-- > 0; position /= sizes[dim])
    cell += position % sizes[dim] * strides[dim];
  return cell;
}

bool CellRange::contains(int64_t cell) const {
  std::vector<Dimension> dimensions;
  int64_t lowest = offset;
  for (size_t dim = 0; dim < sizes.size(); ++dim) {
    if (sizes[dim] == 0)
      return false;
    lowest += std::min<int64_t>(strides[dim], 0) * (sizes[dim] - 1);
    if (strides[dim] != 0 && sizes[dim] > 1)
      dimensions.push_back({std::abs(strides[dim]), sizes[dim]});
  }
  std::ranges::sort(dimensions, std::greater(), &Dimension::stride);
  int patience = 256;
  return reaches(dimensions, cell - lowest, patience);
}

bool CellRange::isAllOf(int64_t cells) const {
  if (offset != 0 || count() != cells)
    return false;
  int64_t expected = 1;
  for (size_t dim = sizes.size(); cells > 0 && dim-- > 0; expected *= sizes[dim])
    if (sizes[dim] != 1 && strides[dim] != expected)
      return false;
  return true;
}

bool CellRange::isModest() const {
  if (sizes.size() != strides.size() || sizes.size() > kMostPlayedRank)
    return false;
  const auto fits = [](double number) { return std::abs(number) <= kMostPlayedCells; };
  double product = 1;
  for (size_t dim = 0; dim < sizes.size(); ++dim) {
    const auto size = static_cast<double>(std::max<int64_t>(sizes[dim], 1));
    product *= size;
    if (sizes[dim] < 0 || !fits(size * static_cast<double>(strides[dim])))
      return false;
  }
  return fits(product) && fits(static_cast<double>(offset));
}

std::span<const MemoryAccess> Playback::accessesAt(MomentIndex moment) const {
  return std::ranges::equal_range(accesses, moment, {}, &MemoryAccess::moment);
}

std::shared_ptr<const Playback> findPlayback(const Playbacks &playbacks,
                                             const PlayRequest &request) {
  const auto found =
      std::ranges::find_if(playbacks, [&](const auto &each) { return each->request == request; });
  return found == playbacks.end() ? nullptr : *found;
}

} // namespace irscope
