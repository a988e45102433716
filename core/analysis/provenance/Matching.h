#pragma once

#include "session/Recording.h"
#include "support/Text.h"

#include <array>
#include <optional>
#include <unordered_map>

namespace irscope::analysis {

using Key = uint64_t;

template <class... Parts> Key keyOf(const Parts &...parts) {
  return std::hash<std::string>()(concat(concat(parts, '\n')...));
}

/// Hands out the items that have a key, each once and in order.
template <class Item> class Pool {
public:
  void add(Key key, Item item) { items_[key].push_back(item); }
  std::optional<Item> take(Key key) {
    const auto found = items_.find(key);
    if (found == items_.end() || found->second.size() == taken_[key])
      return std::nullopt;
    return found->second[taken_[key]++];
  }

private:
  std::unordered_map<Key, std::vector<Item>> items_;
  std::unordered_map<Key, size_t> taken_;
};

/// One run, with a key for each op and step that is the same for its counterpart in another.
class Origins {
public:
  explicit Origins(const Trace &trace);

  [[nodiscard]] Key key(OpId op) const { return keyOf(origins_[raw(op)], trace.opName(op)); }
  [[nodiscard]] Key key(const DecisionRow &row) const { return keyOf(key(row.op), row.operand); }
  [[nodiscard]] Key key(StepIndex step) const;

  const Trace &trace;

private:
  std::vector<Key> origins_;
};

/// Pairs the steps and ops of two runs by their origin in the input, so the inputs may differ.
/// `side` is 0 or 1, and answers are about the other side. The traces must outlive it.
class Matching {
public:
  Matching(const Trace &a, const Trace &b);

  [[nodiscard]] const std::array<Origins, 2> &sides() const { return sides_; }
  [[nodiscard]] bool hasCounterpart(size_t side, StepIndex step) const {
    return step == 0 || steps_.at(side)[step] != 0;
  }
  /// The counterpart of `step`, or else of the last step before it that has one.
  [[nodiscard]] StepIndex nearestStep(size_t side, StepIndex step) const;
  /// None if there is none.
  [[nodiscard]] OpId counterpart(size_t side, OpId op) const { return ops_.at(side)[raw(op)]; }
  [[nodiscard]] ValueId counterpart(size_t side, ValueId value) const;
  [[nodiscard]] std::optional<Breakpoint> counterpart(size_t side, Breakpoint watch) const;
  /// The note at the nearest step, and whether its step and its selection have counterparts.
  [[nodiscard]] std::pair<Note, bool> nearestNote(size_t side, const Note &note) const;

private:
  std::array<Origins, 2> sides_;
  std::array<std::vector<StepIndex>, 2> steps_;
  std::array<std::vector<OpId>, 2> ops_;
};

} // namespace irscope::analysis
