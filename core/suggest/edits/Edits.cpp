#include "suggest/edits/Edits.h"

#include "input/SourceText.h"

namespace irscope::suggest {
namespace {

constexpr std::array<EditKind, 6> kKinds = {{
    {explain::EditName::OwnDestination, false, giveOwnDestinations},
    {explain::EditName::SliceLoopArgument, true, sliceLoopArguments},
    {explain::EditName::ComputeInPlace, false, computeInPlace},
    {explain::EditName::ReadEarly, false, readBeforeWriting},
    {explain::EditName::UpdateInput, false, updateInputs},
    {explain::EditName::FuseProducer, false, fuseProducers},
}};

} // namespace

std::span<const EditKind> editKinds() { return kKinds; }

std::vector<Edit> editsFor(const Trace &trace, std::string_view text) {
  std::vector<Edit> edits(kKinds.size());
  std::vector<analysis::Entry> paid = analysis::ledgerOf(trace);
  std::erase_if(paid, [](const analysis::Entry &entry) {
    return !entry.survives || entry.kind == analysis::EntryKind::Cast;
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

} // namespace irscope::suggest
