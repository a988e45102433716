#include "views/picture/Player.h"

#include "client/Evaluate.h"

namespace irscope::views {
namespace {

constexpr auto kPlay = "play";
/// Stepping through a long pipeline makes a run at every step.
constexpr size_t kMostKept = 100;

} // namespace

Player::Player(Workspace &workspace) : workspace_(workspace) {
  workspace.onOpened(this, [this] {
    cancel();
    made_.clear();
  });
}

std::vector<PlayRequest> Player::missing(PlayRequest request, bool withInput) const {
  std::vector<PlayRequest> requests;
  const auto want = [&] {
    if (!findPlayback(workspace_.document()->playbacks, request) &&
        std::ranges::count(requests, request) == 0)
      requests.insert(requests.begin(), request);
  };
  want();
  request.whatIf = {};
  want();
  request.step = withInput ? 0 : request.step;
  want();
  return requests;
}

bool Player::has(const PlayRequest &request, bool withInput) const {
  return missing(request, withInput).empty();
}

void Player::play(const PlayRequest &request, bool withInput, const EvaluationRequest &limits,
                  const std::function<void(const Lanes &)> &done,
                  const client::Tasks::Failed &failed) {
  const std::shared_ptr<Document> document = workspace_.document();
  const auto finish = [this, document, request, withInput, done](const Playbacks &runs) {
    Playbacks &all = document->playbacks;
    for (const auto &run : runs)
      if (!findPlayback(all, run->request)) {
        all.push_back(run);
        made_.push_back(run);
      }
    const Lanes lanes = lanesOf(all, request, withInput);
    for (const auto &run : {lanes.input, lanes.main, lanes.whatIf})
      if (std::erase(made_, run))
        made_.push_back(run);
    for (; made_.size() > kMostKept; made_.erase(made_.begin()))
      std::erase(all, made_.front());
    done(lanes);
  };
  cancel();
  if (has(request, withInput)) {
    finish({});
    return;
  }
  tasks_.run(
      kPlay,
      [document, limits, worker = workspace_.worker,
       requests = missing(request, withInput)](const client::Task &task) {
        Playbacks runs;
        for (const PlayRequest &each : requests)
          runs.push_back(std::make_shared<Playback>(
              client::play(*document->bytes, each, limits, {.worker = worker, .stop = task.stop})));
        return runs;
      },
      finish, failed);
}

void Player::cancel() { tasks_.evict(kPlay); }

} // namespace irscope::views
