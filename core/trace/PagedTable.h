#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>
#include <ranges>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace irscope {

/// Some rows of 32-bit cells, compressed.
class PackedPage {
public:
  PackedPage() = default;
  PackedPage(std::span<const std::byte> rows, size_t rowSize);

  void unpack(std::span<std::byte> rows, size_t rowSize) const;
  /// No page with other rows has the same.
  [[nodiscard]] uint64_t key() const { return key_; }

private:
  std::string bytes_;
  uint64_t key_ = 0;
};

/// A table that can have many millions of rows. `pack` compresses all but the pages that were
/// written last. Each thread that reads a compressed page unpacks it into a cache of its
/// own, so any number may read at once.
template <class Row, size_t kPageRows = 2048, size_t kPlainPages = 64> class PagedTable {
public:
  [[nodiscard]] uint32_t size() const { return size_; }

  [[nodiscard]] Row operator[](size_t index) const {
    const std::vector<Row> &page = plain_[index / kPageRows];
    return (page.empty() ? cached(index / kPageRows) : page.data())[index % kPageRows];
  }
  /// A default row past the end.
  [[nodiscard]] Row orDefault(size_t index) const { return index < size_ ? (*this)[index] : Row{}; }
  [[nodiscard]] auto slice(uint32_t begin, uint32_t end) const {
    return std::views::iota(begin, end) |
           std::views::transform([this](uint32_t index) { return (*this)[index]; });
  }
  /// The first index whose row is not `isBefore`, which must hold for a prefix of the table.
  [[nodiscard]] uint32_t partitionPoint(const auto &isBefore) const {
    const size_t page = std::ranges::partition_point(fronts_, isBefore) - fronts_.begin();
    if (page == 0)
      return 0;
    const uint32_t begin = (page - 1) * kPageRows;
    const auto rows = slice(begin, std::min<size_t>(page * kPageRows, size_));
    return begin + (std::ranges::partition_point(rows, isBefore) - rows.begin());
  }

  void add(const Row &row) {
    if (size_++ % kPageRows == 0) {
      plainOrder_.push_back(plain_.size());
      plain_.emplace_back().reserve(size_ > 1 ? kPageRows : 0);
      packed_.emplace_back();
      fronts_.push_back(row);
    }
    plain_.back().push_back(row);
  }
  /// The row, until the table grows or is packed. Past the end, default rows are added up to it.
  /// `partitionPoint` does not see the change.
  Row &edit(size_t index) {
    while (index >= size_)
      add({});
    const size_t page = index / kPageRows;
    if (plain_[page].empty()) {
      unpack(page, plain_[page]);
      packed_[page] = {};
      plainOrder_.push_back(page);
    }
    return plain_[page][index % kPageRows];
  }
  /// Compresses the pages that have been plain for longest, until few are left.
  void pack() {
    for (; plainOrder_.size() > kPlainPages; plainOrder_.pop_front()) {
      const uint32_t page = plainOrder_.front();
      if (plain_[page].size() < kPageRows)
        plainOrder_.push_back(page);
      else
        packed_[page] = {std::as_bytes(std::span<const Row>(std::exchange(plain_[page], {}))),
                         sizeof(Row)};
    }
  }

private:
  static constexpr size_t kCacheBytes = 8 << 20; ///< For each kind of row, on each thread.
  static_assert(std::has_unique_object_representations_v<Row> && sizeof(Row) % 4 == 0);

  void unpack(size_t page, std::vector<Row> &rows) const {
    rows.resize(kPageRows);
    packed_[page].unpack(std::as_writable_bytes(std::span(rows)), sizeof(Row));
  }

  [[nodiscard, gnu::noinline]] const Row *cached(size_t page) const {
    struct Entry {
      uint64_t key = 0;
      std::vector<Row> rows;
    };
    // A page may be in any entry of one set, which has the entry that was used last in front.
    using Set = std::array<Entry, 8>;
    constexpr size_t kSets = kCacheBytes / sizeof(Row) / kPageRows / std::tuple_size_v<Set> + 1;
    thread_local std::vector<Set> cache(kSets);
    const uint64_t key = packed_[page].key();
    Set &set = cache[key % kSets];
    if (set.front().key != key) {
      const auto found = std::ranges::find(set.begin(), set.end() - 1, key, &Entry::key);
      if (found->key != key) {
        unpack(page, found->rows);
        found->key = key;
      }
      std::rotate(set.begin(), found, found + 1);
    }
    return set.front().rows.data();
  }

  std::vector<std::vector<Row>> plain_; ///< By page; empty if it is packed.
  std::vector<PackedPage> packed_;
  std::vector<Row> fronts_; ///< The first row of each page.
  std::deque<uint32_t> plainOrder_;
  uint32_t size_ = 0;
};

} // namespace irscope
