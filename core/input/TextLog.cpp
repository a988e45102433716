#include "input/TextLog.h"

#include "input/LogState.h"

#include <algorithm>
#include <deque>
#include <unordered_map>
#include <utility>

namespace irscope::input {
namespace {

/// Lines with the same text have the same form.
struct Shown {
  FormId form{};
  OpId op{};
};

/// For each line of `now`, the index of the line of `before` that it continues, or -1. The nth
/// occurrences of a text are paired, and the longest run of pairs that is in order is kept.
std::vector<int> matchLines(std::span<const Shown> before, std::span<const Shown> now) {
  std::unordered_map<FormId, std::deque<int>> places;
  for (size_t index = 0; index < before.size(); ++index)
    places[before[index].form].push_back(static_cast<int>(index));
  std::vector<int> paired(now.size(), -1);
  std::vector<int> predecessor(now.size(), -1);
  std::vector<int> tails;
  for (size_t index = 0; index < now.size(); ++index) {
    const auto found = places.find(now[index].form);
    if (found == places.end() || found->second.empty())
      continue;
    paired[index] = found->second.front();
    found->second.pop_front();
    const auto at =
        std::ranges::lower_bound(tails, paired[index], {}, [&](int tail) { return paired[tail]; });
    predecessor[index] = at == tails.begin() ? -1 : *(at - 1);
    if (at == tails.end())
      tails.push_back(static_cast<int>(index));
    else
      *at = static_cast<int>(index);
  }
  std::vector<int> kept(now.size(), -1);
  for (int at = tails.empty() ? -1 : tails.back(); at >= 0; at = predecessor[at])
    kept[at] = paired[at];
  return kept;
}

class LogWriter {
public:
  Batch start() {
    addLine(formOf(""), 0);
    rows_.ops.back().regionCount = 1;
    rows_.signatures.push_back({0, kBody, 0});
    rows_.blockPlaces.push_back({0, kBody, OpId::Root});
    return std::exchange(rows_, {});
  }

  Batch add(const Dump &dump, const DumpCause &cause) {
    ++step_;
    rows_.passes.push_back({string(cause.pass), string(cause.title), step_ - 1, OpId::Root});
    rows_.steps.push_back({PassId{step_}, StepKind::Pass, string(cause.pass)});
    if (dump.hasFailed)
      rows_.diagnostics.push_back({step_, Severity::Error, 0, 0, string(failureOf(dump))});
    const LogState::Change change = state_.apply(dump);
    const auto now = state_.lines().subspan(change.first, change.added);
    const auto first = shown_.begin() + change.first;
    const std::span before(first, change.removed);
    std::vector<Shown> after;
    for (const LogState::Line &line : now)
      after.push_back({formOf(line.shown())});
    const std::vector<int> matches = matchLines(before, after);
    OpId previous = change.first ? first[-1].op : OpId::None;
    for (size_t index = 0; index < after.size(); ++index) {
      Shown &line = after[index];
      if (matches[index] >= 0) {
        line.op = std::exchange(before[matches[index]].op, OpId::None);
      } else {
        line.op = addLine(line.form, now[index].number);
        rows_.places.push_back({step_, line.op, kBody, previous});
      }
      previous = line.op;
    }
    for (const Shown &gone : before)
      if (exists(gone.op))
        rows_.places.push_back({step_, gone.op});
    shown_.insert(shown_.erase(first, first + change.removed), after.begin(), after.end());
    return std::exchange(rows_, {});
  }

private:
  static constexpr BlockId kBody{1};

  StringId string(std::string_view text) {
    rows_.strings.emplace_back(text);
    return StringId{++strings_};
  }

  FormId formOf(const std::string &text) {
    const auto [form, isNew] =
        forms_.try_emplace(text, FormId{static_cast<uint32_t>(forms_.size() + 1)});
    if (isNew) {
      rows_.forms.push_back({.flags = raw(FormFlag::Verbatim)});
      rows_.tokens.push_back({form->second, TokenKind::Text, raw(string(text))});
    }
    return form->second;
  }

  OpId addLine(FormId form, uint32_t number) {
    rows_.ops.push_back({.step = step_, .line = number, .column = number ? 1U : 0U});
    rows_.versions.push_back({step_, OpId{++ops_}, form});
    return OpId{ops_};
  }

  Batch rows_;
  StepIndex step_ = 0;
  uint32_t strings_ = 0;
  uint32_t ops_ = 0;
  std::unordered_map<std::string, FormId> forms_;
  LogState state_;
  std::vector<Shown> shown_;
};

} // namespace

std::vector<Batch> batchesOf(const std::vector<Dump> &dumps) {
  LogWriter writer;
  std::vector<Batch> batches{writer.start()};
  const std::vector<DumpCause> causes = causesOf(dumps);
  for (size_t index = 0; index < dumps.size(); ++index)
    batches.push_back(writer.add(dumps[index], causes[index]));
  return batches;
}

} // namespace irscope::input
