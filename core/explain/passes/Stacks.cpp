#include "explain/passes/Stacks.h"

#include "support/Text.h"

#include <sstream>

namespace irscope::explain {
namespace {

std::string_view withoutFolders(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool isAmong(const StackFrame &frame, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts,
                             [&](std::string_view part) { return contains(frame.function, part); });
}

} // namespace

std::string nameOf(const StackFrame &frame) {
  if (!frame.function.empty())
    return frame.function;
  std::ostringstream text;
  text << withoutFolders(frame.module) << "+0x" << std::hex << frame.offset;
  return text.str();
}

std::string placeOf(const StackFrame &frame) {
  return frame.line ? concat(withoutFolders(frame.file), ':', frame.line)
                    : std::string(withoutFolders(frame.module));
}

std::string textOf(std::span<const StackFrame> frames) {
  std::string text;
  for (const StackFrame &frame : frames)
    text += concat('#', &frame - frames.data(), ' ', nameOf(frame),
                   frame.line               ? concat(" at ", frame.file, ':', frame.line)
                   : frame.function.empty() ? ""
                                            : concat(" in ", placeOf(frame)),
                   '\n');
  return text;
}

const StackFrame *authorOf(std::span<const StackFrame> frames) {
  const auto applicator = std::ranges::find_if(frames, [](const StackFrame &frame) {
    return isAmong(frame, {"PatternApplicator::matchAndRewrite"});
  });
  if (applicator != frames.end() && applicator != frames.begin()) {
    // Between the applicator and the pattern are wrappers, which cast the op or call a function.
    auto own = applicator - 1;
    while (own != frames.begin() &&
           (isAmong(*own, {"mlir::detail::Op", "mlir::OpConversionPattern",
                           "mlir::OpInterfaceConversionPattern", "mlir::ConvertOpToLLVMPattern",
                           "mlir::ConversionPattern::", "::FnPattern::", "function_ref<",
                           "executeAction"}) ||
            (own == applicator - 1 && own->function.empty())))
      --own;
    return &*own;
  }
  const auto own = std::ranges::find_if(frames, [](const StackFrame &frame) {
    return !isAmong(frame, {"Builder::", "Rewriter", "mlir::Operation::", "Op::create", "llvm::"});
  });
  return own != frames.end() ? &*own : frames.empty() ? nullptr : frames.data();
}

std::string adviceOnDebugInformation(std::span<const StackFrame> frames) {
  const StackFrame *author = authorOf(frames);
  if (!author || author->line)
    return {};
  return concat(withoutFolders(author->module),
                " has no debug information. For files and lines, build it with -g1 or -g; for MLIR "
                "itself, with -DCMAKE_BUILD_TYPE=RelWithDebInfo.");
}

} // namespace irscope::explain
