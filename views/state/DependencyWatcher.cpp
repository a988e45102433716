#include "views/state/DependencyWatcher.h"

namespace irscope::views {

DependencyWatcher::DependencyWatcher() {
  constexpr int kMillisecondsBetweenLooks = 400;
  timer_.setInterval(kMillisecondsBetweenLooks);
  timer_.callOnTimeout([this] { look(); });
}

std::optional<DependencyWatcher::Stamp> DependencyWatcher::stampOf(const client::Path &path) {
  std::error_code absent;
  const Stamp stamp{std::filesystem::last_write_time(path, absent),
                    std::filesystem::file_size(path, absent)};
  return absent ? std::nullopt : std::optional(stamp);
}

void DependencyWatcher::watch(const std::vector<std::string> &paths) {
  files_.clear();
  for (const std::string &path : paths)
    files_[path] = {stampOf(path)};
  files_.empty() ? timer_.stop() : timer_.start();
}

void DependencyWatcher::look() {
  for (auto &[path, file] : files_)
    if (const std::optional<Stamp> now = stampOf(path);
        std::exchange(file.lastSeen, now) == now && now && std::exchange(file.known, now) != now) {
      // The handler may call `watch`, which clears `files_`.
      onChanged(client::Path(path));
      return;
    }
}

} // namespace irscope::views
