#pragma once

#include "trace/Recording.h"

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace irscope::session {

/// Turns steps into a session stream. Encoding and compression run on a thread of their own, and
/// no step waits longer than a moment to be written.
class Writer {
public:
  using Output = std::function<void(std::string_view bytes)>;

  Writer(Origin origin, Output output);
  ~Writer();
  Writer(const Writer &) = delete;
  Writer &operator=(const Writer &) = delete;

  /// Takes the rows of whole steps out of `batch`.
  void add(Batch &batch);
  /// Writes all that was added, then the outcome. Any thread may call it; the first call counts.
  void finish(const Outcome &outcome);

private:
  void run(const Origin &origin);
  void close();

  Output output_;
  std::mutex mutex_;
  std::condition_variable changed_;
  Batch open_;
  std::deque<Batch> full_;
  bool closed_ = false;
  std::once_flag finished_;
  std::thread thread_;
};

} // namespace irscope::session
