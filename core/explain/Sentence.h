#pragma once

#include "trace/Trace.h"

#include <algorithm>
#include <optional>
#include <variant>

namespace irscope::explain {

struct StepLink {
  StepIndex step = 0;
  bool operator==(const StepLink &) const = default;
};

/// Something in a recording that can be pointed at.
using Target = std::variant<std::monostate, OpId, ValueId, StepLink>;

/// Words for people, in which names are links. All of it is plain text, never markup.
class Sentence {
public:
  struct Piece {
    std::string text;
    Target target;
    bool isCode = false;
    /// The dimension of a linalg op that it stands for.
    std::optional<uint32_t> dimension;
    /// It is where two things differ.
    bool isMarked = false;

    bool operator==(const Piece &) const = default;
  };

  Sentence() = default;
  explicit Sentence(std::string_view words) { *this << words; }

  Sentence &operator<<(std::string_view words);
  Sentence &operator<<(uint64_t number) { return *this << std::to_string(number); }
  Sentence &operator<<(const Sentence &more);
  Sentence &operator<<(Piece piece);

  bool operator==(const Sentence &) const = default;

  [[nodiscard]] const std::vector<Piece> &pieces() const { return pieces_; }
  [[nodiscard]] bool empty() const { return pieces_.empty(); }
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string markdown() const;

private:
  std::vector<Piece> pieces_;
};

/// Lets a sentence start from a temporary: `Sentence() << "Copy " << name`.
template <class Part> Sentence operator<<(Sentence &&sentence, const Part &part) {
  sentence << part;
  return std::move(sentence);
}

/// Text that is set as code, and links to nothing.
inline Sentence::Piece literal(std::string_view text) { return {std::string(text), {}, true}; }

/// Makes the pieces that name things in one trace.
class Namer {
public:
  explicit Namer(const Trace &trace) : trace_(trace) {}

  Sentence::Piece operator()(ValueId value) const { return {trace_.valueName(value), value, true}; }
  /// "tensor.extract on line 9".
  Sentence::Piece operator()(OpId op) const;
  [[nodiscard]] Sentence::Piece name(OpId op) const { return {std::string(trace_.opName(op)), op}; }
  /// "@main".
  [[nodiscard]] Sentence::Piece symbol(OpId op) const;
  [[nodiscard]] Sentence::Piece type(TypeId type) const;
  static Sentence::Piece step(StepIndex step);
  /// A piece for each of some ops or values.
  template <class Id>
  [[nodiscard]] std::vector<Sentence::Piece> all(const std::vector<Id> &ids) const {
    std::vector<Sentence::Piece> pieces(ids.size());
    std::ranges::transform(ids, pieces.begin(), *this);
    return pieces;
  }

private:
  const Trace &trace_;
};

/// For where space is short: without its dialect, if that has a long name.
std::string_view shortOpName(const Trace &trace, OpId op);
/// "a", "a and b", "a, b and c"; a list of more than `longest` ends in "and 4 more".
Sentence listed(const std::vector<Sentence::Piece> &items, size_t longest = 5);
/// `text` as a Markdown code span, or as Markdown that shows it as it is.
std::string markdownCode(std::string_view text);
std::string markdownText(std::string_view text);

} // namespace irscope::explain
