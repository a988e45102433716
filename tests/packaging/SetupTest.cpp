#include "support/Support.h"

#include <QDir>

using namespace irscope;
using namespace irscope::test;

namespace {

/// Runs setup.sh on a machine that lacks every package, and whose apt-get has this plan.
Finished setUp(const QByteArray &plan) {
  const auto mock = [](const QString &name, const QByteArray &script) {
    QFile::setPermissions(written("bin/" + name, "#!/bin/sh\n" + script),
                          QFile::ReadOwner | QFile::ExeOwner);
  };
  QDir().mkpath(scratch("bin"));
  mock("dpkg-query", "exit 1");
  mock("sudo", "exec \"$@\"");
  mock("cmake", "echo configuring; exit 1");
  mock("apt-get", "case \"$*\" in *--simulate*) echo '" + plan + "';; *) echo \"ran $*\";; esac");
  // A copy, since the script works on the tree that it is in.
  QDir().mkpath(scratch("packaging"));
  QFile::copy(testFile("../packaging/setup.sh"), scratch("packaging/setup.sh"));
  return run("env", {"-u", "SUDO_USER", "PATH=" + scratch("bin:") + qgetenv("PATH"),
                     scratch("packaging/setup.sh"), "run"});
}

} // namespace

class SetupTest : public QObject {
  Q_OBJECT

private slots:
  void aConflictStopsItAndIsNamed() {
    const Finished stopped = setUp("Remv libmlir-19 [1:19.1.7]\nInst libmlir-22 (1:22.1.8)");
    QCOMPARE(stopped.code, 1);
    VERIFY_CONTAINS(stopped.error, "would remove: libmlir-19\n");
    QVERIFY(!stopped.out.contains("ran install") && !stopped.out.contains("configuring"));
  }

  void onlyAPrecompiledHeaderFromBeforeAnUpdateIsRemoved() {
    QDir().mkpath(scratch("build"));
    const QString fresh = written("build/fresh.pch", "");
    const QString stale = written("build/stale.pch", "");
    QCOMPARE(run("touch", {"--date=2001-01-01", stale}).code, 0);
    setUp("");
    QVERIFY(QFile::exists(fresh) && !QFile::exists(stale));
  }

  void aptIsForbiddenToRemove() {
    const Finished installed = setUp("Inst libmlir-22 (1:22.1.8)");
    VERIFY_CONTAINS(installed.out, "ran install -y -qq --no-remove");
    VERIFY_CONTAINS(installed.out, "configuring");
  }
};

IRSCOPE_TEST(SetupTest)
#include "SetupTest.moc"
