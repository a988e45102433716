#include "input/Flags.h"

#include "input/Strings.h"
#include "trace/Text.h"

#include <algorithm>
#include <array>
#include <utility>

namespace irscope::input {
namespace {

constexpr size_t kMostOffers = 32;

bool onlyAffectsOutput(std::string_view name) {
  constexpr std::array<std::string_view, 10> kPrefixes = {"mlir-",
                                                          "no-implicit-module",
                                                          "debug",
                                                          "verify-",
                                                          "split-input-file",
                                                          "emit-bytecode",
                                                          "dump-pass-pipeline",
                                                          "output-split-marker",
                                                          "log-actions-to",
                                                          "run-reproducer"};
  return std::ranges::any_of(kPrefixes, [&](auto prefix) { return name.starts_with(prefix); });
}

/// Those of them whose value may be the next word.
bool takesValue(std::string_view name) {
  constexpr std::array kNames = {"debug-only",
                                 "emit-bytecode-version",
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

/// Expands the `%{name}` that lit's DEFINE lines have defined.
std::string substituted(std::string text,
                        const std::vector<std::pair<std::string, std::string>> &definitions) {
  constexpr size_t kLongest = 1 << 16;
  for (const auto &[name, value] : definitions)
    for (size_t at = 0; text.size() < kLongest && (at = text.find(name, at)) != std::string::npos;
         at += value.size())
      text.replace(at, name.size(), value);
  return text;
}

/// Takes in `%{name} = value`. Later names come first, so that they may use earlier ones.
void define(std::string_view text, std::vector<std::pair<std::string, std::string>> &definitions) {
  const size_t equals = text.find('=');
  const std::string name(trimmed(text.substr(0, equals)));
  if (equals == std::string_view::npos || !name.starts_with("%{"))
    return;
  auto known = std::ranges::find(definitions, name, &std::pair<std::string, std::string>::first);
  if (known == definitions.end())
    known = definitions.emplace(definitions.begin(), name, "");
  known->second = trimmed(text.substr(equals + 1));
}

std::string_view unquoted(std::string_view text) {
  const bool quoted =
      text.size() >= 2 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
  return quoted ? text.substr(1, text.size() - 2) : text;
}

/// The commands of a shell line, each as its words.
std::vector<std::vector<std::string>> commandsOf(std::string_view line) {
  std::vector<std::vector<std::string>> commands(1);
  bool inWord = false;
  char quote = 0;
  for (const char c : line) {
    if (!quote && contains(" \t|;&", {&c, 1})) {
      inWord = false;
      if (c != ' ' && c != '\t')
        commands.emplace_back();
      continue;
    }
    if (!std::exchange(inWord, true))
      commands.back().emplace_back();
    if (quote ? c == quote : c == '"' || c == '\'')
      quote = quote ? '\0' : c;
    else
      commands.back().back() += c;
  }
  return commands;
}

std::optional<Offer> offerOf(const std::vector<std::string> &command) {
  const auto tool = std::ranges::find_if(
      command, [](const std::string &word) { return word[0] != '-' && contains(word, "-opt"); });
  if (tool == command.end())
    return std::nullopt;
  const Flags flags =
      splitFlags({tool + 1, command.end()}, [](const std::string &name) -> std::optional<int> {
        if (name == "pass-pipeline" || name == "p" || name == "o" || name.starts_with("load-"))
          return 1;
        return name == "allow-unregistered-dialect" ? std::optional(0) : std::nullopt;
      });
  Offer offer{"", flags.passes};
  for (size_t index = 0; index < flags.rest.size(); ++index) {
    const std::string &word = flags.rest[index];
    offer.allowUnregisteredDialects |= word == "--allow-unregistered-dialect";
    if ((word == "--pass-pipeline" || word == "-p") && index + 1 < flags.rest.size())
      offer.pipeline = flags.rest[index + 1];
  }
  return offer.pipeline.empty() ? std::nullopt : std::optional(offer);
}

std::optional<Offer> reproducerOf(std::string_view text) {
  constexpr std::string_view kKey = "pipeline: \"";
  // It ends its file, which may be huge.
  constexpr size_t kTail = 1 << 20;
  text.remove_prefix(text.size() - std::min(text.size(), kTail));
  const size_t resource = text.rfind("mlir_reproducer");
  const size_t key = resource == std::string_view::npos ? resource : text.find(kKey, resource);
  if (key == std::string_view::npos)
    return std::nullopt;
  std::string pipeline;
  for (size_t at = key + kKey.size(); at < text.size() && text[at] != '"'; ++at) {
    if (text.substr(at).starts_with("\\22")) {
      pipeline += '"';
      at += 2;
    } else {
      at += text[at] == '\\' && at + 1 < text.size() ? 1 : 0;
      pipeline += text[at];
    }
  }
  return Offer{"reproducer", pipeline};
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
    } else if (!onlyAffectsOutput(name)) {
      flags.passes += concat(flags.passes.empty() ? "" : ",", name);
      if (!value.empty())
        flags.passes += concat('{', unquoted(value), '}');
    } else if (takesValue(name) && equals == std::string::npos && at + 1 != arguments.end()) {
      ++at;
    }
  }
  return flags;
}

std::vector<Offer> offeredPipelines(std::string_view text) {
  std::vector<std::pair<std::string, std::string>> definitions;
  std::vector<Offer> offers;
  std::string command;
  size_t firstLine = 0;
  size_t number = 0;
  for (std::string_view line : linesOf(text)) {
    ++number;
    line = trimmed(line);
    const size_t colon = line.starts_with("//") ? line.find(':') : std::string_view::npos;
    const std::string_view directive =
        colon == std::string_view::npos ? "" : trimmed(line.substr(2, colon - 2));
    if (directive != "RUN" && directive != "DEFINE" && directive != "REDEFINE")
      continue;
    firstLine = command.empty() ? number : firstLine;
    command += line.substr(colon + 1);
    if (command.ends_with('\\')) {
      command.pop_back();
      continue;
    }
    if (directive != "RUN") {
      define(std::exchange(command, {}), definitions);
      continue;
    }
    for (const std::vector<std::string> &words :
         commandsOf(substituted(std::exchange(command, {}), definitions)))
      if (std::optional<Offer> offer = offerOf(words); offer && offers.size() < kMostOffers) {
        offer->source = concat("RUN line ", firstLine);
        offers.push_back(std::move(*offer));
        break;
      }
  }
  if (std::optional<Offer> offer = reproducerOf(text))
    offers.push_back(std::move(*offer));
  return offers;
}

} // namespace irscope::input
