#pragma once

#include <llvm/ADT/DenseMap.h>

#include <array>
#include <bit>
#include <memory>

namespace irscope::record {

/// Has a slot for each place in memory at which a `Live` may be. Ops that are neighbours in memory
/// have neighbouring slots, where a hash table would miss the cache for each.
template <class Node, class Live> class AddressTable {
public:
  /// Two objects share a slot only if one was destroyed before the other was made.
  [[nodiscard]] Node *&slotOf(const Live *live) {
    const uintptr_t cell = reinterpret_cast<uintptr_t>(live) / std::bit_floor(sizeof(Live));
    auto &[number, page] = recent_[cell / kPageSlots % recent_.size()];
    if (number != cell / kPageSlots || !page) {
      number = cell / kPageSlots;
      std::unique_ptr<Page> &known = pages_[number];
      if (!known)
        known = std::make_unique<Page>();
      page = known.get();
    }
    return (*page)[cell % kPageSlots];
  }

private:
  static constexpr size_t kPageSlots = 4096;
  using Page = std::array<Node *, kPageSlots>;

  llvm::DenseMap<uintptr_t, std::unique_ptr<Page>> pages_;
  std::array<std::pair<uintptr_t, Page *>, 1024> recent_{};
};

} // namespace irscope::record
