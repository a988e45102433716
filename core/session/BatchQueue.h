#pragma once

#include "trace/Batch.h"

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>

namespace irscope::session {

/// Passes batches from one thread to another, as bytes in a buffer of fixed size. The sender
/// neither allocates nor has its memory freed by the receiver, so the addresses that it gets from
/// the heap, on which the order of MLIR's work depends, do not vary with the receiver's timing.
class BatchQueue {
public:
  BatchQueue();

  /// Blocks while the buffer is full. Does nothing once it is closed.
  void send(const Batch &batch);
  /// Sends some bytes, in two parts, in their turn among the batches.
  void sendNote(std::string_view head, std::string_view body);
  void close();
  /// Ends the present wait of `receive`, or else the next.
  void hurry();

  struct Receiver {
    Batch &into; ///< Gets the rows of each batch, but not its weights.
    std::function<void()> onBatch;
    std::function<void(std::string_view)> onNote;
  };
  /// Waits for a while or until the buffer fills, then hands on all that has arrived whole. Returns
  /// false once it is closed and empty.
  bool receive(std::chrono::milliseconds patience, const Receiver &receiver);

private:
  void write(std::unique_lock<std::mutex> &lock, const void *data, size_t size);

  std::mutex mutex_;
  std::condition_variable changed_;
  std::string buffer_;
  bool closed_ = false;
  bool hurried_ = false;
  std::string received_; ///< The receiver's own.
};

} // namespace irscope::session
