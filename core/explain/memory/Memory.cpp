#include "explain/memory/Memory.h"

#include "support/Text.h"

namespace irscope::explain {
namespace {

using namespace analysis;

std::string termText(const Footprint::Term &term) {
  switch (term.kind) {
  case Footprint::Term::Kind::Size:
    return term.bytes.asBytes();
  case Footprint::Term::Kind::Callee:
    return concat("the dynamic sizes of @", term.function);
  case Footprint::Term::Kind::Recursion:
    return concat(term.bytes.asBytes(), " × the depth to which @", term.function, " recurses");
  case Footprint::Term::Kind::TooDeep:
    break;
  }
  return "deeper calls";
}

} // namespace

std::string textOf(const Footprint &footprint) {
  constexpr size_t kMostTerms = 3;
  std::vector<std::string> parts;
  if (footprint.known > 0 || footprint.unknown.empty() || footprint.unknown.size() > kMostTerms)
    parts.push_back(bytesText(footprint.known));
  if (footprint.unknown.size() > kMostTerms)
    parts.push_back(concat(footprint.unknown.size(), " dynamic sizes"));
  for (const Footprint::Term &term : footprint.unknown)
    if (footprint.unknown.size() <= kMostTerms || term.kind == Footprint::Term::Kind::Recursion)
      parts.push_back(termText(term));
  return joined(parts, " + ");
}

std::string textOf(const Totals &totals) {
  if (!totals.areKnown)
    return "copies and allocations unknown";
  return concat(counted(totals.copies, "copy", "copies"), ", ",
                counted(totals.allocations, "allocation"), ", peak ", textOf(totals.peak));
}

std::string peakText(const Footprint &peak, const Footprint &least) {
  if (least.nominal() >= peak.nominal())
    return concat("peak ", textOf(peak));
  return concat("peak ", textOf(peak), " (", textOf(least),
                " if each buffer were freed after its last use)");
}

} // namespace irscope::explain
