#include "session/Evaluation.h"

#include "support/Text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace irscope {
namespace {

template <class Real> std::string shortest(Real value) {
  if (std::isnan(value))
    return "nan";
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

std::string wideText(const Number &number) {
  using Wide = unsigned __int128;
  const bool isNegative = number.kind == Number::Kind::WideSigned && number.high < 0;
  const Wide bits = static_cast<Wide>(number.high) << 64 | static_cast<uint64_t>(number.integer);
  std::string digits;
  for (Wide rest = isNegative ? -bits : bits; rest > 0; rest /= 10)
    digits.insert(0, 1, static_cast<char>('0' + rest % 10));
  return concat(isNegative ? "-" : "", digits);
}

} // namespace

const Preview *RunResult::previewOf(ValueId value) const {
  const auto found = std::ranges::lower_bound(previews, value, {}, &Preview::value);
  return found != previews.end() && found->value == value ? &*found : nullptr;
}

void Evaluation::merge(Evaluation later) {
  if (later.check)
    check = std::move(later.check);
  for (RunResult &run : later.runs) {
    std::erase_if(runs, [&](const RunResult &old) { return old.step == run.step; });
    runs.push_back(std::move(run));
  }
}

const RunResult *Evaluation::runAt(StepIndex step) const {
  if (const auto found = std::ranges::find(runs, step, &RunResult::step); found != runs.end())
    return &*found;
  if (check)
    for (const std::optional<RunResult> *run : {&check->after, &check->before})
      if (*run && (*run)->step == step)
        return &**run;
  return nullptr;
}

std::string_view nameOf(FaultKind kind) {
  constexpr std::array kNames{"use-after-free", "double-free", "out-of-bounds", "uninitialized",
                              "read-only",      "race",        "undefined",     "stack-overflow"};
  return kNames.at(raw(kind));
}

std::string_view nameOf(RunStatus status) {
  return std::array{"ok", "fault", "unknown"}.at(raw(status));
}

std::string_view nameOf(CheckVerdict verdict) {
  return std::array{"unknown", "same", "differs"}.at(raw(verdict));
}

std::string toText(const Number &number) {
  switch (number.kind) {
  case Number::Kind::Undefined:
    break;
  case Number::Kind::Signed:
    return std::to_string(number.integer);
  case Number::Kind::Unsigned:
    return std::to_string(static_cast<uint64_t>(number.integer));
  case Number::Kind::Single:
    return shortest(static_cast<float>(number.real));
  case Number::Kind::Double:
    return shortest(number.real);
  case Number::Kind::Complex:
    return concat('(', shortest(number.real), ", ", shortest(number.imaginary), ')');
  case Number::Kind::WideSigned:
  case Number::Kind::WideUnsigned:
    return wideText(number);
  }
  return "?";
}

std::string toText(const Contents &contents, size_t most) {
  if (contents.shape.empty() && contents.first.size() == 1)
    return toText(contents.first.front());
  std::vector<std::string> parts;
  for (size_t index = 0; index < std::min(most, contents.first.size()); ++index)
    parts.push_back(toText(contents.first[index]));
  if (contents.skipped + parts.size() < contents.count)
    parts.emplace_back("…");
  if (contents.skipped > 0)
    parts.insert(parts.begin(), "…");
  return concat('[', joined(parts, ", "), ']');
}

} // namespace irscope
