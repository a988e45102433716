#include "client/Files.h"

#include "logs/Migration.h"
#include "session/Chunks.h"
#include "support/Text.h"

#include <QRandomGenerator>
#include <QScopeGuard>

#include <array>
#include <cstring>
#include <fstream>
#include <memory>

#include <unistd.h>

namespace irscope::client {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMegabyte = 1 << 20;

[[noreturn]] void fail(std::string_view verb, const Path &path,
                       std::string_view cause = std::strerror(errno)) {
  throw UserError(concat("cannot ", verb, ' ', path.native(), ": ", cause));
}

using File = std::unique_ptr<FILE, int (*)(FILE *)>;

File open(const Path &path, const char *mode, FILE *standardStream) {
  return path == "-" ? File(standardStream, [](FILE *) { return 0; })
                     : File(fopen(path.c_str(), mode), fclose);
}

bool writeAll(const File &file, std::string_view bytes) {
  return file && fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
         fflush(file.get()) == 0;
}

/// A device or a pipe must be written to, not replaced by a file.
bool isStream(const Path &path) {
  std::error_code ignored;
  return path == "-" || fs::is_other(path, ignored);
}

/// Writing goes through symbolic links, also to a file that is not there yet.
Path targetOf(const Path &path) {
  constexpr int kMostLinks = 40;
  std::error_code ignored;
  Path target = fs::absolute(path, ignored);
  for (int links = 0; fs::is_symlink(target, ignored); ++links) {
    if (links == kMostLinks)
      fail("write", path, std::strerror(ELOOP));
    target = target.parent_path() / fs::read_symlink(target, ignored);
  }
  return target;
}

void checkKind(const Path &path, std::string_view start) {
  std::array<char, 16> head{};
  const std::string_view old(head.data(),
                             std::ifstream(path).read(head.data(), head.size()).gcount());
  if (session::looksLikeSession(start) != session::looksLikeSession(old))
    fail("write", path,
         session::looksLikeSession(old)
             ? "it is a session, and this is not; remove it or choose another name"
             : "it exists and is not a session; remove it or choose another name");
  for (const auto &[magic, ending] : {std::pair("\x89PNG", ".png"), {"%PDF", ".pdf"}})
    if (start.starts_with(magic) && !old.starts_with(magic) &&
        displayName(path.extension()).toLower() != ending)
      fail("write", path,
           concat("it exists and is not a ", ending, " file; remove it or choose another name"));
}

/// It keeps the file open, and so reads the same one after another has taken its name.
session::ReadAt readerOf(const Path &path) {
  const std::shared_ptr<FILE> file = open(path, "rbe", stdin);
  if (!file)
    fail("read", path);
  return [file, path](uint64_t offset, size_t size) {
    std::string bytes(size, '\0');
    size_t filled = 0;
    for (ssize_t more = 1; more > 0 && filled < size; filled += more)
      if (more = pread(fileno(file.get()), &bytes[filled], size - filled,
                       static_cast<off_t>(offset + filled));
          more < 0)
        fail("read", path);
    bytes.resize(filled);
    return bytes;
  };
}

SessionFile inMemory(std::string whole) {
  const auto bytes = std::make_shared<const std::string>(std::move(whole));
  return {session::strip(bytes), LazyText::readBy([bytes] { return *bytes; })};
}

SessionFile migrated(SessionFile file) {
  std::optional<std::string> bytes = logs::withTextDumpsScanned(file.stripped);
  return bytes ? inMemory(std::move(*bytes)) : std::move(file);
}

void checkSize(const Path &path, size_t size, uint32_t maxMegabytes) {
  if (size > maxMegabytes * kMegabyte)
    fail("read", path, concat("it is larger than ", maxMegabytes, " MB (--max-input-mb)"));
}

} // namespace

std::string readFile(const Path &path, uint32_t maxMegabytes) {
  std::error_code sizeError;
  if (path != "-" && fs::is_directory(path, sizeError))
    fail("read", path, "it is a folder");
  const File file = open(path, "rbe", stdin);
  if (!file)
    fail("read", path);
  std::string bytes;
  size_t exempt = 0;
  if (const size_t size = fs::file_size(path, sizeError); path != "-" && !sizeError) {
    exempt = size > maxMegabytes * kMegabyte ? session::storeSizeOf(readerOf(path), size) : 0;
    checkSize(path, size - exempt, maxMegabytes);
    bytes.reserve(size);
  }
  std::array<char, 1 << 16> piece{};
  while (!feof(file.get()) && !ferror(file.get())) {
    bytes.append(piece.data(), fread(piece.data(), 1, piece.size(), file.get()));
    checkSize(path, std::max(bytes.size(), exempt) - exempt, maxMegabytes);
  }
  if (ferror(file.get()))
    fail("read", path);
  return bytes;
}

SessionFile openSession(const Path &path, uint32_t maxMegabytes) {
  std::error_code isStream;
  const uint64_t size = fs::file_size(path, isStream);
  if (path == "-" || isStream)
    return migrated(inMemory(readFile(path, maxMegabytes)));
  const session::ReadAt read = readerOf(path);
  checkSize(path, size - session::storeSizeOf(read, size), maxMegabytes);
  return migrated(
      {session::strip(read, size), LazyText::readBy([read, size] { return read(0, size); })});
}

void checkWritable(const Path &path, std::string_view start) {
  if (isStream(path))
    return;
  std::error_code absent;
  if (fs::is_directory(path, absent))
    fail("write", path, "it is a folder");
  if ((access(path.c_str(), W_OK) != 0 && errno != ENOENT) ||
      access(targetOf(path).parent_path().c_str(), W_OK) != 0)
    fail("write", path);
  if (fs::file_size(path, absent) > 0 && !absent)
    checkKind(path, start);
}

void writeFile(const Path &path, std::string_view bytes) {
  if (isStream(path)) {
    if (const File stream = open(path, "wbe", stdout); !writeAll(stream, bytes))
      fail("write", path);
    return;
  }
  checkWritable(path, bytes);
  const Path target = targetOf(path);
  const Path temporary =
      target.parent_path() / concat(".irscope-", QRandomGenerator::global()->generate());
  const File file = open(temporary, "wbxe", nullptr);
  if (!file)
    fail("write", path);
  auto cleanUp = qScopeGuard([&] { unlink(temporary.c_str()); });
  std::error_code absent;
  if (const fs::file_status old = fs::status(target, absent); !absent)
    fs::permissions(temporary, old.permissions(), absent);
  // Some file systems report a full disk only when the data is synced.
  if (!writeAll(file, bytes) || (fsync(fileno(file.get())) != 0 && errno != EINVAL) ||
      rename(temporary.c_str(), target.c_str()) != 0)
    fail("write", path);
  cleanUp.dismiss();
}

} // namespace irscope::client
