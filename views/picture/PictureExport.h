#pragma once

#include "analysis/bufferization/Buffers.h"
#include "views/picture/Lanes.h"

#include <QString>

namespace irscope::views {

struct PictureFrame {
  MomentIndex moment = 0;
  OpId op{}; ///< The op that was just run.
  /// One <svg> element in the theme that is in use. It has all captions and a text for screen
  /// readers, and refers to nothing outside.
  QString svg;
};

/// One for each moment. Of more than `most` moments, the first ones and the last.
std::vector<PictureFrame> pictureFrames(const Trace &trace, const analysis::Buffers &buffers,
                                        const Lanes &lanes, int width = 720, size_t most = 200);

/// The pictures that a session's playbacks make for `step`: one for each run as compiled, or for
/// each of its what-ifs, with the input's run on the same arguments if there is one.
std::vector<Lanes> picturesAt(const Playbacks &playbacks, StepIndex step);

} // namespace irscope::views
