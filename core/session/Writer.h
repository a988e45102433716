#pragma once

#include "session/BatchQueue.h"
#include "session/Recording.h"
#include "session/WeightFinder.h"

#include <atomic>
#include <thread>

namespace irscope::session {

/// Turns steps into a session stream. Encoding and compression run on a thread of their own, and
/// no step waits longer than a moment to be written.
class Writer {
public:
  using Output = std::function<void(std::string_view bytes)>;

  /// `origin` must outlive the writer.
  Writer(const Origin &origin, Output output);
  Writer(Origin &&origin, Output output) = delete;
  ~Writer();
  Writer(const Writer &) = delete;
  Writer &operator=(const Writer &) = delete;

  /// Takes the rows of at most one step.
  void add(const Batch &batch);
  /// Returns when all that was added has been written.
  void flush();
  /// Writes all that was added, then the outcome. Any thread may call it; the first call counts.
  /// Returns what it wrote, which is a limit if some steps could not have been read back.
  const Outcome &finish(const Outcome &outcome);

private:
  void run(const Origin &origin);
  void close();

  Output output_;
  WeightFinder finder_;
  BatchQueue queue_;
  std::string problem_;
  Outcome outcome_;
  std::once_flag finished_;
  std::atomic<uint32_t> flushesAsked_ = 0;
  std::atomic<uint32_t> flushesDone_ = 0;
  bool hasSteps_ = false;
  std::thread thread_;
};

} // namespace irscope::session
