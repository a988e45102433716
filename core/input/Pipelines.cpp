#include "input/Pipelines.h"

#include "support/Strings.h"
#include "support/Text.h"

#include <algorithm>
#include <array>

namespace irscope::input {
namespace {

constexpr unsigned kDeepestNesting = 64;

/// The length of the start of `text` that has none of `stops` outside quotes and braces.
std::optional<size_t> lengthUpTo(std::string_view text, std::string_view stops) {
  unsigned depth = 0;
  char quote = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (quote)
      quote = c == quote ? '\0' : quote;
    else if (depth == 0 && stops.find(c) != std::string_view::npos)
      return at;
    else if (c == '"' || c == '\'')
      quote = c;
    else if (c == '{')
      ++depth;
    else if (c == '}' && depth-- == 0)
      return std::nullopt;
  }
  return depth || quote ? std::nullopt : std::optional(text.size());
}

bool take(std::string_view &rest, char wanted) {
  rest = trimmed(rest);
  if (!rest.starts_with(wanted))
    return false;
  rest.remove_prefix(1);
  return true;
}

std::optional<Pipeline> parseList(std::string_view &rest, unsigned depth) {
  Pipeline list;
  if (trimmed(rest).empty() || trimmed(rest).starts_with(')'))
    return list;
  do {
    const size_t end = std::min(rest.find_first_of(",(){}"), rest.size());
    PipelineEntry entry{std::string(trimmed(rest.substr(0, end)))};
    rest.remove_prefix(end);
    if (entry.name.empty())
      return std::nullopt;
    if (take(rest, '{')) {
      const std::optional<size_t> length = lengthUpTo(rest, "}");
      if (!length || *length == rest.size())
        return std::nullopt;
      entry.options = trimmed(rest.substr(0, *length));
      rest.remove_prefix(*length + 1);
    } else if (take(rest, '(')) {
      std::optional<Pipeline> inner =
          depth < kDeepestNesting ? parseList(rest, depth + 1) : std::nullopt;
      if (!inner || !take(rest, ')'))
        return std::nullopt;
      entry.nests = true;
      entry.inner = std::move(*inner);
    }
    list.push_back(std::move(entry));
  } while (take(rest, ','));
  return list;
}

std::string_view keyOf(std::string_view option) { return option.substr(0, option.find('=')); }

#define IRSCOPE_BUFFERIZE "one-shot-bufferize{bufferize-function-boundaries}"
#define IRSCOPE_HOIST "buffer-hoisting,buffer-loop-hoisting"
#define IRSCOPE_LOWER_WITH(pass)                                                                   \
  "builtin.module(" IRSCOPE_BUFFERIZE ",canonicalize,func.func(" IRSCOPE_HOIST "," pass "))"

constexpr std::array<Preset, 7> kPresets = {{
    {"default", "bufferize → fold → hoist → scf.for",
     IRSCOPE_LOWER_WITH("convert-linalg-to-loops")},
    {"parallel", "bufferize → fold → hoist → scf.parallel",
     IRSCOPE_LOWER_WITH("convert-linalg-to-parallel-loops")},
    {"affine", "bufferize → fold → hoist → affine.for",
     IRSCOPE_LOWER_WITH("convert-linalg-to-affine-loops")},
    {"bufferize", "bufferize only", "builtin.module(" IRSCOPE_BUFFERIZE ")"},
    {"fold", "fold materializations only", "builtin.module(canonicalize)"},
    {"hoist", "hoist only", "builtin.module(func.func(" IRSCOPE_HOIST "))"},
    {"full", "elementwise → bufferize → deallocate → cf",
     "builtin.module(convert-elementwise-to-linalg,linalg-fuse-elementwise-ops,"
     "eliminate-empty-tensors," IRSCOPE_BUFFERIZE ",canonicalize,cse,func.func(" IRSCOPE_HOIST
     "),buffer-deallocation-pipeline,func.func(convert-linalg-to-loops),convert-scf-to-cf)"},
}};

} // namespace

std::optional<Pipeline> parsePipeline(std::string_view text) {
  std::optional<Pipeline> list = parseList(text, 0);
  return trimmed(text).empty() ? list : std::nullopt;
}

std::string spell(const PipelineEntry &entry) {
  if (entry.nests)
    return concat(entry.name, '(', spell(entry.inner), ')');
  return entry.options.empty() ? entry.name : concat(entry.name, '{', entry.options, '}');
}

std::string spell(const Pipeline &pipeline) {
  std::string text;
  for (const PipelineEntry &entry : pipeline)
    text += concat(text.empty() ? "" : ",", spell(entry));
  return text;
}

PipelineEntry *findPass(Pipeline &pipeline, std::string_view name) {
  for (PipelineEntry &entry : pipeline) {
    if (!entry.nests && entry.name == name)
      return &entry;
    if (PipelineEntry *inner = findPass(entry.inner, name))
      return inner;
  }
  return nullptr;
}

std::vector<std::string> optionsOf(const PipelineEntry &pass) {
  std::vector<std::string> options;
  for (std::string_view rest = trimmed(pass.options); !rest.empty();) {
    const size_t length = lengthUpTo(rest, " \t\n").value_or(rest.size());
    options.emplace_back(rest.substr(0, length));
    rest = trimmed(rest.substr(length));
  }
  return options;
}

std::optional<std::string> optionOf(const PipelineEntry &pass, std::string_view key) {
  for (const std::string &option : optionsOf(pass))
    if (keyOf(option) == key)
      return option.size() == key.size() ? "true" : option.substr(key.size() + 1);
  return std::nullopt;
}

std::vector<std::string> listOptionOf(const PipelineEntry &pass, std::string_view key) {
  const auto unwrapped = [](std::string_view text) {
    const bool isWrapped = text.size() >= 2 && contains("\"'{", text.substr(0, 1)) &&
                           text.back() == (text.front() == '{' ? '}' : text.front());
    return isWrapped ? text.substr(1, text.size() - 2) : text;
  };
  const std::string value = optionOf(pass, key).value_or("");
  std::vector<std::string> items;
  for (std::string_view rest = lengthUpTo(value, ",") == value.size() ? unwrapped(value) : value;
       !rest.empty();) {
    const size_t length = lengthUpTo(rest, ",").value_or(rest.size());
    items.emplace_back(unwrapped(trimmed(rest.substr(0, length))));
    rest.remove_prefix(std::min(length + 1, rest.size()));
  }
  return items;
}

void setOption(PipelineEntry &pass, std::string_view key, std::optional<std::string_view> value) {
  std::vector<std::string> options = optionsOf(pass);
  std::erase_if(options, [&](const std::string &option) { return keyOf(option) == key; });
  if (value)
    options.push_back(*value == "true" ? std::string(key) : concat(key, '=', *value));
  pass.options = joined(options, " ");
}

std::span<const Preset> presets() { return kPresets; }

} // namespace irscope::input
