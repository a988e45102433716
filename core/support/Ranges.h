#pragma once

#include <cstdint>
#include <iterator>
#include <vector>

// What a Trace hands out in place of its tables.

namespace irscope {

/// Some rows, in order. They last until their trace grows.
template <class Row> class Rows {
public:
  Rows() = default;
  Rows(const Row *begin, const Row *end) : begin_(begin), end_(end) {}
  explicit Rows(const std::vector<Row> &rows) : Rows(rows.data(), rows.data() + rows.size()) {}

  [[nodiscard]] const Row *begin() const { return begin_; }
  [[nodiscard]] const Row *end() const { return end_; }
  [[nodiscard]] size_t size() const { return end_ - begin_; }
  [[nodiscard]] bool empty() const { return begin_ == end_; }
  [[nodiscard]] const Row &operator[](size_t index) const { return begin_[index]; }
  [[nodiscard]] const Row &front() const { return *begin_; }
  [[nodiscard]] const Row &back() const { return end_[-1]; }

private:
  const Row *begin_ = nullptr;
  const Row *end_ = nullptr;
};

/// Consecutive ids.
template <class Id> class IdRange {
public:
  struct Iterator {
    using value_type = Id;
    using difference_type = ptrdiff_t;

    uint32_t number = 0;

    Id operator*() const { return Id{number}; }
    Iterator &operator++() {
      ++number;
      return *this;
    }
    Iterator operator++(int) { return {number++}; }
    bool operator==(const Iterator &) const = default;
  };

  IdRange(uint32_t first, uint32_t end) : first_(first), end_(end) {}

  [[nodiscard]] Iterator begin() const { return {first_}; }
  [[nodiscard]] Iterator end() const { return {end_}; }
  [[nodiscard]] size_t size() const { return end_ - first_; }

private:
  uint32_t first_;
  uint32_t end_;
};

} // namespace irscope

// An iterator stays good when the range that gave it is gone.
template <class Row>
inline constexpr bool std::ranges::enable_borrowed_range<irscope::Rows<Row>> = true;
template <class Id>
inline constexpr bool std::ranges::enable_borrowed_range<irscope::IdRange<Id>> = true;
