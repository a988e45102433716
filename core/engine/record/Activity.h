#pragma once

#include "session/Recording.h"

#include <array>
#include <atomic>

namespace irscope::record {

/// What MLIR is doing just now, for the report on a crash or a time-out. The recording thread
/// writes it cheaply and any thread may read it. The texts must outlive the run.
class Activity {
public:
  void enterPass(std::string_view name);
  void begin(const char *doing, std::string_view opName, OpId op);
  /// For a pass that edits the IR with no rewrite around that. `done` is "erased" or the like.
  void touch(const char *done, std::string_view opName, OpId op);
  void tryPattern(std::string_view name);
  /// Notes a rewrite that succeeded, to tell one that repeats without end.
  void countRewrite(std::string_view name);

  /// Fills in the pass, the activity and the op.
  void describe(Outcome &outcome) const;

private:
  /// Never torn: a reader sees some text that was set, or retries.
  class Text {
  public:
    void set(std::string_view text);
    [[nodiscard]] std::string get() const;

  private:
    std::atomic<uint32_t> version_ = 0;
    std::atomic<const char *> data_ = nullptr;
    std::atomic<size_t> size_ = 0;
  };

  Text pass_;
  Text opName_;
  Text pattern_;
  Text repeated_;
  std::atomic<const char *> doing_ = nullptr;
  std::atomic<const char *> done_ = nullptr;
  std::atomic<OpId> op_ = OpId::None;
  std::atomic<uint64_t> repeats_ = 0;
  std::array<std::string_view, 4> recent_;
};

/// A pattern's C++ name without its namespaces.
std::string shortPatternName(std::string_view debugName);
/// Patterns made from a function all have the name of their wrapper, and go by their op's instead.
inline bool hasOwnName(std::string_view shortName) {
  return !shortName.empty() && shortName != "FnPattern";
}

} // namespace irscope::record
