#include "record/Activity.h"

#include "support/Text.h"

#include <cctype>

namespace irscope::record {
namespace {

constexpr auto kRelaxed = std::memory_order_relaxed;
constexpr uint64_t kSuspiciousRepeats = 1000;
constexpr int kReadAttempts = 1000;

} // namespace

void Activity::Text::set(std::string_view text) {
  const uint32_t version = version_.load(kRelaxed);
  version_.store(version + 1, kRelaxed);
  data_.store(text.data(), std::memory_order_release);
  size_.store(text.size(), std::memory_order_release);
  version_.store(version + 2, std::memory_order_release);
}

std::string Activity::Text::get() const {
  for (int attempt = 0; attempt < kReadAttempts; ++attempt) {
    const uint32_t version = version_.load();
    const std::string_view text(data_.load(), size_.load());
    if (version % 2 == 0 && version == version_.load())
      return std::string(text);
  }
  return {};
}

void Activity::enterPass(std::string_view name) {
  pass_.set(name);
  doing_.store(nullptr, kRelaxed);
  op_.store(OpId::None, kRelaxed);
  repeats_.store(0, kRelaxed);
}

void Activity::begin(const char *doing, std::string_view opName, OpId op) {
  doing_.store(doing, kRelaxed);
  done_.store(nullptr, kRelaxed);
  op_.store(op, kRelaxed);
  opName_.set(opName);
  pattern_.set({});
}

void Activity::touch(const char *done, std::string_view opName, OpId op) {
  begin("working on", opName, op);
  done_.store(done, kRelaxed);
}

void Activity::tryPattern(std::string_view name) { pattern_.set(name); }

void Activity::countRewrite(std::string_view name) {
  const bool again = std::ranges::find(recent_, name) != recent_.end();
  repeats_.store(again ? repeats_.load(kRelaxed) + 1 : 0, kRelaxed);
  std::ranges::rotate(recent_, recent_.end() - 1);
  recent_[0] = name;
  repeated_.set(name);
}

void Activity::describe(Outcome &outcome) const {
  outcome.pass = pass_.get();
  outcome.op = op_.load();
  const char *doing = doing_.load();
  if (!doing)
    return;
  const std::string pattern = shortPatternName(pattern_.get());
  outcome.opName = opName_.get();
  outcome.activity = concat(doing, ' ', outcome.opName, pattern.empty() ? "" : " with ", pattern);
  if (const char *done = done_.load())
    outcome.activity += concat(", which it had just ", done);
  if (const uint64_t repeats = repeats_.load(); repeats >= kSuspiciousRepeats)
    outcome.activity +=
        concat("; the rewrite ", repeated_.get(), " repeats (", repeats, " rewrites in a row)");
}

std::string shortPatternName(std::string_view debugName) {
  std::string name;
  while (!debugName.empty()) {
    if (debugName.starts_with("::")) {
      // A scope may have brackets: "f(int)", "T<int>", "(anonymous namespace)", GCC's
      // "{anonymous}".
      for (int depth = 0; !name.empty(); name.pop_back()) {
        const char last = name.back();
        if (last == ')' || last == '>' || last == '}')
          ++depth;
        else if (depth > 0 && (last == '(' || last == '<' || last == '{'))
          --depth;
        else if (depth == 0 && !std::isalnum(static_cast<unsigned char>(last)) && last != '_')
          break;
      }
      debugName.remove_prefix(2);
    } else {
      name += debugName.front();
      debugName.remove_prefix(1);
    }
  }
  return name;
}

} // namespace irscope::record
