#pragma once

#include "session/Recording.h"
#include <map>

namespace irscope::views {

/// Which of the schedule files of the next run differ from what they were on disk.
class ScheduleEdits {
public:
  /// Before the file at `path` is first changed. `recorded` are the files as the last run read
  /// them.
  void remember(const std::string &path, const std::vector<ScheduleFile> &recorded);
  [[nodiscard]] bool isUnsaved(const ScheduleFile &file) const;
  /// Throws client::UserError rather than overwrite what it has not seen.
  void save(const ScheduleFile &file);
  void clear() { saved_.clear(); }

private:
  /// Empty for a file that is new.
  std::map<std::string, std::string> saved_;
};

} // namespace irscope::views
