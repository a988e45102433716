#include "analysis/memory/Footprint.h"

namespace irscope::analysis {

void Footprint::add(const Quantity &bytes) {
  if (bytes.exact())
    known = saturatingSum(known, bytes.known);
  else
    unknown.push_back({bytes});
}

uint64_t Footprint::nominal() const {
  const Quantity factor{1000};
  uint64_t sum = known;
  for (const Term &term : unknown) {
    Quantity bytes{term.bytes.known};
    for (size_t left = term.bytes.unknown.size() + (term.kind >= Term::Kind::Recursion ? 1 : 0);
         left > 0; --left)
      bytes *= factor;
    sum = saturatingSum(sum, bytes.known);
  }
  return sum;
}

} // namespace irscope::analysis
