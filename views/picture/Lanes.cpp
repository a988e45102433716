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

} // namespace irscope::views
