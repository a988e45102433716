#pragma once

#include "session/Stripped.h"
#include "support/LazyText.h"

#include <QString>

#include <filesystem>
#include <stdexcept>
#include <string>

namespace irscope::client {

/// Says, in words for the user, why something that they asked for cannot be done.
struct UserError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline QString qt(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// A file's name is bytes, and a QString holds only those that are UTF-8. So do Qt's file classes.
using Path = std::filesystem::path;
inline Path pathOf(const QString &text) { return text.toStdString(); }
/// For showing, not for opening.
inline QString displayName(const Path &path) { return qt(path.native()); }
/// In lower case, without the dot.
inline QString endingOf(const Path &path) { return displayName(path.extension()).mid(1).toLower(); }

/// `-` is standard input. Throws UserError, also for a file of more than `maxMegabytes`. The store
/// of a session does not count.
std::string readFile(const Path &path, uint32_t maxMegabytes);

struct SessionFile {
  session::Stripped stripped;
  LazyText whole;
};
/// Like readFile, but the store is read only when it is needed. An old session of a log comes
/// migrated.
SessionFile openSession(const Path &path, uint32_t maxMegabytes);

/// `-` is standard output. Replaces a file only by a whole new one, and not one of another kind: a
/// session replaces only a session, and nothing else does; a PNG or a PDF replaces only what is one
/// or is named as one. Throws UserError.
void writeFile(const Path &path, std::string_view bytes);
/// Throws what writeFile would for bytes that begin with `start`, and changes nothing.
void checkWritable(const Path &path, std::string_view start);

} // namespace irscope::client
