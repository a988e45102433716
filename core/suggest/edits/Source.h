#pragma once

#include "trace/Snapshot.h"

#include <map>
#include <unordered_set>

namespace irscope::suggest {

/// A stretch of the input's text.
struct Extent {
  size_t begin = 0;
  size_t end = 0;
};

/// Where the ops and values of step 0 stand in the text that they were parsed from. MLIR's parser
/// gave each op's position; this only finds the names and braces between those.
class Source {
public:
  Source(const Trace &trace, std::string_view text);

  [[nodiscard]] const Snapshot &ir() const { return ir_; }
  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] std::string_view text(Extent extent) const {
    return text_.substr(extent.begin, extent.end - extent.begin);
  }

  /// Whether the op is written out in the text.
  [[nodiscard]] bool has(OpId op) const { return places_.contains(op); }
  /// The op of the input that `op` is or was made from, or None.
  [[nodiscard]] OpId inputOp(OpId op) const;
  /// From its first result to its last type. The op must be in the text.
  [[nodiscard]] Extent extentOf(OpId op) const;
  /// The comments between the first and the last word of an op.
  [[nodiscard]] std::vector<std::string> commentsIn(OpId op) const;
  [[nodiscard]] std::optional<Extent> useOf(OpId op, uint32_t operand) const;
  /// As the text spells it.
  [[nodiscard]] std::string nameOf(ValueId value) const;
  [[nodiscard]] std::string typeOf(ValueId value) const;
  /// The op up to its first region, as MLIR prints it, but with the text's names.
  [[nodiscard]] std::string printed(OpId op) const;
  [[nodiscard]] bool usesName(std::string_view name) const { return names_.contains(name); }

private:
  struct Token : Extent {
    enum Kind : uint8_t { Value, Open, Close, Other } kind = Other;
    size_t next = 0; ///< After an opening brace, the token that follows its closing one.
  };
  /// As indices of tokens.
  struct Place {
    size_t first = 0;
    size_t name = 0;
  };

  void tokenize(const std::map<size_t, OpId> &opsByOffset);
  [[nodiscard]] size_t firstResultBefore(size_t name) const;
  [[nodiscard]] size_t endOf(const Place &place) const;

  Snapshot ir_;
  std::string_view text_;
  std::vector<Token> tokens_;
  std::unordered_map<OpId, Place> places_;
  std::unordered_set<size_t> firstTokens_;
  std::map<std::pair<uint32_t, uint32_t>, OpId> byPosition_;
  std::unordered_set<std::string_view> names_;
};

} // namespace irscope::suggest
