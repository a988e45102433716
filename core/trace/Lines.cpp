#include "trace/Lines.h"

#include "support/Text.h"

#include <set>
#include <utility>

namespace irscope {
namespace {

bool breaksLine(const TokenRow &token) {
  return token.kind == TokenKind::Region || token.kind == TokenKind::Newline;
}

bool hasStyle(const TokenRow &token, RegionStyle style) { return (token.detail & raw(style)) != 0; }

void visitRegion(const Snapshot &ir, OpId op, const TokenRow &token, uint32_t depth,
                 LineVisitor &visitor) {
  bool isEntry = true;
  for (const BlockId block : ir.blocks(op, token.number)) {
    if (!isEntry ||
        (hasStyle(token, RegionStyle::EntryArguments) && !ir.arguments(block).empty()) ||
        (hasStyle(token, RegionStyle::EmptyBlock) && ir.ops(block).empty()))
      visitor.line({op, block, 0, depth});
    const bool hidesTerminator = isEntry && !hasStyle(token, RegionStyle::Terminator);
    visitor.body(ir, block, depth + 1, [&](OpId child) {
      // The parser would put the right terminator in place of one that does not belong here.
      if (!hidesTerminator || !ir.is(child, FormFlag::Terminator) ||
          ir.is(child, FormFlag::Unverified))
        visitLines(ir, child, depth + 1, visitor);
    });
    isEntry = false;
  }
}

class SpanWriter {
public:
  SpanWriter(const Snapshot &ir, size_t attributeLimit)
      : ir_(ir), trace_(ir.trace()), attributeLimit_(attributeLimit) {}

  std::vector<Span> write(const Line &line) {
    if (exists(line.label))
      label(line.label, line.op);
    else
      part(ir_.version(line.op), line.part);
    return std::move(spans_);
  }

private:
  void add(SpanKind kind, std::string_view text, uint32_t id = 0) {
    spans_.push_back({kind, std::string(text), id});
  }
  void text(std::string_view piece) { add(SpanKind::Text, piece); }
  void value(SpanKind kind, ValueId id) { add(kind, trace_.valueName(id), raw(id)); }
  void type(TypeId id) { add(SpanKind::Type, trace_.text(trace_.type(id).text), raw(id)); }

  void attribute(StringId id) {
    const std::string_view whole = trace_.text(id);
    if (whole.size() <= attributeLimit_) {
      add(SpanKind::Attribute, whole, raw(id));
      return;
    }
    // Keep the type that follows the elements of a dense attribute.
    const size_t tail = whole.rfind("> : ");
    const bool typed = tail != std::string_view::npos && whole.size() - tail < attributeLimit_ &&
                       tail > attributeLimit_ / 2;
    add(SpanKind::Attribute,
        concat(whole.substr(0, attributeLimit_ / 2), "…", typed ? whole.substr(tail) : ""),
        raw(id));
  }

  void label(BlockId block, OpId owner) {
    bool isEntry = false;
    for (uint32_t region = 0; region < trace_.op(owner).regionCount; ++region)
      isEntry = isEntry || ir_.entry(owner, region) == block;
    add(SpanKind::Label, concat("^bb", isEntry ? 0 : raw(block)), raw(block));
    std::string_view separator = "(";
    for (const ArgumentRow &argument : ir_.arguments(block)) {
      text(std::exchange(separator, ", "));
      value(SpanKind::Definition, argument.value);
      text(": ");
      type(argument.type);
    }
    text(separator == "(" ? ":" : "):");
  }

  void results(OpId op) {
    const uint32_t count = trace_.op(op).resultCount;
    for (uint32_t index = 0; index < count;) {
      const ValueId first = trace_.result(op, index);
      uint32_t size = 1;
      while (index + size < count && trace_.value(trace_.result(op, index + size)).member > 1)
        ++size;
      std::string name = trace_.valueName(first);
      name = name.substr(0, name.find('#'));
      add(SpanKind::Definition, size > 1 ? concat(name, ':', size) : name, raw(first));
      index += size;
      text(index < count ? ", " : " = ");
    }
  }

