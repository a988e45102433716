#include "views/picture/Lanes.h"

namespace irscope::views {

Lanes lanesOf(const Playbacks &playbacks, PlayRequest request, bool withInput) {
  Lanes lanes;
  if (request.whatIf != WhatIf())
    lanes.whatIf = findPlayback(playbacks, request);
  request.whatIf = {};
  lanes.main = findPlayback(playbacks, request);
  if (std::exchange(request.step, 0) > 0 && withInput)
    lanes.input = findPlayback(playbacks, request);
  return lanes;
}

std::vector<Lanes> picturesAt(const Playbacks &playbacks, StepIndex step) {
  std::vector<Lanes> pictures;
  for (const auto &run : playbacks)
    if (const Lanes lanes = lanesOf(playbacks, run->request, true);
        run->request.step == step && lanes.main)
      pictures.push_back(lanes);
  const std::vector<Lanes> all = pictures;
  std::erase_if(pictures, [&](const Lanes &plain) {
    return !plain.whatIf && std::ranges::count(all, plain.main, &Lanes::main) > 1;
  });
  return pictures;
}

} // namespace irscope::views
