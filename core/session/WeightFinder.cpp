#include "session/WeightFinder.h"

#include "support/Hex.h"

#include <array>

namespace irscope::session {
namespace {

constexpr size_t kSampleBytes = 32;
constexpr size_t kSampleDistance = 2048;
/// Any stretch of this length holds a whole sample.
constexpr size_t kStretch = kSampleDistance + kSampleBytes;
/// Data that repeats has samples that lead astray.
constexpr unsigned kMostMisses = 4;

} // namespace

std::optional<Extent> WeightFinder::find(std::string_view weight) {
  if (samples_.empty()) {
    samples_.reserve(input_.size() / kSampleDistance);
    for (size_t at = 0; at + kSampleBytes <= input_.size(); at += kSampleDistance)
      samples_.try_emplace(input_.substr(at, kSampleBytes), at);
  }
  for (const size_t from : {size_t{0}, weight.size() / 3, weight.size() / 3 * 2})
    for (const char ten : {'\0', 'A', 'a'})
      if (const std::optional<Extent> extent = find(weight, from, ten))
        return extent;
  return std::nullopt;
}

std::optional<Extent> WeightFinder::find(std::string_view weight, size_t from, char ten) {
  const size_t scale = ten ? 2 : 1;
  std::string stretch;
  if (ten)
    appendHex(stretch, weight.substr(from, kStretch / 2), ten);
  else
    stretch = weight.substr(from, kStretch);
  unsigned misses = 0;
  for (size_t at = 0; at + kSampleBytes <= stretch.size() && misses < kMostMisses; ++at) {
    const auto sample = samples_.find(std::string_view(stretch).substr(at, kSampleBytes));
    if (sample == samples_.end() || sample->second < scale * from + at)
      continue;
    const Extent extent{sample->second - scale * from - at, scale * weight.size(), ten != '\0'};
    if (holds(extent, weight))
      return extent;
    ++misses;
  }
  return std::nullopt;
}

bool WeightFinder::holds(const Extent &extent, std::string_view weight) const {
  const std::string_view there = input_.substr(extent.offset, extent.size);
  if (!extent.isHex || there.size() != extent.size)
    return !extent.isHex && there == weight;
  std::array<char, 4096> digits{};
  for (size_t at = 0; at < there.size(); at += digits.size()) {
    const std::string_view part = there.substr(at, digits.size());
    writeHex(weight.substr(at / 2, part.size() / 2), digits.data());
    uint8_t differences = 0;
    for (size_t index = 0; index < part.size(); ++index)
      differences |= digits[index] ^ upperDigit(part[index]);
    if (differences)
      return false;
  }
  return true;
}

} // namespace irscope::session
