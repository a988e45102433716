#pragma once

#include "explain/findings/Findings.h"
#include "support/InProcess.h"

namespace irscope::test {

/// What the findings of one kind say.
inline QStringList findingsOfKind(const Recording &recording, std::string_view kind) {
  QStringList texts;
  for (const explain::Finding &each : explain::findingsOf(recording))
    if (each.kind == kind)
      texts << qt(each.explanation.text());
  return texts;
}

} // namespace irscope::test
