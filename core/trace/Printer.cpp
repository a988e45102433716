#include "trace/Printer.h"

#include "support/Text.h"
#include "trace/Lines.h"

#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace irscope {
namespace {

class TextWriter : public LineVisitor {
public:
  TextWriter(const Snapshot &ir, PrintOptions options)
      : ir_(ir), trace_(ir.trace()), options_(options) {}

  void line(const Line &line) override {
    if (line.part == 0 && !exists(line.label) && ir_.is(line.op, FormFlag::Function))
      enterFunction(line.op);
    text_.append(size_t{2} * line.depth, ' ');
    for (const Span &span : spansOf(ir_, line)) {
      if (span.kind == SpanKind::Definition || span.kind == SpanKind::Use)
        writeValue(span);
      else if (span.kind == SpanKind::Attribute)
        writeAttribute(StringId{span.id});
      else
        text_ += span.text;
    }
    text_ += '\n';
  }

  void body(const Snapshot &ir, BlockId block, uint32_t depth,
            const std::function<void(OpId)> &visit) override {
    for (const ValueId value : std::exchange(detached_, {})) {
      text_.append(size_t{2} * depth, ' ');
      text_ += concat("%detached.", raw(value), " = builtin.unrealized_conversion_cast to ",
                      trace_.text(ir_.type(value).text), " // stands in for ",
                      trace_.valueName(value), ", whose replacement is still pending\n");
    }
    LineVisitor::body(ir, block, depth, visit);
  }

  void addResources() {
    std::map<std::string_view, std::vector<ResourceRow>> dialects;
    for (const ResourceRow &row : trace_.rows<ResourceRow>(0, ir_.step()))
      dialects[trace_.text(row.dialect)].push_back(row);
    std::string_view beforeDialect = "\n{-#\n  dialect_resources: {\n";
    for (const auto &[dialect, rows] : dialects) {
      text_ += concat(std::exchange(beforeDialect, "\n    },\n"), "    ", dialect, ": {");
      for (const ResourceRow &row : rows) {
        text_ += concat(&row == rows.data() ? "\n" : ",\n", "      ", trace_.text(row.key), ": ");
        writeAttribute(row.value);
      }
    }
    if (!dialects.empty())
      text_ += "\n    }\n  }\n#-}\n";
  }

  std::string finish() { return std::move(text_); }

private:
  // Names are unique within the function that a value was made in. Two things still need care:
  // a value that moved in from another function, and one that a dialect conversion has taken out
  // of the IR while its users wait for the replacement.
  void enterFunction(OpId function) {
    std::unordered_set<uint64_t> taken;
    std::unordered_set<ValueId> defined;
    std::vector<ValueId> used;
    ir_.walk(function, [&](OpId op) {
      bool clash = false;
      for (const ValueId value : ir_.definedBy(op)) {
        const ValueRow &row = trace_.value(value);
        if (row.member <= 1)
          clash = !taken.insert(uint64_t{raw(row.stem)} << 32 | row.suffix).second;
        if (clash)
          renamed_[value] = concat("%moved.", raw(value) - (row.member ? row.member - 1 : 0));
        defined.insert(value);
      }
      for (const ReferenceRow &operand : ir_.version(op).operands)
        used.push_back(ValueId{operand.id});
      return true;
    });
    for (const ValueId value : used)
      if (defined.insert(value).second && exists(value) && !ir_.contains(value)) {
        detached_.push_back(value);
        standIns_.insert(value);
      }
  }

  void writeAttribute(StringId id) {
    if (options_.hasWholeWeights)
      trace_.appendWhole(id, text_);
    else
      text_ += trace_.text(id);
  }

  void writeValue(const Span &span) {
    const ValueId value{span.id};
    if (standIns_.contains(value)) {
      text_ += concat("%detached.", span.id);
    } else if (const auto found = renamed_.find(value); found != renamed_.end()) {
      text_ += found->second;
      text_ += span.text.substr(std::min(span.text.find_first_of("#:"), span.text.size()));
    } else {
      text_ += span.text;
    }
  }

  const Snapshot &ir_;
  const Trace &trace_;
  PrintOptions options_;
  std::string text_;
  std::unordered_map<ValueId, std::string> renamed_;
  std::unordered_set<ValueId> standIns_;
  std::vector<ValueId> detached_;
};

} // namespace

std::string printOps(const Snapshot &ir, const std::vector<OpId> &ops, PrintOptions options) {
  TextWriter writer(ir, options);
  for (const OpId op : ops)
    visitLines(ir, op, 0, writer);
  if (options.hasResources)
    writer.addResources();
  return writer.finish();
}

std::string printIr(const Snapshot &ir, PrintOptions options) {
  return ir.trace().hasInput() ? printOps(ir, {OpId::Root}, options) : std::string();
}

} // namespace irscope
