#include "input/RunLines.h"

#include "input/Flags.h"
#include "input/Pipelines.h"
#include "support/Strings.h"
#include "support/Text.h"

#include <algorithm>
#include <map>
#include <utility>

namespace irscope::input {
namespace {

constexpr size_t kMostOffers = 32;
constexpr size_t kLongestPipeline = 1 << 16;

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

struct Command {
  std::vector<std::string> words;
  bool readsPipe = false;
};

std::vector<Command> commandsOf(std::string_view line) {
  std::vector<Command> commands(1);
  bool inWord = false;
  char quote = 0;
  char previous = 0;
  bool isEscaped = false;
  for (const char c : line) {
    const char before = std::exchange(previous, c);
    // The "&" of "2>&1" ends no command.
    if (!quote && !isEscaped && contains(" \t|;&", {&c, 1}) && (c != '&' || before != '>')) {
      inWord = false;
      if (c != ' ' && c != '\t')
        commands.push_back({{}, c == '|' && before != '|'});
      continue;
    }
    std::vector<std::string> &words = commands.back().words;
    if (!std::exchange(inWord, true))
      words.emplace_back();
    // Between double quotes, a backslash stays unless it escapes a quote or itself.
    if (std::exchange(isEscaped, false))
      words.back() += quote && c != '"' && c != '\\' ? concat('\\', c) : concat(c);
    else if (c == '\\' && quote != '\'')
      isEscaped = true;
    else if (quote ? c == quote : c == '"' || c == '\'')
      quote = quote ? '\0' : c;
    else
      words.back() += c;
  }
  return commands;
}

/// Expands lit's names for the file and its folder, in the values of a pipeline's options.
std::string withPaths(std::string pipeline, const std::filesystem::path &file) {
  constexpr std::string_view kDelimiters = " =,{}()";
  const std::string folder = file.has_parent_path() ? file.parent_path().native() : ".";
  for (size_t at = 0; (at = pipeline.find('%', at)) < pipeline.size() - 1; ++at) {
    if (!contains("Sps", {&pipeline[at + 1], 1}) || at == 0 ||
        !contains("=,{\"'", {&pipeline[at - 1], 1}))
      continue;
    const size_t end = std::min(pipeline.find_first_of(kDelimiters, at), pipeline.size());
    std::string path =
        (pipeline[at + 1] == 's' ? file.native() : folder) + pipeline.substr(at + 2, end - at - 2);
    if (path.find_first_of(kDelimiters) != std::string::npos &&
        !contains("\"'", {&pipeline[at - 1], 1}))
      path = concat('"', path, '"');
    pipeline.replace(at, end - at, path);
    at += path.size() - 1;
  }
  return pipeline;
}

/// What is inside `builtin.module(...)`, or else the text itself.
std::string passesOf(const std::string &text) {
  const std::optional<Pipeline> entries = parsePipeline(text);
  const bool isWhole =
      entries && entries->size() == 1 && entries->front().nests &&
      (entries->front().name == "builtin.module" || entries->front().name == "any");
  return isWhole ? spell(entries->front().inner) : text;
}

/// Follows the IR from one command to the next.
class Script {
public:
  /// The first pipe of the line that runs passes, and those that read its file.
  std::optional<Offer> offerOf(std::string_view line) {
    std::optional<Offer> found;
    bool isFound = false;
    Offer piped;
    std::string stranger;
    std::string handedOn;
    for (const Command &command : commandsOf(line)) {
      if (!command.readsPipe) {
        isFound = found.has_value();
        piped = {};
        stranger.clear();
      }
      const auto tool = std::ranges::find_if(command.words, [](const std::string &word) {
        return word[0] != '-' && contains(word, "-opt");
      });
      if (tool == command.words.end()) {
        if (found && stranger.empty() && !command.words.empty())
          stranger = command.words.front();
      } else if (!stranger.empty()) {
        if (!isFound)
          found->endsBefore = stranger;
      } else {
        const Files files = run({tool + 1, command.words.end()}, piped);
        if (!handedOn.empty() && files.input == handedOn)
          isFound = false;
        if (!isFound && !piped.pipeline.empty()) {
          found = piped;
          handedOn = files.output;
        }
      }
    }
    return found;
  }

private:
  struct Files {
    std::string input; ///< Only one that an earlier command wrote.
    std::string output;
  };

