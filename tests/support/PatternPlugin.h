#pragma once

#include "support/Support.h"

namespace irscope::test {

inline QStringList withPatternPlugin(const QStringList &words) {
  return words + QStringList{"--load-pass-plugin", built("libpattern-plugin.so")};
}

inline QString sessionWithPatternPlugin(const char *pass = "shift", int expectedCode = 0) {
  return sessionOf(casePath("debugging/average"), withPatternPlugin({"-p", pass}), expectedCode);
}

/// The number of the plugin's line that ends in this comment.
inline int lineOfPlugin(const char *comment) {
  const QByteArray text = contentsOf(testFile("support/programs/PatternPlugin.cpp"));
  return static_cast<int>(text.left(text.indexOf(QByteArray("// ") + comment + '\n')).count('\n')) +
         1;
}

/// The number of the step that is the `nth` of this name, from 0.
inline QString stepNamed(const QString &session, const QString &name, int nth = 0) {
  for (const QJsonValue step : cli({"steps", session, "--json"}).array())
    if (step["name"] == name && nth-- == 0)
      return QString::number(step["index"].toInt());
  return "none";
}

/// The pipeline in the first lines of a case.
inline QString pipelineOfCase(const QString &name) {
  return QString(contentsOf(casePath(name))).section("// Pipeline: ", 1).section('\n', 0, 0);
}

} // namespace irscope::test
