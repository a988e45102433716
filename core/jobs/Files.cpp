#include "jobs/Files.h"

#include "trace/Text.h"

#include <QFileInfo>
#include <QSaveFile>

namespace irscope::jobs {
namespace {

constexpr qint64 kMegabyte = 1 << 20;

[[noreturn]] void fail(std::string_view verb, const QString &path, const QString &cause) {
  throw UserError(concat("cannot ", verb, ' ', path.toStdString(), ": ", cause.toStdString()));
}

/// A device or a pipe must be written to, not replaced by a file.
bool isStream(const QString &path) {
  const QFileInfo file(path);
  return path == "-" || (file.exists() && !file.isFile() && !file.isDir());
}

void open(QSaveFile &file) {
  if (QFileInfo(file.fileName()).isDir())
    fail("write", file.fileName(), "it is a folder");
  if (!file.open(QIODevice::WriteOnly))
    fail("write", file.fileName(), file.errorString());
}

} // namespace

std::string readFile(const QString &path, uint32_t maxMegabytes) {
  QFile file(path);
  if (path != "-" && QFileInfo(path).isDir())
    fail("read", path, "it is a folder");
  if (!(path == "-" ? file.open(stdin, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly)))
    fail("read", path, file.errorString());
  const auto checkSize = [&](qint64 size) {
    if (size > maxMegabytes * kMegabyte)
      fail("read", path, QString("it is larger than %1 MB (--max-input-mb)").arg(maxMegabytes));
  };
  checkSize(file.size());
  std::string bytes;
  bytes.reserve(file.size());
  for (QByteArray piece; !(piece = file.read(kMegabyte)).isEmpty();) {
    bytes.append(piece.data(), piece.size());
    checkSize(static_cast<qint64>(bytes.size()));
  }
  if (file.error() != QFile::NoError)
    fail("read", path, file.errorString());
  return bytes;
}

void writeFile(const QString &path, std::string_view bytes) {
  const auto size = static_cast<qint64>(bytes.size());
  if (isStream(path)) {
    QFile stream(path);
    if (!(path == "-" ? stream.open(stdout, QIODevice::WriteOnly)
                      : stream.open(QIODevice::WriteOnly)) ||
        stream.write(bytes.data(), size) != size || !stream.flush())
      fail("write", path, stream.errorString());
    return;
  }
  QSaveFile file(path);
  open(file);
  // commit() does not report a failure to write what is still buffered.
  if (file.write(bytes.data(), size) != size || !file.flush() || !file.commit())
    fail("write", path, file.errorString());
}

void checkWritable(const QString &path) {
  if (QSaveFile file(path); !isStream(path))
    open(file);
}

} // namespace irscope::jobs
