#pragma once

#include "session/Recording.h"

#include <llvm/ADT/ArrayRef.h>

namespace irscope::record {

/// While it lives, `transform-preload-library` reads these files from memory, whatever is on disk
/// under their names. It reads other files from disk.
class HeldSchedules {
public:
  explicit HeldSchedules(llvm::ArrayRef<ScheduleFile> files);
  ~HeldSchedules();
  HeldSchedules(const HeldSchedules &) = delete;
  HeldSchedules &operator=(const HeldSchedules &) = delete;

private:
  llvm::ArrayRef<ScheduleFile> former_;
};

} // namespace irscope::record
