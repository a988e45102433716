#include "session/Writer.h"

#include "session/Batches.h"
#include "session/Codec.h"

#include <utility>

namespace irscope::session {
namespace {

constexpr auto kLongestWait = std::chrono::milliseconds(100);

} // namespace

Writer::Writer(const Origin &origin, Output output)
    : output_(std::move(output)), thread_([this, &origin] { run(origin); }) {}

Writer::~Writer() { close(); }

void Writer::finish(const Outcome &outcome) {
  std::call_once(finished_, [&] {
    close();
    output_(encode(outcome));
  });
}

void Writer::flush() {
  const uint32_t asked = ++flushesAsked_;
  handover_.hurry();
  for (uint32_t done = flushesDone_; done < asked; done = flushesDone_)
    flushesDone_.wait(done);
}

void Writer::close() {
  handover_.close();
  if (thread_.joinable())
    thread_.join();
}

void Writer::run(const Origin &origin) {
  using Clock = std::chrono::steady_clock;
  output_(fileHeader() + encode(origin));
  Batch open;
  BatchEncoder encoder;
  Clock::time_point written = Clock::now();
  const auto write = [&] {
    if (!open.empty())
      output_(encoder.encode(std::exchange(open, {})));
    written = Clock::now();
  };
  const auto writeIfFull = [&] {
    if (open.steps.size() >= kMaxStepsPerChunk)
      write();
  };
  for (bool isOpen = true; isOpen;) {
    const uint32_t asked = flushesAsked_;
    const bool flushes = asked != flushesDone_;
    isOpen =
        handover_.receive(flushes ? std::chrono::milliseconds() : kLongestWait, open, writeIfFull);
    if (flushes || !isOpen || Clock::now() - written >= kLongestWait)
      write();
    flushesDone_ = isOpen ? asked : UINT32_MAX;
    flushesDone_.notify_all();
  }
}

} // namespace irscope::session
