#include "logs/OpScanner.h"

#include "input/Scanner.h"
#include "logs/OpText.h"
#include "support/Strings.h"
#include "support/Text.h"

#include <charconv>
#include <deque>

namespace irscope::logs {
namespace {

using input::endOfName;
using input::findInCode;

/// Aliases may refer to each other, so a location can double with each.
constexpr size_t kLongestLocation = 2000;
/// Longer text counts as an attribute, which views may shorten.
constexpr size_t kLongestText = 200;
constexpr uint32_t kMostResults = 1 << 16;

/// Cuts the number that `text` begins with off it.
uint32_t takeNumber(std::string_view &text, uint32_t otherwise) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), otherwise);
  text.remove_prefix(end - text.data());
  return otherwise;
}

/// Just past the ` loc(…)` that begins at `at`, or else `at`.
size_t endOfLocation(std::string_view text, size_t at) {
  constexpr std::string_view kStart = " loc(";
  if (!text.substr(at).starts_with(kStart))
    return at;
  at += kStart.size();
  return std::min(at + input::findOutsideBrackets(text.substr(at), ")") + 1, text.size());
}

/// The symbol after an op's name and keywords, as in `func.func private @f`, or in its properties.
std::string_view symbolOf(const OpText &op) {
  const std::string_view text = op.pieces.front().text;
  if (op.isGeneric) {
    constexpr std::string_view kKey = "sym_name = \"";
    const size_t key = text.find(kKey);
    const std::string_view rest =
        key == std::string_view::npos ? "" : text.substr(key + kKey.size());
    return rest.substr(0, rest.find('"'));
  }
  const size_t at = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_ ");
  return at != std::string_view::npos && text[at] == '@' ? symbolIn(text.substr(at)) : "";
}

} // namespace

class OpScanner::Builder {
public:
  Builder(OpScanner &scanner, const DumpText &dump) : scanner_(scanner), dump_(dump) {}

  std::unique_ptr<DumpOp> build(const OpText &text) {
    std::unique_ptr<DumpOp> op = create(text, "builtin");
    resolve(text, *op);
    return op;
  }

private:
  /// What the ops of one region can name.
  struct Scope {
    std::unordered_map<std::string_view, DumpValue *> values;
    std::unordered_map<std::string_view, DumpBlock *> blocks;
  };

  StringId string(std::string_view text) { return scanner_.definitions_.string(text); }

  /// Makes the ops, blocks and values, since a use may come before its definition.
  std::unique_ptr<DumpOp> create(const OpText &text, std::string_view defaultDialect) {
    auto op = std::make_unique<DumpOp>();
    const std::string name = isModule(text.name) ? "builtin.module"
                             : text.isGeneric || contains(text.name, ".")
                                 ? std::string(text.name)
                                 : concat(defaultDialect, '.', text.name);
    const std::string_view dialect = std::string_view(name).substr(0, name.find('.'));
    op->line = text.line;
    op->column = text.column;
    op->facts = factsOf(text, name);
    op->symbol = op->facts.symbol;
    addResults(text.results, *op);
    op->regions.resize(text.regions.size());
    for (uint32_t region = 0; region < text.regions.size(); ++region)
      for (const BlockText &blockText : text.regions[region]) {
        DumpBlock &block = op->addBlock(region);
        addArguments(blockText.label, block);
        for (const OpText &inner : blockText.ops)
          block.add(create(inner, op->facts.has(FormFlag::Function) ? dialect : defaultDialect));
      }
    return op;
  }

  FormRow factsOf(const OpText &text, const std::string &name) {
    const bool isFunction = name.ends_with("func") && !symbolOf(text).empty();
    FormRow facts{.name = string(name)};
    facts.flags = (isModule(name) ? 0 : raw(FormFlag::Opaque)) |
                  (text.isGeneric ? raw(FormFlag::Generic) : 0) |
                  (isFunction ? raw(FormFlag::Function) : 0);
    if (isFunction || (text.results.empty() && (text.isGeneric || !text.regions.empty())))
      facts.symbol = string(symbolOf(text));
    if (isModule(name) || name == "func.func")
      facts.defaultDialect = string(name.substr(0, name.find('.')));
    return facts;
  }

