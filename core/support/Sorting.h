#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <vector>

namespace irscope {

/// Keeps the order of items with equal keys. libstdc++ 12's stable_sort does too, but calls a
/// function that it has deprecated.
template <class Item, class Key> void sortStably(std::vector<Item> &items, Key key) {
  std::multimap<std::decay_t<std::invoke_result_t<Key, const Item &>>, Item> sorted;
  for (Item &item : items) {
    auto place = std::invoke(key, item);
    sorted.emplace(std::move(place), std::move(item));
  }
  items.clear();
  for (auto &entry : sorted)
    items.push_back(std::move(entry.second));
}

template <class Item> void sortUnique(std::vector<Item> &items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

} // namespace irscope
