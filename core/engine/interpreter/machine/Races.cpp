#include "interpreter/machine/Races.h"

#include "interpreter/machine/Stop.h"

namespace irscope::interpreter {
namespace {

struct Mark {
  Races::Time writtenAt;
  Races::Time readAt;
  uint16_t writer;
  uint16_t reader;
};

} // namespace

Races::Time Races::advance() {
  if (now_ == UINT32_MAX)
    throw LimitReached("it has more than 4 billion parallel iterations");
  return ++now_;
}

bool Races::isShared(const Buffer &buffer) const {
  if (buffer.home == Buffer::Home::Value || (buffer.isReadOnly && !buffer.twin))
    return false;
  return taskDepth_ || !running_.empty() || buffer.bornAt < loops_.back().iteration;
}

std::optional<mlir::Operation *> Races::concurrency(Time time) const {
  for (const Loop &loop : loops_)
    if (time >= loop.start && time < loop.iteration)
      return loop.op;
  if (running_.empty())
    return std::nullopt;
  if (const auto next = running_.upper_bound(time);
      next != running_.begin() && time < std::prev(next)->second)
    return nullptr;
  return std::nullopt;
}

std::optional<Races::Conflict> Races::access(const Array &array, int64_t at, int64_t stride,
                                             size_t count, mlir::Operation *op, bool writes) {
  Buffer &buffer = *array.buffer;
  const unsigned grain = buffer.grain();
  if (!buffer.accessMarks.get())
    buffer.accessMarks.allocate((buffer.bytes() >> grain) * int64_t{sizeof(Mark)}, true);
  uint16_t &number = numbers_[op];
  if (!number && ops_.size() <= UINT16_MAX) {
    number = ops_.size();
    ops_.push_back(op);
  }
  // Neighbouring cells were mostly touched at the same time.
  struct Answer {
    Time time = 0;
    std::optional<mlir::Operation *> parallelOp;
  } written, read;
  const auto isConcurrent = [&](Answer &last, Time time) {
    if (time != last.time)
      last = {time, concurrency(time)};
    return last.parallelOp.has_value();
  };
  std::optional<Conflict> conflict;
  const unsigned pieces = array.element->bytes >> grain;
  for (; count > 0; --count, at += stride) {
    for (Mark &mark :
         llvm::MutableArrayRef(buffer.accessMarks.get<Mark>() + (at >> grain), pieces)) {
      const bool isRead = isConcurrent(read, mark.readAt);
      if (isConcurrent(written, mark.writtenAt))
        conflict = {ops_[mark.writer], true, *written.parallelOp};
      else if (writes && isRead)
        conflict = {ops_[mark.reader], false, *read.parallelOp};
      if (writes) {
        mark.writtenAt = now_;
        mark.writer = number;
      } else if (!isRead) {
        mark.readAt = now_;
        mark.reader = number;
      }
    }
  }
  return conflict;
}

void Races::enterLoop(mlir::Operation *op) {
  advance();
  loops_.push_back({op, now_, now_});
}

void Races::leaveLoop() {
  loops_.pop_back();
  advance();
}

Races::Tasks Races::runTask(llvm::function_ref<void()> body) {
  Tasks outside = running_;
  const Time start = advance();
  ++taskDepth_;
  body();
  --taskDepth_;
  Tasks over{{start, advance()}};
  for (const auto &task : outside)
    if (!running_.contains(task.first))
      over.insert(task);
  running_ = std::move(outside);
  running_.emplace(start, now_);
  return over;
}

void Races::await(const Tasks &tasks) {
  for (const auto &task : tasks)
    running_.erase(task.first);
}

} // namespace irscope::interpreter