  static void addResults(std::string_view text, DumpOp &op) {
    for (size_t at = 0; (at = text.find('%')) != std::string_view::npos;) {
      const std::string_view name = text.substr(at + 1, endOfName(text, at + 1) - at - 1);
      text.remove_prefix(std::min(at + name.size() + 2, text.size()));
      const uint32_t count = std::clamp(takeNumber(text, 1), 1U, kMostResults);
      for (uint32_t member = 1; member <= count && op.results.size() < kMostResults; ++member)
        op.results.push_back({std::string(name),
                              count > 1 ? member : 0,
                              {},
                              &op,
                              static_cast<uint32_t>(op.results.size())});
    }
  }

  /// From a label, as in "^bb1(%a: f32, %b: f32):".
  void addArguments(std::string_view label, DumpBlock &block) {
    for (size_t at = 0; (at = label.find('%')) != std::string_view::npos;) {
      const std::string_view name = label.substr(at + 1, endOfName(label, at + 1) - at - 1);
      label.remove_prefix(std::min(at + name.size() + 2, label.size()));
      const std::string_view rest = label.substr(0, input::findOutsideBrackets(label, ",)"));
      block.addArgument(name, scanner_.typeOf(trimmed(rest.substr(0, rest.find(" loc(")))));
      label.remove_prefix(rest.size());
    }
  }

  /// Gives the op its operands, its location and its form, and then those in its regions theirs.
  void resolve(const OpText &text, DumpOp &op) {
    std::vector<TokenRow> tokens{{{}, TokenKind::Name}};
    // An op may name the arguments of its regions in its own text, as `scf.for %i` does.
    scopes_.emplace_back();
    uint32_t region = 0;
    for (const OpText::Piece &piece : text.pieces) {
      if (piece.beginsLine)
        tokens.push_back({{}, TokenKind::Newline});
      const bool mayDefine =
          region < text.regions.size() &&
          (text.regions[region].empty() || text.regions[region].front().label.empty());
      addTokens(piece.text, op, mayDefine ? std::optional(region) : std::nullopt, tokens);
      if (!piece.opensRegion)
        continue;
      tokens.push_back(
          {{},
           TokenKind::Region,
           region,
           raw(RegionStyle::Terminator) | (mayDefine ? 0 : raw(RegionStyle::EntryArguments))});
      resolve(text.regions[region], op.regions[region]);
      ++region;
    }
    scopes_.pop_back();
    op.form = scanner_.formOf(op.facts, tokens, op.results.size());
  }

  void resolve(const std::vector<BlockText> &texts,
               const std::vector<std::unique_ptr<DumpBlock>> &blocks) {
    Scope &scope = scopes_.emplace_back();
    for (size_t index = 0; index < texts.size(); ++index) {
      const std::string_view label = texts[index].label;
      scope.blocks[label.substr(0, endOfName(label, 1))] = blocks[index].get();
      for (DumpValue &argument : blocks[index]->arguments)
        scope.values[argument.name] = &argument;
      for (const auto &op : blocks[index]->ops)
        for (DumpValue &result : op->results)
          scope.values.try_emplace(result.name, &result);
    }
    for (size_t index = 0; index < texts.size(); ++index)
      for (size_t at = 0; at < texts[index].ops.size(); ++at)
        resolve(texts[index].ops[at], *blocks[index]->ops[at]);
    scopes_.pop_back();
  }

  /// A name that nothing has defined is an argument of `nextRegion`, if there is one.
  void addTokens(std::string_view text, DumpOp &op, std::optional<uint32_t> nextRegion,
                 std::vector<TokenRow> &tokens) {
    while (!text.empty()) {
      const size_t at = findInCode(text, 0, [&](size_t each) {
        return text[each] == '%' || text[each] == '^' ||
               (text[each] == ' ' && endOfLocation(text, each) > each);
      });
      addText(text.substr(0, at), tokens);
      text.remove_prefix(at);
      if (text.empty())
        return;
      const std::string_view word =
          text.substr(0, text[0] == ' ' ? endOfLocation(text, 0) : endOfName(text, 1));
      text.remove_prefix(word.size());
      if (word[0] == ' ') {
        // The others are those of arguments.
        if (text.empty())
          op.location = string(expanded(word.substr(1)));
      } else if (const std::optional<TokenRow> token =
                     word[0] == '%' ? valueToken(word.substr(1), text, op, nextRegion)
                                    : successorToken(word, op)) {
        tokens.push_back(*token);
      } else {
        addText(word, tokens);
      }
    }
  }

  void addText(std::string_view text, std::vector<TokenRow> &tokens) {
    if (!text.empty())
      tokens.push_back({{},
                        text.size() > kLongestText ? TokenKind::Attribute : TokenKind::Text,
                        raw(string(text))});
  }

