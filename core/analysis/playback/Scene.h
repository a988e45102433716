#pragma once

#include "session/Playback.h"
#include "trace/Snapshot.h"

#include <map>

namespace irscope::analysis {

/// What the cells of a playback hold, as its clock goes forward.
class CellValues {
public:
  explicit CellValues(const Playback &playback)
      : playback_(playback), stores_(playback.stores.size()) {}

  /// Takes in all moments before `end`.
  void advanceUntil(MomentIndex end);
  /// Null for a cell that was not kept.
  [[nodiscard]] const Number *at(BufferIndex store, int64_t cell) const;

private:
  const Playback &playback_;
  std::vector<std::unordered_map<int64_t, const Number *>> stores_;
  size_t next_ = 0;
};

/// What a cell holds after `moment`; null if that was not kept.
const Number *valueAt(const Playback &playback, BufferIndex store, int64_t cell,
                      MomentIndex moment);
/// The newest that holds; null if none does.
const Binding *bindingOf(const Playback &playback, ValueId value, MomentIndex moment);
/// The name through which the moment's op made the touch; null if it has none.
const Binding *nameOf(const Snapshot &ir, const Playback &playback, const MemoryAccess &touch);
/// The indices that `view` gives a cell; nothing if it lacks the cell or is very large.
std::optional<std::vector<int64_t>> indexIn(const CellRange &view, int64_t cell);

/// What there is to see at one moment. It points into the playback.
struct Scene {
  struct Box {
    BufferIndex store = 0;
    /// Oldest first.
    std::vector<const Binding *> names;
    std::unordered_map<int64_t, const Number *> values;
    /// Where something last happened.
    int64_t focus = 0;
    /// The last copy into it, if nothing else has written there since.
    ValueId copyOf{};
    bool isFreed = false;
    /// Once the function has returned: whether it is a result, or else still on the heap.
    bool isReturned = false;
    bool isLeft = false;
  };
  struct Copy {
    BufferIndex from = 0;
    BufferIndex to = 0;
    CellRange cells; ///< Of the target.
  };

  /// Oldest first. They are the ones that were used last, if there are too many.
  std::vector<Box> boxes;
  size_t hiddenBoxes = 0;
  std::vector<const Binding *> numbers;
  std::optional<Copy> copy;
};

Scene sceneAt(const Snapshot &ir, const Playback &playback, MomentIndex moment);

} // namespace irscope::analysis
