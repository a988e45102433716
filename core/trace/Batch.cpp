#include "trace/Batch.h"

#include <iterator>

namespace irscope {

void Batch::take(Batch &later) {
  const auto moveRows = [](auto &to, auto &from) {
    if (from.empty())
      return;
    if (to.capacity() == 0)
      to.swap(from);
    else
      to.insert(to.end(), std::make_move_iterator(from.begin()),
                std::make_move_iterator(from.end()));
    from.clear();
  };
  moveRows(strings, later.strings);
  moveRows(weights, later.weights);
  forEachTable(moveRows, *this, later);
}

bool Batch::empty() const {
  bool none = strings.empty();
  forEachTable([&](const auto &table) { none = none && table.empty(); }, *this);
  return none;
}

void Batch::clear() {
  strings.clear();
  weights.clear();
  forEachTable([](auto &table) { table.clear(); }, *this);
}

} // namespace irscope