  std::optional<TokenRow> valueToken(std::string_view name, std::string_view &rest, DumpOp &op,
                                     std::optional<uint32_t> nextRegion) {
    const bool isSignature = op.facts.has(FormFlag::Function) && nextRegion;
    for (const Scope &scope :
         scopes_ | std::views::reverse | std::views::take(isSignature ? 0 : scopes_.size())) {
      const auto found = scope.values.find(name);
      // An op's results are not visible in its own regions, so those may use the same names.
      if (found == scope.values.end() ||
          (found->second->owner == &op && found->second->isResult && nextRegion))
        continue;
      DumpValue *value = found->second;
      if (rest.starts_with('#') && value->isResult) {
        rest.remove_prefix(1);
        value = &value->owner->results[std::min<size_t>(size_t{value->number} + takeNumber(rest, 0),
                                                        value->owner->results.size() - 1)];
      }
      op.operands.push_back(value);
      return TokenRow{{}, TokenKind::Operand, static_cast<uint32_t>(op.operands.size() - 1)};
    }
    if (!nextRegion || name.empty())
      return std::nullopt;
    auto &blocks = op.regions[*nextRegion];
    DumpValue &argument =
        (blocks.empty() ? op.addBlock(*nextRegion) : *blocks.front()).addArgument(name, {});
    scopes_.back().values[argument.name] = &argument;
    return TokenRow{{}, TokenKind::Argument, *nextRegion, argument.number};
  }

  std::optional<TokenRow> successorToken(std::string_view label, DumpOp &op) {
    // The innermost scope is the op's own.
    const Scope &region = scopes_[std::max<size_t>(scopes_.size(), 2) - 2];
    const auto found = region.blocks.find(label);
    if (found == region.blocks.end())
      return std::nullopt;
    op.successors.push_back(found->second);
    return TokenRow{{}, TokenKind::Successor, static_cast<uint32_t>(op.successors.size() - 1)};
  }

  /// "loc(#loc3)" with what its aliases stand for.
  [[nodiscard]] std::string expanded(std::string_view location) const {
    constexpr std::string_view kStart = "loc(";
    std::string text(location);
    for (size_t at = 0, budget = kLongestLocation; budget > 0 && text.size() < kLongestLocation;
         --budget) {
      at = findInCode(text, at, [&](size_t each) { return text[each] == '#'; });
      if (at == text.size())
        break;
      const size_t size = endOfName(text, at + 1) - at;
      const auto alias = dump_.aliases.find(std::string_view(text).substr(at, size));
      if (alias != dump_.aliases.end() && alias->second.starts_with(kStart) &&
          alias->second.ends_with(')'))
        text.replace(at, size,
                     alias->second.substr(kStart.size(), alias->second.size() - kStart.size() - 1));
      else
        at += size;
    }
    return text == "loc(unknown)" ? "" : text;
  }

  OpScanner &scanner_;
  const DumpText &dump_;
  std::deque<Scope> scopes_;
};

std::unique_ptr<DumpOp> OpScanner::scan(std::span<const LogLine> lines) {
  DumpText dump = splitIntoOps(lines);
  OpText module{.name = "module", .pieces = {{" ", false, true}}};
  module.regions.resize(1);
  if (dump.ops.size() == 1 && isModule(dump.ops[0].name) && dump.ops[0].results.empty() &&
      dump.ops[0].regions.size() == 1 && dump.ops[0].regions[0].size() <= 1)
    module = std::move(dump.ops.front());
  else
    module.regions[0].push_back({{}, std::move(dump.ops)});
  module.regions[0].resize(1);
  return Builder(*this, dump).build(module);
}

FormId OpScanner::formOf(const FormRow &row, const std::vector<TokenRow> &tokens, size_t results) {
  std::string key(reinterpret_cast<const char *>(&row), sizeof row);
  key.append(reinterpret_cast<const char *>(tokens.data()), tokens.size() * sizeof(TokenRow));
  const auto [known, isNew] = forms_.try_emplace(concat(key, results));
  if (isNew) {
    known->second = definitions_.addForm(row);
    Batch &rows = definitions_.rows();
    for (const TokenRow &token : tokens)
      rows.tokens.emplace_back(token).form = known->second;
    rows.results.insert(rows.results.end(), results, {known->second});
  }
  return known->second;
}

TypeId OpScanner::typeOf(std::string_view text) {
  const auto [known, isNew] = types_.try_emplace(definitions_.string(text));
  if (isNew)
    known->second = definitions_.addType({known->first});
  return known->second;
}

} // namespace irscope::logs
