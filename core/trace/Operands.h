#pragma once

#include "support/Ranges.h"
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

/// The operands of an op at one step. They last until their trace grows.
class Operands {
public:
  class Iterator;

  Operands() = default;
  Operands(Rows<ReferenceRow> first, const Rewirings *rewirings, StepIndex step)
      : first_(first), rewirings_(rewirings), step_(step) {}

  [[nodiscard]] Iterator begin() const;
  [[nodiscard]] Iterator end() const;
  [[nodiscard]] size_t size() const { return first_.size(); }
  [[nodiscard]] bool empty() const { return first_.empty(); }
  [[nodiscard]] ReferenceRow operator[](size_t index) const {
    const RewiringRow *later = rewirings_ ? rewirings_->last(index, step_) : nullptr;
    return later ? ReferenceRow{raw(later->value)} : first_[index];
  }

private:
  Rows<ReferenceRow> first_;
  const Rewirings *rewirings_ = nullptr;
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
