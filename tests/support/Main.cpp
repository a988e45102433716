// Runs the test class that the first argument names. The other arguments are QtTest's.

#include "support/Registry.h"

#include <QTest>

#ifdef QT_WIDGETS_LIB
#include <QApplication>
using Application = QApplication;
#else
using Application = QCoreApplication;
#endif

int main(int argc, char **argv) {
  const Application application(argc, argv);
  Application::setAttribute(Qt::AA_Use96Dpi);
  QStringList arguments = Application::arguments();
  const auto &classes = irscope::test::testClasses();
  const auto found = classes.find(arguments.value(1).toStdString());
  if (found == classes.end()) {
    std::fputs("The first argument is one of:\n", stderr);
    for (const auto &[name, create] : classes)
      std::fprintf(stderr, "  %s\n", name.c_str());
    return 2;
  }
  arguments.removeAt(1);
  return QTest::qExec(found->second().get(), arguments);
}
