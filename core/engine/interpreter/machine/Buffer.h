#pragma once

#include "interpreter/machine/Seeding.h"

#include <mlir/IR/Operation.h>

#include <variant>

namespace irscope::interpreter {

/// The most that all buffers together may take of the interpreter's own memory.
void setMemoryLimit(int64_t bytes);
/// Throws LimitReached if that many bytes alone are too many.
void requireMemory(int64_t bytes);

/// Bytes that count against the limit. Few of them need no allocation.
class Storage {
public:
  Storage() = default;
  Storage(const Storage &) = delete;
  Storage &operator=(const Storage &) = delete;
  ~Storage() { release(); }

  /// Throws LimitReached.
  void allocate(int64_t bytes, bool zeroed);
  /// Zeroed and aligned to a page. A fork writes to the same bytes.
  void allocateShared(int64_t bytes);
  void borrow(void *data) { data_ = data; }
  void release();
  [[nodiscard]] bool isShared() const { return isShared_; }
  template <class Item = std::byte> [[nodiscard]] Item *get() const {
    return static_cast<Item *>(data_);
  }

private:
  void *data_ = nullptr;
  int64_t bytes_ = 0;
  bool isShared_ = false;
  alignas(16) std::array<std::byte, 64> small_;
};

/// Cells that know whether they were written. Until one is, they are a function of their position.
/// Positions and strides are in bytes, and nothing here checks them.
class Buffer {
public:
  using Start = std::variant<Scalar, Seeding>;
  /// A `Value` is a tensor or a vector. `Shared` is a tensor that parallel iterations fill.
  /// `Outside` belongs to the caller, or is what a function with no body returned.
  enum class Home : uint8_t { Value, Shared, Heap, Stack, Global, Outside };

  /// Throws LimitReached.
  Buffer(const Element &element, int64_t cells, const Start &start);

  [[nodiscard]] int64_t bytes() const { return bytes_; }
  /// What each cell is, while none was written.
  [[nodiscard]] const Start *start() const { return data_.get() ? nullptr : &start_; }
  [[nodiscard]] const Element &element() const { return *element_; }
  /// Null until a cell is written.
  [[nodiscard]] std::byte *data() const { return data_.get(); }
  [[nodiscard]] bool hasTaints() const { return tainted_ > 0; }
  /// Taints and races are kept for pieces of 2 to this power of bytes.
  [[nodiscard]] unsigned grain() const { return grain_; }

  /// Returns whether a cell is undefined; only then has it filled `taints`.
  bool read(const Element &element, int64_t at, int64_t stride, size_t count, void *lanes,
            Taint *taints);
  /// `taints` may be null.
  void write(const Element &element, int64_t at, int64_t stride, size_t count, const void *lanes,
             const Taint *taints);
  bool readTaints(const Element &element, int64_t at, int64_t stride, size_t count,
                  Taint *taints) const;

  /// For one cell of a buffer that has data.
  [[nodiscard]] Taint taintAt(int64_t byte) const {
    return tainted_ ? taints_.get<Taint>()[byte >> grain_] : 0;
  }
  void clearTaintAt(int64_t byte) {
    if (tainted_)
      tainted_ -= std::exchange(taints_.get<Taint>()[byte >> grain_], 0) != 0;
  }

  void materialize();
  /// For one who is about to write every cell, and to read none before.
  void discard();
  void reset(const Start &start);
  /// Comes before an access through a pointer, which may have any type. `byte` is i8.
  void prepareFor(const Element &element, int64_t at, const Element &byte);
  /// Does nothing unless the cells are still seeded.
  void growTo(int64_t bytes) {
    if (!data() && std::holds_alternative<Seeding>(start_))
      bytes_ = std::max(bytes_, bytes);
  }
  /// Moves the cells to where native code in a fork can write them. Unwritten ones become 0.
  void share();
  /// Makes the cells the memory of this process, from `first` on.
  void borrow(void *first) { data_.borrow(first); }

  Home home = Home::Value;
  bool isFreed = false;
  bool isReadOnly = false;
  /// A tensor op was allowed to write here, so what a memref would read is not defined.
  bool isClobbered = false;
  /// Bytes from `malloc`, which get their type from the first access.
  bool isUntyped = false;
  /// Poison of a dynamic shape.
  bool hasAnyShape = false;
  /// The other side of a bufferization.clone. Neither may be written while both live.
  std::optional<std::weak_ptr<Buffer>> twin;
  int64_t address = 0; ///< Once it was taken.
  mlir::Operation *allocatedBy = nullptr;
  mlir::Operation *freedBy = nullptr;
  uint32_t number = 0; ///< Among the run's memrefs.
  uint32_t bornAt = 0; ///< By the clock of Races.
  int64_t counted = 0; ///< What it adds to the program's peak.
  Storage accessMarks;

private:
  void writeStart();
  void writeTaints(const Element &element, int64_t at, int64_t stride, size_t count,
                   const Taint *taints);

  const Element *element_;
  int64_t bytes_;
  unsigned grain_;
  int64_t tainted_ = 0;
  int64_t shortReads_ = 0;
  Start start_;
  Storage data_;
  Storage taints_;
};

} // namespace irscope::interpreter
