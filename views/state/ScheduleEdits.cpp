#include "views/state/ScheduleEdits.h"

#include "client/Files.h"
#include "support/Text.h"

namespace irscope::views {

void ScheduleEdits::remember(const std::string &path, const std::vector<ScheduleFile> &recorded) {
  const auto known = std::ranges::find(recorded, path, &ScheduleFile::path);
  saved_.try_emplace(path, known == recorded.end() ? "" : known->text);
}

bool ScheduleEdits::isUnsaved(const ScheduleFile &file) const {
  const auto saved = saved_.find(file.path);
  return saved != saved_.end() && saved->second != file.text;
}

void ScheduleEdits::save(const ScheduleFile &file) {
  constexpr uint32_t kLargestScheduleMegabytes = 64;
  // The path may have come with a stranger's session.
  if (std::error_code absent;
      !file.path.ends_with(".mlir") ||
      (std::filesystem::exists(file.path, absent) &&
       client::readFile(file.path, kLargestScheduleMegabytes) != saved_[file.path]))
    throw client::UserError(
        concat("the schedule is not saved, since ", file.path,
               " is not the MLIR file that was run. Save a session, which holds it"));
  client::writeFile(file.path, file.text);
  saved_[file.path] = file.text;
}

} // namespace irscope::views
