#include "session/BatchQueue.h"

#include <array>
#include <cstring>

namespace irscope::session {
namespace {

constexpr size_t kCapacity = 2 << 20;
constexpr size_t kWorthTaking = kCapacity / 16;

/// Comes before a batch's strings, each behind its length, and its tables.
struct Header {
  uint64_t size = 0;
  uint32_t strings = 0;
  bool isNote = false;
  std::array<uint32_t, kTableCount> rows{}; ///< Of each table.
};

template <class Value> Value take(const char *&at) {
  Value value;
  std::memcpy(&value, at, sizeof value);
  at += sizeof value;
  return value;
}

void append(const Header &header, const char *at, Batch &into) {
  for (uint32_t index = 0; index < header.strings; ++index) {
    const auto size = take<size_t>(at);
    at += into.strings.emplace_back(at, size).size();
  }
  const uint32_t *count = header.rows.data();
  forEachTable(
      [&]<class Row>(std::vector<Row> &rows) {
        for (uint32_t left = *count++; left > 0; --left)
          rows.push_back(take<Row>(at));
      },
      into);
}

} // namespace

BatchQueue::BatchQueue() { buffer_.reserve(kCapacity); }

void BatchQueue::write(std::unique_lock<std::mutex> &lock, const void *data, size_t size) {
  for (std::string_view rest(static_cast<const char *>(data), size); !rest.empty() && !closed_;) {
    const size_t piece = std::min(rest.size(), kCapacity - buffer_.size());
    const bool wakes = buffer_.size() < kWorthTaking && buffer_.size() + piece >= kWorthTaking;
    buffer_.append(rest.data(), piece);
    rest.remove_prefix(piece);
    if (wakes)
      changed_.notify_all();
    changed_.wait(lock, [this] { return closed_ || buffer_.size() < kCapacity; });
  }
}

void BatchQueue::send(const Batch &batch) {
  Header header{sizeof(Header), static_cast<uint32_t>(batch.strings.size())};
  for (const std::string &text : batch.strings)
    header.size += sizeof(size_t) + text.size();
  uint32_t *count = header.rows.data();
  forEachTable(
      [&](const auto &rows) {
        *count++ = rows.size();
        header.size += rows.size() * sizeof rows[0];
      },
      batch);

  std::unique_lock lock(mutex_);
  write(lock, &header, sizeof header);
  for (const std::string &text : batch.strings) {
    const size_t size = text.size();
    write(lock, &size, sizeof size);
    write(lock, text.data(), size);
  }
  forEachTable(
      [&](const auto &rows) {
        if (!rows.empty())
          write(lock, rows.data(), rows.size() * sizeof rows[0]);
      },
      batch);
}

void BatchQueue::sendNote(std::string_view head, std::string_view body) {
  const Header header{.size = sizeof(Header) + head.size() + body.size(), .isNote = true};
  std::unique_lock lock(mutex_);
  write(lock, &header, sizeof header);
  write(lock, head.data(), head.size());
  write(lock, body.data(), body.size());
}

void BatchQueue::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  changed_.notify_all();
}

void BatchQueue::hurry() {
  const std::scoped_lock lock(mutex_);
  hurried_ = true;
  changed_.notify_all();
}

bool BatchQueue::receive(std::chrono::milliseconds patience, const Receiver &receiver) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, patience,
                    [this] { return closed_ || hurried_ || buffer_.size() >= kWorthTaking; });
  hurried_ = false;
  const bool isOpen = !closed_;
  received_ += buffer_;
  buffer_.clear();
  changed_.notify_all();
  lock.unlock();

  size_t used = 0;
  while (received_.size() - used >= sizeof(Header)) {
    const char *at = received_.data() + used;
    const auto header = take<Header>(at);
    const uint64_t size = header.size;
    if (received_.size() - used < size) {
      received_.reserve(used + size + kCapacity);
      break;
    }
    if (header.isNote) {
      receiver.onNote({at, size - sizeof header});
    } else {
      append(header, at, receiver.into);
      receiver.onBatch();
    }
    used += size;
  }
  received_.erase(0, used);
  // The input comes as one batch, far larger than any later one.
  if (used > 2 * kCapacity)
    received_.shrink_to_fit();
  return isOpen;
}

} // namespace irscope::session
