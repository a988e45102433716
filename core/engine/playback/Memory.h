#pragma once

#include "interpreter/machine/Array.h"
#include "session/Playback.h"

#include <llvm/ADT/DenseMap.h>

#include <map>

namespace irscope::interpreter {

/// Writes a run's buffers and tensors into a playback: which there are, and how their cells change.
/// All that it notes belongs to the moment that is added next.
class Memory {
public:
  /// Cells of a store.
  struct Place {
    BufferIndex store = kNoBuffer;
    CellRange cells;
  };

  explicit Memory(Playback &playback) : playback_(playback) {}

  /// The place of a memref, or of a tensor that a buffer is behind. A new buffer gets `name`.
  Place ofBuffer(const Array &array, ValueId name);
  /// A new tensor or vector. With `mayBeKnown`, one that was only passed on keeps its store.
  Place ofValue(const Array &array, PlaybackBuffer::Kind kind, ValueId name, bool mayBeKnown);
  /// Where `part` lies in the tensor of `store`; nowhere if it is of another.
  [[nodiscard]] Place within(BufferIndex store, const Array &part) const;
  /// Nowhere if no name has had the buffer yet.
  [[nodiscard]] Place find(const Array &array) const;

  void touch(const Place &place, bool writes);
  /// For writes that nobody told of.
  void distrust() { isStale_ = true; }
  /// Notes the cells that have changed, and the buffers that were freed.
  void settle();
  [[nodiscard]] bool isFull() const;

private:
  struct Tracked {
    /// Only a buffer is kept alive, so that its end is seen.
    std::shared_ptr<Buffer> kept;
    std::weak_ptr<Buffer> buffer;
    Array layout; ///< With no buffer.
    std::map<int64_t, Number> cells;
  };

  BufferIndex add(PlaybackBuffer store, const Array &layout);
  /// Starts to keep the cells around the first of a range.
  void look(const Place &place);
  void update(BufferIndex store, int64_t cell);
  [[nodiscard]] MomentIndex now() const { return playback_.moments.size(); }

  Playback &playback_;
  std::vector<Tracked> tracked_;
  /// The latest store of each.
  llvm::DenseMap<Buffer *, BufferIndex> buffers_;
  llvm::DenseMap<Buffer *, BufferIndex> values_;
  std::vector<BufferIndex> live_;
  bool isStale_ = false;
};

} // namespace irscope::interpreter
