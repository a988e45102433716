#include "views/picture/PictureExport.h"

#include "views/picture/Composer.h"

namespace irscope::views {

std::vector<PictureFrame> pictureFrames(const Trace &trace, const analysis::Buffers &buffers,
                                        const Lanes &lanes, int width, size_t most) {
  if (!lanes.main)
    return {};
  Composer composer(trace, buffers, lanes);
  // A page is as high as it needs to be, but should not need to be scrolled.
  constexpr double kScreenful = 560;
  composer.fit({static_cast<double>(width), kScreenful}, 1, 1);
  const std::vector<ExecutedOp> &moments = lanes.main->moments;
  const size_t count = std::max<size_t>(std::min(moments.size(), most), 1);
  std::vector<PictureFrame> frames;
  for (size_t index = 0; index < count; ++index) {
    const MomentIndex moment = index + 1 < count || moments.empty() ? index : moments.size() - 1;
    const std::vector<explain::Still> stills = composer.stillsAt(moment, true);
    frames.push_back({moment, moments.empty() ? OpId::None : moments[moment].op,
                      composer.sheetOf(stills).svg(composer.describe(stills))});
  }
  return frames;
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
