#pragma once

#include <QString>

#include <stdexcept>
#include <string>

namespace irscope::jobs {

/// Says, in words for the user, why something that they asked for cannot be done.
struct UserError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline QString qt(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// `-` is standard input. Throws UserError, also for a file of more than `maxMegabytes`.
std::string readFile(const QString &path, uint32_t maxMegabytes);
/// `-` is standard output. Replaces a file only by a whole new one. Throws UserError.
void writeFile(const QString &path, std::string_view bytes);
/// Throws what writeFile would for a path that cannot be written, and changes nothing.
void checkWritable(const QString &path);

} // namespace irscope::jobs
