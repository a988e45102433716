#include "input/Flags.h"

#include "support/Text.h"

#include <algorithm>
#include <array>

namespace irscope::input {
namespace {

bool onlyAffectsOutput(std::string_view name) {
  constexpr std::array kPrefixes = {"mlir-",
                                    "debug",
                                    "verify-roundtrip",
                                    "verify-region-info",
                                    "emit-bytecode",
                                    "elide-resource-data-from-bytecode",
                                    "dump-pass-pipeline",
                                    "output-split-marker",
                                    "log-actions-to"};
  return std::ranges::any_of(kPrefixes, [&](auto prefix) { return name.starts_with(prefix); });
}

/// Whether a flag that is no pass may have its value in the next word.
bool takesValue(std::string_view name) {
  constexpr std::array kNames = {"debug-only",
                                 "debug-counter",
                                 "emit-bytecode-version",
                                 "irdl-file",
                                 "log-actions-to",
                                 "mlir-debug-counter",
                                 "mlir-diagnostic-verbosity-level",
                                 "mlir-generate-reproducer",
                                 "mlir-output-format",
                                 "mlir-pass-pipeline-crash-reproducer",
                                 "mlir-pass-statistics-display",
                                 "mlir-print-ir-after",
                                 "mlir-print-ir-before",
                                 "mlir-print-ir-tree-dir",
                                 "mlir-timing-display",
                                 "output-split-marker"};
  return name.ends_with("-if-larger") || std::ranges::count(kNames, name) > 0;
}

std::string_view unquoted(std::string_view text) {
  const bool quoted =
      text.size() >= 2 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
  return quoted ? text.substr(1, text.size() - 2) : text;
}

/// Takes in a flag that may change the result, and says whether it is one.
bool takeMode(std::string_view name, std::string_view value, Flags &flags) {
  constexpr std::array kUnsupported = {"no-implicit-module",
                                       "mlir-very-unsafe-disable-verifier-on-parsing",
                                       "mlir-debug-counter", "debug-counter", "irdl-file"};
  const bool isOn = value != "0" && value != "false" && value != "False" && value != "FALSE";
  const bool hasOtherMarker = name == "split-input-file" && !value.empty() && value != "// -----";
  if (hasOtherMarker || std::ranges::count(kUnsupported, name) > 0) {
    if (isOn && flags.unsupported.empty())
      flags.unsupported = concat("--", name, hasOtherMarker ? " with a marker of its own" : "");
  } else if (name == "verify-each") {
    flags.verifiesEach = isOn;
  } else if (name == "mlir-timing") {
    flags.wantsTiming = isOn;
  } else if (name == "run-reproducer") {
    flags.runsReproducer = isOn;
  } else if (name == "split-input-file") {
    flags.splitsInput = true;
  } else if (name == "verify-diagnostics") {
    flags.verifiesDiagnostics = isOn;
  } else {
    return false;
  }
  return true;
}

} // namespace

Flags splitFlags(const std::vector<std::string> &arguments,
                 const std::function<std::optional<int>(const std::string &)> &isOwn) {
  Flags flags;
  for (auto at = arguments.begin(); at != arguments.end(); ++at) {
    const size_t start = at->find_first_not_of('-');
    if (*at == "--") {
      flags.rest.insert(flags.rest.end(), at, arguments.end());
      break;
    }
    if (start == 0 || start == std::string::npos) {
      flags.rest.push_back(*at);
      continue;
    }
    const size_t equals = at->find('=');
    const std::string name = at->substr(start, equals - std::min(start, equals));
    const std::string value = equals == std::string::npos ? "" : at->substr(equals + 1);
    if (const std::optional<int> values = isOwn(name)) {
      const std::string spelled = concat(name.size() > 1 ? "--" : "-", name);
      const bool attached = equals != std::string::npos;
      flags.rest.push_back(attached && *values == 0 ? concat(spelled, '=', value) : spelled);
      if (*values > 0 && attached)
        flags.rest.push_back(value);
      else if (*values > 0 && at + 1 != arguments.end())
        flags.rest.push_back(*++at);
    } else if (!takeMode(name, unquoted(value), flags) && !onlyAffectsOutput(name)) {
      flags.passes += concat(flags.passes.empty() ? "" : ",", name);
      if (!value.empty())
        flags.passes += concat('{', unquoted(value), '}');
    } else if (takesValue(name) && equals == std::string::npos && at + 1 != arguments.end()) {
      ++at;
    }
  }
  return flags;
}

} // namespace irscope::input
