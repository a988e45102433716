#include "explain/bufferization/Contract.h"

#include "explain/Sentence.h"
#include "support/Text.h"

namespace irscope::explain {
namespace {

std::string argumentsOf(std::string_view function, const std::vector<uint32_t> &numbers) {
  std::vector<Sentence::Piece> pieces;
  pieces.reserve(numbers.size());
  for (const uint32_t number : numbers)
    pieces.push_back({std::to_string(number)});
  return concat(numbers.size() == 1 ? "argument " : "arguments ", listed(pieces).text(), " of @",
                function);
}

} // namespace

std::string nowOverwrites(std::string_view function, const std::vector<uint32_t> &arguments) {
  return "now overwrites " + argumentsOf(function, arguments);
}

std::vector<std::string> describe(const std::vector<analysis::ContractChange> &changes,
                                  bool isBrief) {
  std::vector<std::string> phrases;
  for (const auto &[function, overwritten, contiguous, buffers, hasOtherLayout] : changes) {
    if (isBrief && !overwritten.empty())
      phrases.push_back(nowOverwrites(function, overwritten));
    else
      for (const uint32_t argument : overwritten)
        phrases.push_back(nowOverwrites(function, {argument}));
    if (!contiguous.empty())
      phrases.push_back("now requires the identity layout for " +
                        argumentsOf(function, contiguous));
    if (!buffers.empty())
      phrases.push_back(
          concat("now takes a buffer for ", argumentsOf(function, buffers), ", and not a tensor"));
    if (hasOtherLayout)
      phrases.push_back("now returns a buffer with another layout from @" + function);
  }
  return phrases;
}

} // namespace irscope::explain
