#pragma once

#include "client/Files.h"
#include "session/Recording.h"
#include "support/Registry.h"
#include "trace/Snapshot.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QTest>

namespace irscope::test {

using client::qt;

inline constexpr auto kHoist = "func.func(buffer-hoisting,buffer-loop-hoisting)";

QString testFile(const QString &name);
inline QString casePath(const QString &name) { return testFile("cases/" + name + ".mlir"); }
/// Empty if there is no corpus.
QString modelPath(const QString &name);
/// A path in a folder that lasts as long as the test program.
QString scratch(const QString &name);
QString written(const QString &name, const QByteArray &bytes);
QByteArray contentsOf(const QString &path);

struct Finished {
  int code = -1;
  QString out;
  QString error;

  [[nodiscard]] QJsonDocument json() const;
  [[nodiscard]] QJsonObject object() const { return json().object(); }
  [[nodiscard]] QJsonArray array() const { return json().array(); }
};
Finished run(const QString &program, const QStringList &arguments, const QByteArray &input = {});
Finished cli(const QStringList &arguments, const QByteArray &input = {});
QString irscopePath();
/// A file that the build has put beside irscope.
QString built(const QString &name);
/// Runs a test with LLVM's lit.
Finished lit(const QString &path);

/// Puts a shell script in the worker's place, for as long as it lives.
class FakeWorker {
public:
  explicit FakeWorker(const QByteArray &script);
  ~FakeWorker() { qunsetenv("IRSCOPE_WORKER"); }
  FakeWorker(const FakeWorker &) = delete;
  FakeWorker &operator=(const FakeWorker &) = delete;

  /// What a worker writes to send these bytes of a session.
  static QByteArray replyWith(const QByteArray &sessionBytes);
};

/// The path of what mlir-opt prints after one pass.
QString logOfOneDump();
/// Records with the command line, and returns the path of the session.
QString sessionOf(const QString &input, const QStringList &options = {}, int expectedCode = 0);
Recording recordingOf(const QString &input, const QStringList &options = {}, int expectedCode = 0);

/// The first step of this kind, and of this name if one is given; 0 if there is none.
StepIndex firstStep(const Trace &trace, StepKind kind, std::string_view name = {});
/// The last op of this name in the snapshot.
OpId opNamed(const Snapshot &ir, std::string_view name);
ValueId valueNamed(const Trace &trace, std::string_view name);

/// Shows the whole text when the part is missing. As an argument, `whole` may lie in a temporary.
template <typename Part>
bool verifyContains(const QString &whole, const Part &part, const char *statement, const char *file,
                    int line) {
  return QTest::qVerify(whole.contains(part), statement, qPrintable(whole.left(2000)), file, line);
}

QString examplePath();
/// The bytes of a small session.
inline QByteArray oldSession() { return contentsOf(testFile("sessions/format-1.irscope")); }

QString chainOfInserts(int length);
/// `count` copies of `pattern`, each with its number for every `$`.
QByteArray numbered(const QByteArray &pattern, int count, const QByteArray &separator = "\n");

inline QString compact(const QJsonValue &array) {
  return QJsonDocument(array.toArray()).toJson(QJsonDocument::Compact);
}

QJsonObject reportOf(const QString &session);

QString resultOf(const QString &input, const QStringList &options = {});

QString exported(const QString &command, const QString &session, const QString &name,
                 const QStringList &options = {});

} // namespace irscope::test

/// For a program that setup.sh installs on Debian only.
#define NEEDS_PROGRAM(name)                                                                        \
  do {                                                                                             \
    if (QStandardPaths::findExecutable(name).isEmpty())                                            \
      QSKIP(name " is not installed.");                                                            \
  } while (false)

#define VERIFY_CONTAINS(whole, part)                                                               \
  do {                                                                                             \
    if (!irscope::test::verifyContains(whole, part, #whole " contains " #part, __FILE__,           \
                                       __LINE__))                                                  \
      return;                                                                                      \
  } while (false)
