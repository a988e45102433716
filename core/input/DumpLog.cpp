#include "input/DumpLog.h"

#include "input/Strings.h"

#include <algorithm>
#include <deque>
#include <unordered_map>
#include <utility>

namespace irscope::input {
namespace {

/// "After Name (argument)" or "After Name: argument", from a dump's header.
std::string_view headingOf(std::string_view line) {
  constexpr std::string_view kMarker = "IR Dump ";
  const size_t start = line.substr(0, 32).find(kMarker);
  if (!line.starts_with("// ") || start == std::string_view::npos ||
      (!line.starts_with("// -----//") && !line.starts_with("// ***")))
    return {};
  line.remove_prefix(start + kMarker.size());
  return trimmed(line.substr(0, std::min(line.rfind("//-----"), line.rfind("***"))));
}

std::string passOf(std::string_view heading) {
  const size_t opening = std::min(heading.find(" ("), heading.find(": "));
  const bool named =
      opening != std::string_view::npos && !heading.substr(opening).starts_with(" ('");
  heading.remove_prefix(named ? opening + 2 : std::min(heading.find(' ') + 1, heading.size()));
  return std::string(heading.substr(0, heading.find_first_of(") {")));
}

/// For each line of `now`, the index of the line of `before` that it continues, or -1. The nth
/// occurrences of a text are paired, and the longest run of pairs that is in order is kept.
std::vector<int> matchLines(const std::vector<std::string_view> &before,
                            const std::vector<std::string_view> &now) {
  std::unordered_map<std::string_view, std::deque<int>> places;
  for (size_t index = 0; index < before.size(); ++index)
    places[before[index]].push_back(static_cast<int>(index));
  std::vector<int> paired(now.size(), -1);
  std::vector<int> predecessor(now.size(), -1);
  std::vector<int> tails;
  for (size_t index = 0; index < now.size(); ++index) {
    const auto found = places.find(now[index]);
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
    addLine("", 0);
    rows_.ops.back().regionCount = 1;
    rows_.signatures.push_back({0, kBody, 0});
    rows_.blockPlaces.push_back({0, kBody, OpId::Root});
    return std::exchange(rows_, {});
  }

  Batch add(const Dump &dump) {
    ++step_;
    rows_.passes.push_back({string(dump.pass), string(dump.title), step_ - 1, OpId::Root});
    rows_.steps.push_back({PassId{step_}, StepKind::Pass, string(dump.pass)});
    const std::vector<std::string_view> lines = linesOf(dump.text);
    const std::vector<int> matches = matchLines(lines_, lines);
    std::vector<OpId> ids;
    for (size_t index = 0; index < lines.size(); ++index) {
      const OpId previous = ids.empty() ? OpId::None : ids.back();
      if (matches[index] >= 0) {
        ids.push_back(std::exchange(ids_[matches[index]], OpId::None));
        continue;
      }
      ids.push_back(addLine(lines[index], dump.firstLine + static_cast<uint32_t>(index)));
      rows_.places.push_back({step_, ids.back(), kBody, previous});
    }
    for (const OpId gone : ids_)
      if (exists(gone))
        rows_.places.push_back({step_, gone});
    lines_ = lines;
    ids_ = std::move(ids);
    return std::exchange(rows_, {});
  }

private:
  static constexpr BlockId kBody{1};

  StringId string(std::string_view text) {
    rows_.strings.emplace_back(text);
    return StringId{++strings_};
  }

  OpId addLine(std::string_view text, uint32_t number) {
    const auto [form, isNew] =
        forms_.try_emplace(text, FormId{static_cast<uint32_t>(forms_.size() + 1)});
    if (isNew) {
      rows_.forms.push_back({.flags = raw(FormFlag::Verbatim)});
      rows_.tokens.push_back({form->second, TokenKind::Text, raw(string(text))});
    }
    rows_.ops.push_back({.step = step_, .line = number, .column = number ? 1U : 0U});
    rows_.versions.push_back({step_, OpId{++ops_}, form->second});
    return OpId{ops_};
  }

  Batch rows_;
  StepIndex step_ = 0;
  uint32_t strings_ = 0;
  uint32_t ops_ = 0;
  std::unordered_map<std::string_view, FormId> forms_;
  std::vector<std::string_view> lines_;
  std::vector<OpId> ids_;
};

} // namespace

std::vector<Dump> dumpsOf(std::string_view log) {
  std::vector<Dump> dumps;
  if (isBytecode(log) || !contains(log, "IR Dump "))
    return dumps;
  uint32_t number = 0;
  for (const std::string_view line : linesOf(log)) {
    ++number;
    if (const std::string_view heading = headingOf(line); !heading.empty()) {
      const size_t next = std::min<size_t>(line.data() - log.data() + line.size() + 1, log.size());
      dumps.push_back({{std::string(heading), number + 1, log.substr(next, 0)}, passOf(heading)});
    } else if (!dumps.empty() && !trimmed(line).empty()) {
      std::string_view &text = dumps.back().text;
      text = {text.begin(), line.end()};
    }
  }
  return dumps;
}

std::vector<Batch> batchesOf(const std::vector<Dump> &dumps) {
  LogWriter writer;
  std::vector<Batch> batches{writer.start()};
  for (const Dump &dump : dumps)
    batches.push_back(writer.add(dump));
  return batches;
}

} // namespace irscope::input
