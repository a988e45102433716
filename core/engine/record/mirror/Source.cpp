#include "record/mirror/Source.h"

#include <llvm/Support/SourceMgr.h>
#include <mlir/AsmParser/AsmParserState.h>

namespace irscope::record {

using namespace mlir;

Source sourceOf(const AsmParserState &parsed, const llvm::SourceMgr &text) {
  Source source;
  const auto addName = [&](Value value, SMRange range) {
    StringRef name(range.Start.getPointer(), range.End.getPointer() - range.Start.getPointer());
    if (name.consume_front("%"))
      source.names[value] = name;
  };
  // Asking the SourceMgr for a column searches backwards, which is slow on a line of weights.
  auto &buffer = const_cast<llvm::SourceMgr &>(text);
  for (const AsmParserState::OperationDefinition &definition : parsed.getOpDefs()) {
    const unsigned line = text.FindLineNumber(definition.loc.Start, text.getMainFileID());
    const char *start = buffer.FindLocForLineAndColumn(text.getMainFileID(), line, 1).getPointer();
    source.positions[definition.op] = {
        line, static_cast<uint32_t>(definition.loc.Start.getPointer() - start + 1)};
    for (const auto &group : definition.resultGroups)
      addName(definition.op->getResult(group.startIndex), group.definition.loc);
  }
  for (const AsmParserState::BlockDefinition &definition : parsed.getBlockDefs())
    for (const auto [argument, spelled] :
         llvm::zip(definition.block->getArguments(), definition.arguments))
      addName(argument, spelled.loc);
  return source;
}

Position statedPosition(Location location) {
  const auto found = location->findInstanceOf<FileLineColLoc>();
  return found ? Position{found.getLine(), found.getColumn()} : Position{};
}

} // namespace irscope::record
