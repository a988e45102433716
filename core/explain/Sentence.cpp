#include "explain/Sentence.h"

#include "support/Text.h"
#include "trace/Snapshot.h"

namespace irscope::explain {

Sentence &Sentence::operator<<(std::string_view words) {
  return words.empty() ? *this : *this << Piece{std::string(words)};
}

Sentence &Sentence::operator<<(Piece piece) {
  pieces_.push_back(std::move(piece));
  return *this;
}

Sentence &Sentence::operator<<(const Sentence &more) {
  pieces_.insert(pieces_.end(), more.pieces_.begin(), more.pieces_.end());
  return *this;
}

std::string Sentence::text() const {
  std::string all;
  for (const Piece &piece : pieces_)
    all += piece.text;
  return all;
}

std::string Sentence::markdown() const {
  std::string all;
  for (const Piece &piece : pieces_)
    all += piece.isCode ? markdownCode(piece.text) : markdownText(piece.text);
  return all;
}

Sentence::Piece Namer::operator()(OpId op) const {
  const uint32_t line = trace_.op(op).line;
  return {line ? concat(trace_.opName(op), " on line ", line) : std::string(trace_.opName(op)), op};
}

Sentence::Piece Namer::symbol(OpId op) const {
  return {concat('@', Snapshot(trace_, trace_.bornAt(op)).symbol(op)), op, true};
}

Sentence::Piece Namer::type(TypeId type) const {
  return literal(trace_.text(trace_.type(type).text));
}

Sentence::Piece Namer::step(StepIndex step) { return {concat("step ", step), StepLink{step}}; }

std::string_view shortOpName(const Trace &trace, OpId op) {
  constexpr size_t kLongestDialect = 12;
  const std::string_view name = trace.opName(op);
  const size_t dot = name.find('.');
  return dot != std::string_view::npos && dot > kLongestDialect ? name.substr(dot + 1) : name;
}

Sentence listed(const std::vector<Sentence::Piece> &items, size_t longest) {
  Sentence sentence;
  const size_t shown = items.size() > longest ? longest - 1 : items.size();
  for (size_t index = 0; index < shown; ++index)
    sentence << (index == 0 ? "" : index + 1 == items.size() ? " and " : ", ") << items[index];
  if (shown < items.size())
    sentence << " and " << items.size() - shown << " more";
  return sentence;
}

std::string markdownCode(std::string_view text) {
  std::string fence = "`";
  while (text.find(fence) != std::string_view::npos)
    fence += '`';
  const std::string_view padding = fence.size() > 1 ? " " : "";
  std::string line(text);
  std::ranges::replace(line, '\n', ' ');
  return concat(fence, padding, line, padding, fence);
}

std::string markdownText(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (std::string_view("\\`*_[]<>|&#!~").find(c) != std::string_view::npos)
      escaped += '\\';
    escaped += c == '\n' ? ' ' : c;
  }
  return escaped;
}

} // namespace irscope::explain
