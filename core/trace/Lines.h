#pragma once

#include "trace/Snapshot.h"

namespace irscope {

/// A line of the IR's text: a block's label, or the part of an op between two line breaks.
struct Line {
  OpId op{};
  BlockId label{};
  uint32_t part = 0;
  uint32_t depth = 0;
};

enum class SpanKind : uint8_t { Text, OpName, Type, Attribute, Definition, Use, Label };

/// A piece of a line. For a value or a type, `id` is its id; for an attribute, its whole text's.
struct Span {
  SpanKind kind = SpanKind::Text;
  std::string text;
  uint32_t id = 0;
};

/// Chooses which lines of the IR are wanted, and takes them.
class LineVisitor {
public:
  virtual ~LineVisitor() = default;
  virtual void line(const Line &line) = 0;
  /// Visits the ops of a block; `visit` gives the lines of one.
  virtual void body(const Snapshot &ir, BlockId block, uint32_t depth,
                    const std::function<void(OpId)> &visit);
  /// Whether to visit only the op's first line.
  virtual bool collapses(OpId /*op*/) { return false; }
};

void visitLines(const Snapshot &ir, OpId op, uint32_t depth, LineVisitor &visitor);

/// The text of a line, without its indentation. Attributes longer than `attributeLimit`, such as
/// weights, lose their middle.
std::vector<Span> spansOf(const Snapshot &ir, const Line &line,
                          size_t attributeLimit = std::string::npos);

/// The first line of an op, shortened for people.
std::string oneLine(const Snapshot &ir, OpId op);

} // namespace irscope
