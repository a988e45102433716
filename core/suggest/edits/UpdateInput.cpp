// An elementwise op writes its result to another tensor than the one that it reads. Once a schedule
// has fused its producer, each tile is then computed apart and copied.

#include "analysis/bufferization/Roots.h"
#include "analysis/passes/Schedules.h"
#include "input/Scanner.h"
#include "suggest/edits/Edits.h"
#include "support/Strings.h"
#include "support/Text.h"

namespace irscope::suggest {

namespace {

/// The items of a list in the text, and where they stand.
struct TextList {
  Extent extent;
  std::vector<std::string> items;
};

/// The list that starts at `begin` and ends before one of `stops`.
TextList listAt(std::string_view text, size_t begin, std::string_view stops) {
  TextList list{{begin, begin}};
  for (size_t at = begin; at < text.size(); at = list.extent.end + 1) {
    list.extent.end =
        std::min(text.size(), at + input::findOutsideBrackets(text.substr(at), concat(',', stops)));
    list.items.emplace_back(trimmed(text.substr(at, list.extent.end - at)));
    if (text.substr(list.extent.end, 1) != ",")
      break;
  }
  return list;
}

void updateInputOf(OpId op, const Source &source, Patch &patch) {
  const Snapshot &ir = source.ir();
  const Extent whole = source.extentOf(op);
  const std::string_view text = source.text().substr(0, whole.end);
  const auto after = [&](std::string_view word, char bracket, size_t from) {
    return std::min(text.find(bracket, text.find(word, from)), text.size() - 1) + 1;
  };
  TextList maps = listAt(text, after("indexing_maps", '[', whole.begin), "]");
  TextList ins = listAt(text, after("ins", '(', maps.extent.end), ":");
  TextList types = listAt(text, ins.extent.end + 1, ")");
  TextList arguments = listAt(text, after("^", '(', types.extent.end), ")");
  const auto out = static_cast<uint32_t>(ir.version(op).operands.size() - 1);
  if (maps.items.size() != out + 1 || ins.items.size() != out || types.items.size() != out ||
      arguments.items.size() != out + 1 || contains(source.printed(op), "reduction") ||
      !overwrites(source, op, out))
    return;
  for (uint32_t in = 0; in < out; ++in) {
    const ValueId input = ir.operand(op, in);
    if (maps.items[in] != maps.items[out] || ir.typeId(input) != ir.typeId(ir.operand(op, out)) ||
        !destinationOf(ir, input) || ir.users(input).size() != 1 ||
        std::ranges::count(ins.items, ins.items[in]) != 1)
      continue;
    arguments.items[out] = arguments.items[in];
    for (TextList *list : {&maps, &ins, &types, &arguments})
      list->items.erase(list->items.begin() + in);
    patch.replaceText(maps.extent, joined(maps.items, ", "));
    patch.replaceText(
        {text.rfind("ins", ins.extent.begin), text.find("outs", types.extent.end)},
        out == 1 ? ""
                 : concat("ins(", joined(ins.items, ", "), " : ", joined(types.items, ", "), ") "));
    patch.replaceUse(op, out, source.nameOf(input));
    patch.replaceText(arguments.extent, joined(arguments.items, ", "));
    patch.commit(input);
    return;
  }
}

} // namespace

void updateInputs(const Evidence &evidence) {
  const auto &[source, ir, paid, patch] = evidence;
  const Trace &trace = ir.trace();
  if (std::ranges::any_of(paid, [&](const analysis::Entry &entry) {
        return analysis::transformBehind(trace, analysis::blamedFor(trace, entry.reason));
      }))
    for (const OpId op : trace.opsBornAt(0))
      if (isNamed(ir, op, "linalg.generic") && source.has(op) && trace.op(op).resultCount == 1)
        updateInputOf(op, source, patch);
}

} // namespace irscope::suggest
