#include "analysis/provenance/Departure.h"

#include "analysis/passes/PassRuns.h"
#include "support/Hash.h"
#include "support/Strings.h"
#include "trace/Snapshot.h"

#include <deque>

namespace irscope::analysis {
namespace {

/// Releases differ in how much of a large constant they store as text.
constexpr size_t kComparedCharacters = 64;

/// Hashes IR by its ops, whatever their order and their symbols.
class OpHasher {
public:
  explicit OpHasher(const Trace &trace) : trace_(trace), hashes_(trace.forms().size() + 1) {}

  uint64_t hashOf(OpId root, StepIndex step) {
    const Snapshot ir(trace_, step);
    uint64_t sum = 0;
    ir.walk(root, [&](OpId op) {
      sum += hashOfForm(ir.version(op).form);
      return true;
    });
    return sum;
  }

private:
  uint64_t hashOfForm(FormId id) {
    uint64_t &hash = hashes_[raw(id)];
    if (hash)
      return hash;
    const auto add = [&](std::string_view text) {
      hash = mixed(hash, std::hash<std::string_view>()(text.substr(0, kComparedCharacters)));
    };
    add(trace_.text(trace_.form(id).name));
    for (const TokenRow &token : trace_.rowsOf<TokenRow>(id))
      if (token.kind == TokenKind::Type)
        add(trace_.text(trace_.type(TypeId{token.number}).text));
      else if (token.kind == TokenKind::Attribute || token.kind == TokenKind::Text)
        if (const std::string_view text = trace_.text(StringId{token.number}); !contains(text, "@"))
          add(text);
    return hash;
  }

  const Trace &trace_;
  std::vector<uint64_t> hashes_;
};

/// The runs of a trace's passes, with a hash of what each left.
class PassResults {
public:
  explicit PassResults(const Recording &recording)
      : trace_(recording.trace), runs_(passRunsOf(trace_)),
        hasFailed_(recording.ending().status == Status::Failed) {
    for (const PassId id : trace_.passes())
      if (!exists(trace_.pass(id).outer))
        outermost.push_back(id);
    // A pass that was stopped had not come to its result.
    if (recording.ending().status > Status::Failed && !outermost.empty())
      outermost.pop_back();
  }

  [[nodiscard]] std::string_view nameOf(PassId id) const {
    return trace_.text(trace_.pass(id).name);
  }

  /// A hash of the IR after the pass; nothing if it failed. What a failed pass leaves may vary:
  /// One-Shot Bufferize takes functions in no fixed order.
  std::optional<uint64_t> resultOf(PassId id) {
    if (hasFailed_ && id == outermost.back())
      return std::nullopt;
    return hasher_.hashOf(trace_.pass(id).anchor, runs_[raw(id)].end);
  }

  /// Those that no other pass started, in order.
  std::vector<PassId> outermost;

private:
  const Trace &trace_;
  std::vector<PassRun> runs_;
  OpHasher hasher_{trace_};
  bool hasFailed_;
};

} // namespace

bool endAlike(const Trace &a, const Trace &b) {
  return OpHasher(a).hashOf(OpId::Root, a.stepCount()) ==
         OpHasher(b).hashOf(OpId::Root, b.stepCount());
}

std::optional<std::string_view> departureOf(const Recording &first, const Recording &second) {
  PassResults before(first);
  PassResults again(second);
  // An entry of the pipeline runs on one function after the other, in the same order each time.
  std::map<uint32_t, std::deque<PassId>> byPosition;
  for (const PassId id : before.outermost)
    byPosition[first.trace.pass(id).position].push_back(id);
  for (const PassId id : again.outermost) {
    std::deque<PassId> &runs = byPosition[second.trace.pass(id).position];
    if (runs.empty())
      continue;
    if (before.nameOf(runs.front()) != again.nameOf(id) ||
        before.resultOf(runs.front()) != again.resultOf(id))
      return before.nameOf(runs.front());
    runs.pop_front();
  }
  if (first.succeeded() && second.ending().status == Status::Failed)
    return second.outcome->pass;
  return std::nullopt;
}

} // namespace irscope::analysis
