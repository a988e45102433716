#include "session/Writer.h"

#include "session/Codec.h"

#include <utility>

namespace irscope::session {
namespace {

constexpr auto kLongestWait = std::chrono::milliseconds(100);
constexpr size_t kMaxQueuedChunks = 16;

} // namespace

Writer::Writer(Origin origin, Output output)
    : output_(std::move(output)), thread_([this, origin = std::move(origin)] { run(origin); }) {}

Writer::~Writer() { close(); }

void Writer::add(Batch &batch) {
  std::unique_lock lock(mutex_);
  if (closed_) {
    batch = {};
    return;
  }
  open_.take(batch);
  if (open_.steps.size() < kMaxStepsPerChunk)
    return;
  full_.push_back(std::exchange(open_, {}));
  changed_.notify_all();
  changed_.wait(lock, [this] { return closed_ || full_.size() < kMaxQueuedChunks; });
}

void Writer::finish(const Outcome &outcome) {
  std::call_once(finished_, [&] {
    close();
    output_(encode(outcome));
  });
}

void Writer::close() {
  {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
  }
  changed_.notify_all();
  if (thread_.joinable())
    thread_.join();
}

void Writer::run(const Origin &origin) {
  output_(fileHeader() + encode(origin));
  for (uint32_t sequence = 0;;) {
    Batch batch;
    {
      std::unique_lock lock(mutex_);
      changed_.wait_for(lock, kLongestWait, [this] { return closed_ || !full_.empty(); });
      if (!full_.empty()) {
        batch = std::move(full_.front());
        full_.pop_front();
        changed_.notify_all();
      } else if (!open_.empty()) {
        batch = std::exchange(open_, {});
      } else if (closed_) {
        return;
      } else {
        continue;
      }
    }
    output_(encode(batch, sequence++));
  }
}

} // namespace irscope::session
