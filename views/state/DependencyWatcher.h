#pragma once

#include "client/Files.h"

#include <QTimer>
#include <map>

namespace irscope::views {

/// Tells when a plugin or a schedule has been written. A linker removes its file and then writes it
/// in pieces, so this looks from time to time, and waits until a file stays as it is.
class DependencyWatcher {
public:
  DependencyWatcher();

  /// Replaces the files that are watched. Their present state counts as unchanged.
  void watch(const std::vector<std::string> &paths);
  std::function<void(const client::Path &)> onChanged;

private:
  using Stamp = std::pair<std::filesystem::file_time_type, uintmax_t>;
  struct File {
    std::optional<Stamp> known;
    std::optional<Stamp> lastSeen;
  };

  static std::optional<Stamp> stampOf(const client::Path &path);
  void look();

  std::map<client::Path, File> files_;
  QTimer timer_;
};

} // namespace irscope::views