  void name(OpId op) {
    std::string_view full = trace_.opName(op);
    const OpId parent = ir_.parent(op);
    const std::string_view dialect =
        exists(parent) ? trace_.text(ir_.form(parent).defaultDialect) : "builtin";
    const size_t dot = full.find('.');
    if (ir_.is(op, FormFlag::Generic))
      add(SpanKind::OpName, concat('"', full, '"'), raw(op));
    else if (dot == full.rfind('.') && full.substr(0, dot) == dialect)
      add(SpanKind::OpName, full.substr(dot + 1), raw(op));
    else
      add(SpanKind::OpName, full, raw(op));
  }

  void part(const Version &version, uint32_t wanted) {
    if (wanted == 0)
      results(version.op);
    uint32_t current = 0;
    for (const TokenRow &each : trace_.rowsOf<TokenRow>(version.form)) {
      const bool isRegion = each.kind == TokenKind::Region;
      if (!breaksLine(each)) {
        if (current == wanted)
          token(version, each);
      } else if (current == wanted) {
        if (isRegion)
          text("{");
        return;
      } else if (++current == wanted && isRegion) {
        text("}");
      }
    }
  }

  void token(const Version &version, const TokenRow &row) {
    switch (row.kind) {
    case TokenKind::Text:
      text(trace_.text(StringId{row.number}));
      break;
    case TokenKind::Name:
      name(version.op);
      break;
    case TokenKind::Type:
      type(TypeId{row.number});
      break;
    case TokenKind::Attribute:
      attribute(StringId{row.number});
      break;
    case TokenKind::Operand:
      value(SpanKind::Use, version.operand(row.number));
      break;
    case TokenKind::Result:
      value(SpanKind::Use, trace_.result(version.op, row.number));
      break;
    case TokenKind::Argument:
      value(SpanKind::Definition, ir_.argument(ir_.entry(version.op, row.number), row.detail));
      break;
    case TokenKind::Successor:
      add(SpanKind::Label, concat("^bb", raw(version.successor(row.number))),
          raw(version.successor(row.number)));
      break;
    default:
      break;
    }
  }

  const Snapshot &ir_;
  const Trace &trace_;
  size_t attributeLimit_;
  std::vector<Span> spans_;
};

} // namespace

void LineVisitor::body(const Snapshot &ir, BlockId block, uint32_t /*depth*/,
                       const std::function<void(OpId)> &visit) {
  for (const OpId op : ir.ops(block))
    visit(op);
}

void visitLines(const Snapshot &ir, OpId op, uint32_t depth, LineVisitor &visitor) {

  visitor.line({op, BlockId::None, 0, depth});
  if (depth >= kMaxDepth || (ir.trace().op(op).regionCount && visitor.collapses(op)))
    return;
  uint32_t part = 0;
  uint32_t indent = 0;
  std::set<uint32_t> visited;
  for (const TokenRow &token : ir.trace().rowsOf<TokenRow>(ir.version(op).form)) {
    if (token.kind == TokenKind::Newline) {
      indent = token.number;
    } else if (token.kind != TokenKind::Region) {
      continue;
    } else if (visited.insert(token.number).second) {
      visitRegion(ir, op, token, depth + indent, visitor);
    }
    visitor.line({op, BlockId::None, ++part, depth + indent});
  }
}

std::vector<Span> spansOf(const Snapshot &ir, const Line &line, size_t attributeLimit) {
  return SpanWriter(ir, attributeLimit).write(line);
}

std::string oneLine(const Snapshot &ir, OpId op) {
  constexpr size_t kAttributeLimit = 60;
  std::string text;
  // An op that is not there has no regions to take its arguments from.
  const Trace &trace = ir.trace();
  const StepIndex step = std::max(std::min(ir.step(), trace.erasedAt(op) - 1), trace.bornAt(op));
  for (const Span &span : spansOf({trace, step}, {op, BlockId::None, 0, 0}, kAttributeLimit))
    text += span.text;
  return text;
}

} // namespace irscope
