#include "input/OldSyntax.h"

#include "input/Scanner.h"
#include "support/Strings.h"
#include "support/Text.h"

#include <algorithm>
#include <map>
#include <regex>

namespace irscope::input {
namespace {

// std::regex recurses for each character. Longer lines are weights, which have no old forms.
constexpr size_t kLongestLine = 1000;

using Match = std::smatch;
/// Returns today's text for the match, or nothing if it takes a person.
using Rewrite = std::string (*)(const Match &);

struct Rule {
  std::string_view marker; ///< A line without it needs no closer look.
  const char *pattern;
  std::string_view old;
  std::string_view today;
  Rewrite rewrite = nullptr; ///< Without one, `today` replaces the match.
};

/// Cuts the type that `text` begins with off it.
std::string_view takeType(std::string_view &text) {
  text = trimmed(text);
  const std::string_view type = text.substr(0, findOutsideBrackets(text, ", \t-}"));
  text.remove_prefix(type.size());
  return type;
}

/// The tensor type that the old materializations implied for `memref<...>`.
std::string tensorFor(std::string_view memref) {
  memref.remove_prefix(std::string_view("memref<").size());
  return concat("tensor<", memref.substr(0, findOutsideBrackets(memref, ",>")), '>');
}

std::string toBuffer(const Match &match) {
  const std::string types = match[2];
  const bool onlyResult = types.starts_with("memref<");
  return concat("bufferization.to_buffer", match.str(1), ": ",
                onlyResult ? tensorFor(types) + " to " : "", types);
}

std::string toTensor(const Match &match) {
  return concat(match.str(1), match.str(2), " to ", tensorFor(match.str(2)));
}

std::string emptyTensor(const Match &match) {
  const std::string all = match[1];
  std::vector<std::string_view> sizes;
  for (const std::string_view size : splitAt(all, ','))
    if (trimmed(size).starts_with('%'))
      sizes.push_back(trimmed(size));
  return concat("tensor.empty(", joined(sizes, ", "), ") ");
}

std::string expandShape(const Match &match) {
  if (contains(match.str(3), "?"))
    return {};
  return concat(match.str(1), " output_shape [", joined(splitAt(match.str(3), 'x'), ", "), "]",
                match.str(2), match.str(3));
}

std::string fill(const Match &match) {
  const std::string types = match[4];
  std::string_view rest = types;
  std::pair value{match.str(1), takeType(rest)};
  if (!trimmed(rest).starts_with(','))
    return {};
  rest = trimmed(rest).substr(1);
  std::pair output{match.str(2), takeType(rest)};
  if (output.second.empty())
    return {};
  // Earlier still, the output came first.
  if (value.second.starts_with("memref<") || value.second.starts_with("tensor<"))
    std::swap(value, output);
  return concat("linalg.fill", match.str(3), " ins(", value.first, " : ", value.second, ") outs(",
                output.first, " : ", output.second, ')', rest);
}

std::string indented(const Match &match) { return concat(match.str(1), "func.func", match.str(2)); }
std::string byHand(const Match & /*match*/) { return {}; }

const std::vector<std::pair<Rule, std::regex>> &rules() {
  static const auto compiled = [] {
    const std::vector<Rule> all = {
        {"func", R"(^(\s*)(?:builtin\.)?func( +(?:private +)?@))", "func", "func.func", indented},
        {"to_memref", R"(bufferization\.to_memref([^:]*): *(.*>))", "bufferization.to_memref",
         "bufferization.to_buffer %t : tensor<…> to memref<…>", toBuffer},
        {"to_tensor", R"((bufferization\.to_tensor[^:]*: *)(memref<(?:(?! to ).)*>)\s*$)",
         "bufferization.to_tensor with one type",
         "bufferization.to_tensor %m : memref<…> to tensor<…>", toTensor},
        {"init_tensor", R"(linalg\.init_tensor *\[([^\]]*)\] *)", "linalg.init_tensor",
         "tensor.empty", emptyTensor},
        {"expand_shape",
         R"((\.expand_shape +%\S+ +\[[\d\[\], ]*\])( *:.* into \w+<)((?:[\d?]+x)*))",
         "expand_shape without output_shape", "expand_shape %v [[…]] output_shape […]",
         expandShape},
        {"linalg.fill", R"(linalg\.fill *\((%[^,]+), *(%[^)]+)\)( *\{[^}]*\})? *:?(.*))",
         "linalg.fill(%v, %out)", "linalg.fill ins(%v) outs(%out)", fill},
        {"pad_tensor", R"(linalg\.pad_tensor\b)", "linalg.pad_tensor", "tensor.pad"},
        {"tensor.pack", R"(\btensor\.pack\b)", "tensor.pack", "linalg.pack"},
        {"tensor.unpack", R"(\btensor\.unpack\b)", "tensor.unpack", "linalg.unpack"},
        {"arith.maxf", R"(\barith\.maxf\b)", "arith.maxf", "arith.maximumf"},
        {"arith.minf", R"(\barith\.minf\b)", "arith.minf", "arith.minimumf"},
        {"math.abs", R"(\bmath\.abs\b)", "math.abs", "math.absf"},
        {"vector.splat", R"(\bvector\.splat\b)", "vector.splat", "vector.broadcast", byHand},
        {"foreach_thread", R"(\bscf\.foreach_thread\b)", "scf.foreach_thread", "scf.forall",
         byHand},
        {"linalg.elemwise_", R"(\blinalg\.elemwise_\w+)", "linalg.elemwise_unary and _binary",
         "linalg.elementwise", byHand},
        {"tensor_store", R"(\bmemref\.tensor_store\b)", "memref.tensor_store",
         "bufferization.materialize_in_destination", byHand},
    };
    std::vector<std::pair<Rule, std::regex>> result;
    result.reserve(all.size());
    for (const Rule &rule : all)
      result.emplace_back(rule, rule.pattern);
    return result;
  }();
  return compiled;
}

/// Where the comment or the location that ends a line begins, with the space before it.
size_t endOfOp(std::string_view line) {
  const size_t at = findInCode(line, 0, [&](size_t each) {
    const std::string_view rest = line.substr(each);
    return rest.starts_with("//") || (rest.starts_with(" loc(") && !contains(rest, "{"));
  });
  return line.substr(0, at).find_last_not_of(" \t") + 1;
}

} // namespace

bool Upgrade::changesAnything() const { return std::ranges::any_of(forms, &OldForm::mechanical); }

std::string Upgrade::describe() const {
  std::string text;
  for (const OldForm &form : forms)
    text += concat("line ", form.line, ": `", form.old, "` is older syntax; MLIR 22 has `",
                   form.today, form.mechanical ? "`\n" : "`, which has to be written by hand\n");
  return text;
}

Upgrade upgrade(std::string_view text) {
  Upgrade result;
  std::map<std::string_view, size_t> seen;
  uint32_t number = 0;
  bool inPad = false;
  for (const std::string_view original : linesOf(text)) {
    ++number;
    const size_t end = original.size() <= kLongestLine ? endOfOp(original) : 0;
    std::string line(original.substr(0, end));
    // The old pad op ended with linalg's yield.
    if (const size_t at = line.find("linalg.yield"); at != std::string::npos && inPad) {
      line.replace(at, std::string_view("linalg").size(), "tensor");
      inPad = false;
    }
    inPad = inPad || contains(line, "linalg.pad_tensor");
    for (const auto &[rule, pattern] : rules()) {
      Match match;
      for (size_t from = 0; contains(line, rule.marker) &&
                            std::regex_search(line.cbegin() + static_cast<ptrdiff_t>(from),
                                              line.cend(), match, pattern,
                                              from ? std::regex_constants::match_prev_avail
                                                   : std::regex_constants::match_default);) {
        const auto [entry, isNew] = seen.try_emplace(rule.old, result.forms.size());
        if (isNew)
          result.forms.push_back({number, std::string(rule.old), std::string(rule.today)});
        const std::string today = rule.rewrite ? rule.rewrite(match) : std::string(rule.today);
        from += match.position();
        if (today.empty())
          result.forms[entry->second].mechanical = false;
        else
          line.replace(from, match.length(), today);
        ++from;
      }
    }
    result.text.append(line).append(original.substr(end)) += '\n';
  }
  return result;
}

} // namespace irscope::input
