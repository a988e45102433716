#include "explain/memory/Life.h"
#include "support/Text.h"
#include "views/details/Sections.h"
#include "views/widgets/ItemList.h"

namespace irscope::views {
namespace {

using explain::LifeLine;

constexpr auto kFollow = "follow";

Tone toneOfLine(const LifeLine &line) {
  return line.tag == "copy" || line.tag == "conflict" ? Tone::Bad
         : line.tag == "write" || line.tag == "kept"  ? Tone::Warning
         : line.tag == "read"                         ? Tone::Info
                                                      : Tone::Neutral;
}

/// The life of the buffer that the selection is in.
class BufferSection : public Section {
public:
  explicit BufferSection(Workspace &workspace)
      : Section(workspace, "buffer", "Buffer",
                Workspace::Selected | Workspace::Stepped | Workspace::Analyzed),
        list_(add(new ItemList(workspace, "Life of the buffer",
                               "Select a tensor or a memref to see what allocates, writes, reads "
                               "and frees its buffer.",
                               4))) {}

protected:
  void refresh(int changes) override {
    if (changes & Workspace::Opened)
      clear();
    const Snapshot ir = workspace_.ir();
    const ValueId selected = workspace_.selectedValue();
    // A walk along the rows stays with their buffer, though their ops have others too.
    const bool keeps = !exists(selected) && current() != lines_.end();
    if (!keeps)
      value_ =
          ir.isShaped(selected) ? selected : analysis::shapedValueOf(ir, workspace_.selectedOp());
    if (!exists(value_))
      clear();
    else if (!keeps || changes & Workspace::Analyzed || current()->step != ir.step())
      request();
    else
      list_->highlightRow(lines_, current());
  }

private:
  struct Told {
    std::vector<LifeLine> lines;
    std::string note;
  };

  [[nodiscard]] std::vector<LifeLine>::const_iterator current() const {
    const OpId op = workspace_.selectedOp();
    auto found =
        std::ranges::find(lines_, std::pair(op, workspace_.step()),
                          [](const LifeLine &line) { return std::pair(line.op, line.step); });
    if (found == lines_.end())
      found = std::ranges::find(lines_, op, &LifeLine::op);
    return exists(op) ? found : lines_.end();
  }

  void clear() {
    tasks_.evict(kFollow);
    value_ = {};
    present({});
  }

  void request() {
    const auto follow = [value = value_, step = workspace_.step(),
                         analyses = workspace_.document()->analyses](const Recording &whole) {
      const analysis::Life life = analysis::lifeOf({whole.trace, step}, analyses->buffers, value);
      const uint32_t number = analyses->buffers.numberOf(value);
      const ValueId sized = exists(life.buffer) ? life.buffer : value;
      return Told{explain::linesOf(whole.trace, life),
                  number ? concat(analysis::Buffers::letter(number), " · ",
                                  analysis::bytesOf({whole.trace, life.step}, sized).asBytes(),
                                  " · step ", life.step)
                         : ""};
    };
    workspace_.ask(tasks_, kFollow, follow, [this](Told told) { present(std::move(told)); });
  }

  void present(Told told) {
    lines_ = std::move(told.lines);
    setNote(qt(told.note));
    std::vector<Item> items;
    items.reserve(lines_.size());
    for (const LifeLine &line : lines_)
      items.push_back({.badge = qt(line.tag),
                       .tone = toneOfLine(line),
                       .title = line.text,
                       .detail = line.detail,
                       .target = exists(line.op) ? Target(line.op) : Target(),
                       .step = exists(line.op) ? std::optional(line.step) : std::nullopt,
                       .linkStep = line.step});
    list_->setItems(std::move(items));
    list_->highlightRow(lines_, current());
  }

  ItemList *list_;
  ValueId value_{};
  std::vector<LifeLine> lines_;
  client::Tasks tasks_;
};

} // namespace

Section *makeBufferSection(Workspace &workspace) { return new BufferSection(workspace); }

} // namespace irscope::views
