#include "support/Support.h"

#include "protocol/Codec.h"
#include "session/Reader.h"
#include "support/Text.h"

#include <QProcess>
#include <QSaveFile>

namespace irscope::test {

QString testFile(const QString &name) { return IRSCOPE_TESTS_DIR "/" + name; }

QString modelPath(const QString &name) {
  const QString corpus = qEnvironmentVariable("IRSCOPE_CORPUS");
  return corpus.isEmpty() ? "" : corpus + "/models/" + name + ".mlir";
}

QString scratch(const QString &name) {
  static const QTemporaryDir folder;
  return folder.filePath(name);
}

QString written(const QString &name, const QByteArray &bytes) {
  QSaveFile file(scratch(name));
  if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.commit())
    qFatal("cannot write %s", qPrintable(file.fileName()));
  return scratch(name);
}

QByteArray contentsOf(const QString &path) {
  constexpr uint32_t kMegabytes = 1024;
  return QByteArray::fromStdString(client::readFile(client::pathOf(path), kMegabytes));
}

QJsonDocument Finished::json() const {
  QJsonDocument document = QJsonDocument::fromJson(out.toUtf8());
  if (document.isNull())
    qFatal("there is no JSON, and the exit code is %d: %s", code, qPrintable(error));
  return document;
}

Finished run(const QString &program, const QStringList &arguments, const QByteArray &input) {
  QProcess process;
  process.start(program, arguments);
  if (!process.waitForStarted(-1))
    qFatal("%s does not start", qPrintable(program));
  process.write(input);
  process.closeWriteChannel();
  const bool exited = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
  return {exited ? process.exitCode() : -1, process.readAllStandardOutput(),
          process.readAllStandardError()};
}

QString built(const QString &name) { return QCoreApplication::applicationDirPath() + '/' + name; }

QString irscopePath() { return built("irscope"); }

Finished lit(const QString &path) {
  written("lit.cfg", R"(import lit.formats
config.name = "irscope"
config.suffixes = [".mlir"]
config.test_format = lit.formats.ShTest(False)
config.environment["PATH"] = ")" IRSCOPE_LLVM_TOOLS R"(:" + config.environment["PATH"]
)");
  return run(IRSCOPE_LLVM_TOOLS "/lit", {"-v", path});
}

Finished cli(const QStringList &arguments, const QByteArray &input) {
  return run(irscopePath(), arguments, input);
}

FakeWorker::FakeWorker(const QByteArray &script) {
  const QString path = written("worker.sh", "#!/bin/sh\n" + script + '\n');
  QFile::setPermissions(path, QFile::ReadOwner | QFile::ExeOwner);
  qputenv("IRSCOPE_WORKER", path.toUtf8());
}

QByteArray FakeWorker::replyWith(const QByteArray &sessionBytes) {
  const protocol::Reply reply =
      protocol::SessionChunks{{{sessionBytes.data(), static_cast<size_t>(sessionBytes.size())}}};
  const protocol::Encoded encoded(reply);
  return QByteArray::fromStdString(joined(encoded.pieces(), ""));
}

QString logOfOneDump() {
  const QStringList arguments{casePath("conflict"), "--cse", "--mlir-print-ir-after-all"};
  return written("passes.log", run("mlir-opt-22", arguments).error.toUtf8());
}

QString sessionOf(const QString &input, const QStringList &options, int expectedCode) {
  static int count = 0;
  const QString path = scratch(QString("%1.irscope").arg(++count));
  const Finished recorded = cli(QStringList{"record", input, "-o", path} + options);
  if (recorded.code != expectedCode)
    qFatal("recording %s ended with %d: %s", qPrintable(input), recorded.code,
           qPrintable(recorded.error));
  return path;
}

Recording recordingOf(const QString &input, const QStringList &options, int expectedCode) {
  return session::readSession(contentsOf(sessionOf(input, options, expectedCode)).toStdString());
}

StepIndex firstStep(const Trace &trace, StepKind kind, std::string_view name) {
  for (StepIndex step = 1; step <= trace.stepCount(); ++step)
    if (trace.step(step).kind == kind &&
        (name.empty() || trace.text(trace.step(step).name) == name))
      return step;
  return 0;
}

OpId opNamed(const Snapshot &ir, std::string_view name) {
  OpId found{};
  ir.walk(OpId::Root, [&](OpId op) {
    found = ir.trace().opName(op) == name ? op : found;
    return true;
  });
  return found;
}

ValueId valueNamed(const Trace &trace, std::string_view name) {
  for (uint32_t id = 1; id <= trace.valueCount(); ++id)
    if (trace.valueName(ValueId{id}) == name)
      return ValueId{id};
  return ValueId::None;
}

QString examplePath() { return testFile("../resources/example.mlir"); }

QByteArray numbered(const QByteArray &pattern, int count, const QByteArray &separator) {
  QByteArrayList copies;
  for (int number = 0; number < count; ++number)
    copies << QByteArray(pattern).replace('$', QByteArray::number(number));
  return copies.join(separator);
}

QString chainOfInserts(int length) {
  QString text = "func.func @f(%t0: tensor<4xf32>, %x: f32, %i: index) -> tensor<4xf32> {\n";
  for (int index = 1; index <= length; ++index)
    text += QString("%t%1 = tensor.insert %x into %t%2[%i] : tensor<4xf32>\n")
                .arg(index)
                .arg(index - 1);
  return written("chain.mlir",
                 (text + QString("return %t%1 : tensor<4xf32>\n}").arg(length)).toUtf8());
}

QJsonObject reportOf(const QString &session) { return cli({"report", session, "--json"}).object(); }

QString resultOf(const QString &input, const QStringList &options) {
  return cli({"show", sessionOf(input, options)}).out;
}

QString exported(const QString &command, const QString &session, const QString &name,
                 const QStringList &options) {
  const Finished done = cli(QStringList{command, session, "-o", scratch(name)} + options);
  if (done.code != 0)
    qFatal("%s", qPrintable(done.error));
  return scratch(name);
}

} // namespace irscope::test
