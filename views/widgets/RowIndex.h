#pragma once

#include <optional>
#include <unordered_map>

namespace irscope::views {

/// The first row of a list that is about each op or step, so that stepping need not search it.
template <class Key> class RowIndex {
public:
  void add(Key key, size_t row) { rows_.try_emplace(key, row); }
  void clear() { rows_.clear(); }
  [[nodiscard]] std::optional<size_t> find(Key key) const {
    const auto found = rows_.find(key);
    return found == rows_.end() ? std::nullopt : std::optional(found->second);
  }

private:
  std::unordered_map<Key, size_t> rows_;
};

} // namespace irscope::views
