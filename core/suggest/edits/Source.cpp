#include "suggest/edits/Source.h"

#include "input/Scanner.h"
#include "support/Strings.h"
#include "support/Text.h"

#include <utility>

namespace irscope::suggest {
namespace {

using input::endOfName;
using input::endOfString;

/// An op may leave out its dialect, and is in quotes in the generic form.
bool beginsWithOp(std::string_view text, std::string_view name) {
  text.remove_prefix(text.starts_with('"') ? 1 : 0);
  const std::string_view word = text.substr(0, endOfName(text, 0));
  return word == name || word == name.substr(name.find('.') + 1);
}

} // namespace

Source::Source(const Trace &trace, std::string_view text) : ir_(trace, 0), text_(text) {
  const std::vector<std::string_view> lines = linesOf(text);
  std::map<size_t, OpId> opsByOffset;
  for (const OpId op : trace.opsBornAt(0)) {
    const OpRow &row = trace.op(op);
    if (row.line == 0 || row.line > lines.size() || row.column == 0 ||
        row.column > lines[row.line - 1].size())
      continue;
    const std::string_view rest = lines[row.line - 1].substr(row.column - 1);
    if (beginsWithOp(rest, trace.opName(op)) &&
        opsByOffset.emplace(rest.data() - text.data(), op).second)
      byPosition_[{row.line, row.column}] = op;
  }
  tokenize(opsByOffset);
}

void Source::tokenize(const std::map<size_t, OpId> &opsByOffset) {
  auto nextOp = opsByOffset.begin();
  std::vector<size_t> open;
  // All else is joined into runs, so that a line of weights is one token.
  bool mayJoin = false;
  for (size_t at = 0; at < text_.size();) {
    const char c = text_[at];
    if (std::isspace(static_cast<unsigned char>(c))) {
      ++at;
      continue;
    }
    if (text_.substr(at, 2) == "//") {
      at = std::min(text_.find('\n', at), text_.size());
      mayJoin = false;
      continue;
    }
    for (; nextOp != opsByOffset.end() && nextOp->first <= at; ++nextOp)
      if (nextOp->first == at) {
        const Place place{firstResultBefore(tokens_.size()), tokens_.size()};
        places_[nextOp->second] = place;
        firstTokens_.insert(place.first);
        mayJoin = false;
      }
    Token token{{at, c == '"' ? endOfString(text_, at) : at + 1}};
    if (c == '%') {
      token = {{at, endOfName(text_, at + 1)}, Token::Value};
      names_.insert(text(token));
      if (text_.substr(token.end).starts_with('#'))
        token.end = endOfName(text_, token.end + 1);
    } else if (c == '{') {
      token.kind = Token::Open;
      open.push_back(tokens_.size());
    } else if (c == '}' && !open.empty()) {
      token.kind = Token::Close;
      tokens_[open.back()].next = tokens_.size() + 1;
      open.pop_back();
    }
    token.next = tokens_.size() + 1;
    if (std::exchange(mayJoin, token.kind == Token::Other) && mayJoin)
      tokens_.back().end = token.end;
    else
      tokens_.push_back(token);
    at = token.end;
  }
}

size_t Source::firstResultBefore(size_t name) const {
  size_t first = name;
  for (char separator = '='; first >= 2 && tokens_[first - 2].kind == Token::Value;
       separator = ',') {
    const std::string_view between = text(tokens_[first - 1]);
    if (between.find_first_not_of(": \t\n0123456789") != between.size() - 1 ||
        between.back() != separator)
      break;
    first -= 2;
  }
  return first;
}

size_t Source::endOf(const Place &place) const {
  size_t end = place.name + 1;
  while (end < tokens_.size() && tokens_[end].kind != Token::Close && !firstTokens_.contains(end))
    end = tokens_[end].next;
  return end;
}

OpId Source::inputOp(OpId op) const {
  if (has(op))
    return op;
  const OpRow &row = ir_.trace().op(op);
  const auto found = byPosition_.find({row.line, row.column});
  return found != byPosition_.end() && has(found->second) ? found->second : OpId::None;
}

Extent Source::extentOf(OpId op) const {
  const Place &place = places_.at(op);
  return {tokens_[place.first].begin, tokens_[endOf(place) - 1].end};
}

std::vector<std::string> Source::commentsIn(OpId op) const {
  const Place &place = places_.at(op);
  std::vector<std::string> comments;
  for (size_t index = place.first + 1, end = endOf(place); index < end; ++index)
    for (const std::string_view line :
         linesOf(text({tokens_[index - 1].end, tokens_[index].begin})))
      if (!trimmed(line).empty())
        comments.emplace_back(trimmed(line));
  return comments;
}

std::optional<Extent> Source::useOf(OpId op, uint32_t operand) const {
  if (!has(op))
    return std::nullopt;
  const Place &place = places_.at(op);
  const ValueId value = ir_.operand(op, operand);
  size_t earlier = 0;
  for (uint32_t index = 0; index < operand; ++index)
    earlier += ir_.operand(op, index) == value ? 1 : 0;
  const std::string name = nameOf(value);
  for (size_t index = place.name, end = endOf(place); index < end; index = tokens_[index].next)
    if (const Token &token = tokens_[index];
        token.kind == Token::Value && (text(token) == name || concat(text(token), "#0") == name) &&
        earlier-- == 0)
      return token;
  return std::nullopt;
}

std::string Source::nameOf(ValueId value) const {
  std::string name = ir_.trace().valueName(value);
  const auto place = places_.find(ir_.definer(value));
  if (place == places_.end())
    return name;
  // The trace renames a value whose name a sibling region has too, and keeps that as its stem.
  const std::string_view stem = ir_.trace().text(ir_.trace().value(value).stem);
  const std::string_view group = std::string_view(name).substr(0, name.find('#'));
  const std::span tokens(tokens_.begin() + place->second.first,
                         tokens_.begin() + (exists(ir_.trace().value(value).op)
                                                ? place->second.name
                                                : endOf(place->second)));
  for (const std::string &spelling : {std::string(group), concat('%', stem),
                                      concat('%', stem.substr(stem.starts_with('v') ? 1 : 0))})
    if (std::ranges::any_of(tokens, [&](const Token &token) { return text(token) == spelling; }))
      return spelling + name.substr(group.size());
  return name;
}

std::string Source::typeOf(ValueId value) const {
  return std::string(ir_.trace().text(ir_.type(value).text));
}

std::string Source::printed(OpId op) const {
  const Trace &trace = ir_.trace();
  std::string words;
  for (const TokenRow &token : ir_.facts<TokenRow>(op))
    if (token.kind == TokenKind::Text || token.kind == TokenKind::Attribute)
      trace.appendWhole(StringId{token.number}, words);
    else if (token.kind == TokenKind::Type)
      words += trace.text(trace.type(TypeId{token.number}).text);
    else if (token.kind == TokenKind::Operand)
      words += nameOf(ir_.operand(op, token.number));
    else if (token.kind == TokenKind::Region)
      break;
  return words;
}

} // namespace irscope::suggest