  /// `soFar` is what made the command's standard input, and then what made its output.
  Files run(const std::vector<std::string> &arguments, Offer &soFar) {
    const Flags flags = splitFlags(arguments, [](const std::string &name) -> std::optional<int> {
      if (name == "pass-pipeline" || name == "p" || name == "o" || name.starts_with("load-"))
        return 1;
      return name == "allow-unregistered-dialect" ? std::optional(0) : std::nullopt;
    });
    std::string pipeline = flags.passes;
    std::string source;
    std::string output;
    bool allowsUnregistered = false;
    for (auto at = flags.rest.begin(); at != flags.rest.end(); ++at) {
      const bool hasNext = at + 1 != flags.rest.end();
      allowsUnregistered |= *at == "--allow-unregistered-dialect";
      if ((*at == "--pass-pipeline" || *at == "-p") && hasNext)
        pipeline = *++at;
      else if ((*at == "-o" || *at == ">") && hasNext)
        output = *++at;
      else if (at->starts_with('>'))
        output = at->substr(1);
      else if (files_.contains(*at))
        source = *at;
    }
    if (!source.empty())
      soFar = files_.at(source);
    if (soFar.pipeline.empty())
      soFar.pipeline = pipeline;
    else if (!pipeline.empty() && soFar.pipeline.size() < kLongestPipeline)
      soFar.pipeline = concat(passesOf(soFar.pipeline), ',', passesOf(pipeline));
    soFar.allowUnregisteredDialects |= allowsUnregistered;
    soFar.verifiesEach &= flags.verifiesEach;
    if (soFar.unsupported.empty())
      soFar.unsupported = flags.unsupported;
    if (!output.empty() && output != "-")
      files_[output] = soFar;
    return {source, output};
  }

  /// What made each file that a command has written.
  std::map<std::string, Offer> files_;
};

} // namespace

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
  return Offer{"reproducer", pipeline, false,
               !contains(text.substr(resource), "verify_each: false")};
}

std::vector<Offer> offeredPipelines(std::string_view text, const std::filesystem::path &path) {
  std::vector<std::pair<std::string, std::string>> definitions;
  std::vector<Offer> offers;
  Script script;
  std::string command;
  size_t firstLine = 0;
  size_t number = 0;
  for (std::string_view line : linesOf(text)) {
    ++number;
    line = trimmed(line);
    const size_t colon = line.starts_with("//") ? line.find(':') : std::string_view::npos;
    const std::string_view directive =
        colon == std::string_view::npos
            ? ""
            : trimmed(line.substr(0, colon).substr(std::min(colon, line.find_first_not_of('/'))));
    if (directive != "RUN" && directive != "DEFINE" && directive != "REDEFINE")
      continue;
    firstLine = command.empty() ? number : firstLine;
    command += line.substr(colon + 1);
    if (command.ends_with('\\')) {
      command.pop_back();
    } else if (directive != "RUN") {
      define(std::exchange(command, {}), definitions);
    } else if (auto offer = script.offerOf(substituted(std::exchange(command, {}), definitions));
               offer && offers.size() < kMostOffers) {
      offer->source = concat("RUN line ", firstLine);
      offer->pipeline = path.empty() ? offer->pipeline : withPaths(offer->pipeline, path);
      offers.push_back(std::move(*offer));
    }
  }
  if (std::optional<Offer> offer = reproducerOf(text))
    offers.push_back(std::move(*offer));
  return offers;
}

} // namespace irscope::input
