#pragma once

#include "trace/PagedTable.h"
#include "trace/Rows.h"

namespace irscope {

/// How the operands of one version of an op were replaced, one by one.
class Rewirings {
public:
  explicit Rewirings(uint32_t operandCount) : byOperand_(operandCount) {}

  /// Steps must not fall.
  void add(const RewiringRow &row);
  /// The last one of `operand` by `step`, or null.
  [[nodiscard]] const RewiringRow *last(size_t operand, StepIndex step) const;
  /// Rising, each once.
  [[nodiscard]] const std::vector<StepIndex> &steps() const { return steps_; }

private:
  std::vector<std::vector<RewiringRow>> byOperand_;
  std::vector<StepIndex> steps_;
};

/// The operands of an op at one step, or its successors. They last until their trace grows.
class Operands {
public:
  class Iterator;

  Operands() = default;
  Operands(const PagedTable<ReferenceRow> &table, uint32_t first, uint32_t size,
           const Rewirings *rewirings = nullptr, StepIndex step = 0)
      : table_(&table), rewirings_(rewirings), first_(first), size_(size), step_(step) {}

  [[nodiscard]] Iterator begin() const;
  [[nodiscard]] Iterator end() const;
  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] ReferenceRow operator[](size_t index) const {
    const RewiringRow *later = rewirings_ ? rewirings_->last(index, step_) : nullptr;
    return later ? ReferenceRow{raw(later->value)} : (*table_)[first_ + index];
  }

private:
  const PagedTable<ReferenceRow> *table_ = nullptr;
  const Rewirings *rewirings_ = nullptr;
  uint32_t first_ = 0;
  uint32_t size_ = 0;
  StepIndex step_ = 0;
};

class Operands::Iterator {
public:
  using value_type = ReferenceRow;
  using difference_type = ptrdiff_t;

  Iterator() = default;
  Iterator(const Operands &operands, size_t index) : operands_(operands), index_(index) {}

  ReferenceRow operator*() const { return operands_[index_]; }
  Iterator &operator++() {
    ++index_;
    return *this;
  }
  Iterator operator++(int) { return {operands_, index_++}; }
  bool operator==(const Iterator &other) const { return index_ == other.index_; }
  difference_type operator-(const Iterator &other) const {
    return static_cast<difference_type>(index_ - other.index_);
  }

private:
  Operands operands_;
  size_t index_ = 0;
};

inline Operands::Iterator Operands::begin() const { return {*this, 0}; }
inline Operands::Iterator Operands::end() const { return {*this, size()}; }

} // namespace irscope

template <> inline constexpr bool std::ranges::enable_borrowed_range<irscope::Operands> = true;
