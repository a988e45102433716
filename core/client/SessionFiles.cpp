#include "client/SessionFiles.h"

#include "analysis/provenance/Matching.h"
#include "session/Reader.h"
#include "support/Text.h"

#include <QScopeGuard>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace irscope::client {
namespace {

/// The session at `path`, if someone has written in it.
std::optional<Recording> annotatedSessionAt(const Path &path) {
  if (std::error_code absent; !std::filesystem::is_regular_file(path, absent) || path == "-")
    return std::nullopt;
  try {
    const SessionFile file = openSession(path, UINT32_MAX);
    return session::mayHaveNotes(file.stripped.bytes)
               ? std::optional(session::readSession(file.stripped))
               : std::nullopt;
  } catch (const session::NewerFormat &error) {
    throw UserError(concat("cannot write ", path.native(),
                           ": it may have notes, which would be lost, since ", error.what()));
  } catch (const session::FormatError &) {
    return std::nullopt;
  }
}

SavedSession carryOver(const Recording &former, const Recording &now,
                       const std::function<bool(const Note &)> &isSuperseded) {
  const analysis::Matching matching(former.trace, now.trace);
  SavedSession saved;
  Annotations all = now.annotations;
  for (const Note &note : former.annotations.notes) {
    const auto [placed, isExact] = matching.nearestNote(0, note);
    if ((isSuperseded && isSuperseded(note)) ||
        std::ranges::count(now.annotations.notes, placed) > 0)
      continue;
    all.notes.push_back(placed);
    ++saved.carriedNotes;
    saved.movedNotes += isExact ? 0 : 1;
  }
  // A caller that supersedes notes has seen the rest too, and may have removed it.
  if (!isSuperseded || saved.carriedNotes > 0) {
    all.title = all.title.empty() ? former.annotations.title : all.title;
    all.exercise = all.exercise.text.empty() ? former.annotations.exercise : all.exercise;
    for (const Breakpoint &each : former.annotations.breakpoints)
      if (const auto kept = matching.counterpart(0, each);
          kept && !std::ranges::count(all.breakpoints, *kept))
        all.breakpoints.push_back(*kept);
  }
  if (all != now.annotations)
    saved.annotations = std::move(all);
  return saved;
}

} // namespace

SavedSession saveSession(const Path &path, const std::string &bytes,
                         const std::function<bool(const Note &)> &isSuperseded) {
  // Another irscope must not save between the reading and the writing.
  const int folder = ::open((path.parent_path() / ".").c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  const auto unlock = qScopeGuard([folder] { close(folder); });
  flock(folder, LOCK_EX);
  const std::optional<Recording> former = annotatedSessionAt(path);
  const SavedSession saved =
      former ? carryOver(*former, session::readSession(bytes), isSuperseded) : SavedSession();
  if (saved.annotations)
    writeFile(path, session::withAnnotations(bytes, *saved.annotations));
  else
    writeFile(path, bytes);
  return saved;
}

} // namespace irscope::client
