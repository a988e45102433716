#pragma once

#include <QObject>

#include <map>
#include <memory>
#include <string>

namespace irscope::test {

inline auto &testClasses() {
  static std::map<std::string, std::unique_ptr<QObject> (*)()> classes;
  return classes;
}

template <class Test> bool registerTest(const char *name) noexcept {
  testClasses()[name] = []() -> std::unique_ptr<QObject> { return std::make_unique<Test>(); };
  return true;
}

} // namespace irscope::test

/// Stands where QTEST_MAIN would. The class has the name of its file.
#define IRSCOPE_TEST(Class)                                                                        \
  [[maybe_unused]] static const bool kRegistered##Class =                                          \
      irscope::test::registerTest<Class>(#Class);
