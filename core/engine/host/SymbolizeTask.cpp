#include "host/Tasks.h"

#include <llvm/DebugInfo/Symbolize/Symbolize.h>
#include <llvm/Demangle/Demangle.h>

namespace irscope::host {

void perform(const protocol::Symbolize &task, const TaskContext &context) {
  llvm::symbolize::LLVMSymbolizer::Options options;
  options.Demangle = false;
  llvm::symbolize::LLVMSymbolizer symbolizer(options);
  StepStack stack;
  for (const StackFrame &frame : task.frames) {
    const llvm::DIInliningInfo calls =
        llvm::expectedToOptional(symbolizer.symbolizeInlinedCode(frame.module, {frame.offset}))
            .value_or(llvm::DIInliningInfo());
    if (calls.getNumberOfFrames() == 0)
      stack.frames.push_back(frame);
    for (uint32_t index = 0; index < calls.getNumberOfFrames(); ++index) {
      const llvm::DILineInfo &call = calls.getFrame(index);
      StackFrame &named = stack.frames.emplace_back(frame);
      if (call.FunctionName != llvm::DILineInfo::BadString)
        named.function = llvm::demangle(named.symbol = call.FunctionName);
      if (call.Line)
        std::tie(named.file, named.line) = std::pair(call.FileName, call.Line);
    }
  }
  context.send(std::move(stack));
}

} // namespace irscope::host
