#include "session/Writer.h"

#include "session/Batches.h"
#include "session/Codec.h"
#include "support/Text.h"

#include <cstring>
#include <utility>

namespace irscope::session {
namespace {

constexpr auto kLongestWait = std::chrono::milliseconds(100);

/// What the writer's thread has made of the session so far.
class Stream {
public:
  Stream(const Origin &origin, const Writer::Output &output) : output_(output) {
    output_(fileHeader() + encode(origin));
    if (origin.input.get().size() >= kLongInput)
      store_.append(origin.input, output_);
  }

  /// The note is a StoredWeight, and then its bytes unless they are in the input.
  void addWeight(std::string_view note) {
    StoredWeight &weight = weights_.emplace_back();
    std::memcpy(&weight, note.data(), sizeof weight);
    const std::string_view bytes = note.substr(sizeof weight);
    if (bytes.empty())
      return;
    const auto [known, isNew] =
        stored_.try_emplace({bytes.size(), std::hash<std::string_view>()(bytes)});
    if (isNew)
      known->second = store_.append(bytes, output_);
    weight.extent = known->second;
  }

  void write() {
    if (!weights_.empty())
      output_(encode(std::exchange(weights_, {})));
    const Batch batch = std::exchange(open, {});
    if (batch.empty() || !problem.empty())
      return;
    try {
      validator_.admit(batch);
      output_(encoder_.encode(batch));
    } catch (const std::runtime_error &error) {
      problem = concat("a session cannot hold the next step: ", error.what());
    }
  }

  void finish() {
    if (problem.empty())
      output_(encode(encoder_.index()));
  }

  Batch open;
  /// Why the steps from some point on were left out: a reader would have refused them.
  std::string problem;

private:
  const Writer::Output &output_;
  Validator validator_;
  BatchEncoder encoder_;
  BlobStoreWriter store_;
  std::vector<StoredWeight> weights_;
  /// By size and hash.
  std::map<std::pair<size_t, size_t>, Extent> stored_;
};

} // namespace

Writer::Writer(const Origin &origin, Output output)
    : output_(std::move(output)),
      finder_(origin.input.get().size() >= kLongInput ? origin.input : std::string_view()),
      thread_([this, &origin] { run(origin); }) {}

Writer::~Writer() { close(); }

void Writer::add(const Batch &batch) {
  for (const Weight &each : batch.weights) {
    const std::optional<Extent> extent = finder_.find(each.bytes);
    const StoredWeight weight{each.text, extent.value_or(Extent())};
    queue_.sendNote({reinterpret_cast<const char *>(&weight), sizeof weight},
                    extent ? "" : each.bytes);
  }
  queue_.send(batch);
  // A window can show the first step while the others are made.
  if (!batch.steps.empty() && !std::exchange(hasSteps_, true)) {
    ++flushesAsked_;
    queue_.hurry();
  }
}

const Outcome &Writer::finish(const Outcome &outcome) {
  std::call_once(finished_, [&] {
    close();
    outcome_ = problem_.empty() ? outcome : Outcome{Status::Limit, problem_};
    output_(encode(outcome_));
  });
  return outcome_;
}

void Writer::flush() {
  const uint32_t asked = ++flushesAsked_;
  queue_.hurry();
  for (uint32_t done = flushesDone_; done < asked; done = flushesDone_)
    flushesDone_.wait(done);
}

void Writer::close() {
  queue_.close();
  if (thread_.joinable())
    thread_.join();
}

void Writer::run(const Origin &origin) {
  using Clock = std::chrono::steady_clock;
  Stream stream(origin, output_);
  Clock::time_point written = Clock::now();
  const auto write = [&] {
    stream.write();
    written = Clock::now();
  };
  const BatchQueue::Receiver receiver{stream.open,
                                      [&] {
                                        if (stream.open.steps.size() >= kMaxStepsPerChunk)
                                          write();
                                      },
                                      [&](std::string_view note) { stream.addWeight(note); }};
  for (bool isOpen = true; isOpen;) {
    const uint32_t asked = flushesAsked_;
    const bool flushes = asked != flushesDone_;
    isOpen = queue_.receive(flushes ? std::chrono::milliseconds() : kLongestWait, receiver);
    if (flushes || !isOpen || Clock::now() - written >= kLongestWait)
      write();
    flushesDone_ = isOpen ? asked : UINT32_MAX;
    flushesDone_.notify_all();
  }
  stream.finish();
  problem_ = stream.problem;
}

} // namespace irscope::session
