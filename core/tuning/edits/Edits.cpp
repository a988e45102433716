#include "tuning/edits/Edits.h"

#include "explain/Sentence.h"
#include "input/SourceText.h"
#include "trace/Text.h"

namespace irscope::tuning {
namespace {

constexpr std::array<EditKind, 4> kKinds = {{
    {"give each write to ", " a tensor of its own", false, giveOwnDestinations},
    {"slice ", " from the loop's own argument", true, sliceLoopArguments},
    {"compute ", " in a slice of the larger tensor", false, computeInPlace},
    {"read ", " before the write", false, readBeforeWriting},
}};

} // namespace

std::span<const EditKind> editKinds() { return kKinds; }

std::vector<Edit> editsFor(const Trace &trace, std::string_view text) {
  std::vector<Edit> edits(kKinds.size());
  std::vector<analysis::Entry> paid = analysis::ledgerOf(trace);
  std::erase_if(paid, [](const analysis::Entry &entry) {
    return !entry.isPaidFor || entry.kind == analysis::EntryKind::Cast;
  });
  if (paid.empty() || input::isBytecode(text))
    return edits;
  std::ranges::sort(paid, {}, [&](const analysis::Entry &entry) {
    return std::pair(trace.op(entry.reason.origin).line, entry.op);
  });
  const Source source(trace, text);
  for (size_t index = 0; index < kKinds.size(); ++index) {
    Patch patch(source);
    kKinds[index].find({source, source.ir(), paid, patch});
    edits[index] = {patch.splices(), patch.subjects()};
  }
  return edits;
}

std::string describe(const EditKind &kind, const std::vector<std::string> &subjects) {
  constexpr size_t kMostNamed = 3;
  std::vector<explain::Sentence::Piece> names;
  std::set<std::string_view> seen;
  for (const std::string &subject : subjects)
    if (seen.insert(subject).second)
      names.push_back({subject});
  if (names.size() > kMostNamed) {
    const size_t rest = names.size() - kMostNamed + 1;
    names.resize(kMostNamed);
    names.back().text = concat(rest, " more");
  }
  return concat(kind.before, explain::listed(names).text(), kind.after);
}

} // namespace irscope::tuning
