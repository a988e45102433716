#include "driver/Pipeline.h"

#include "input/Pipelines.h"
#include "support/Text.h"

#include <mlir/Pass/Pass.h>
#include <mlir/Pass/PassRegistry.h>

namespace irscope::record {
namespace {

using namespace mlir;

FailureOr<std::string> addPass(const input::PipelineEntry &entry, PassManager &passes,
                               raw_ostream &errors) {
  const auto complain = [&](const Twine &message) {
    errors << message << '\n';
    return failure();
  };
  std::string text = input::spell(entry);
  if (entry.nests)
    return failed(parsePassPipeline(text, passes, errors)) ? FailureOr<std::string>() : text;
  const PassRegistryEntry *known = PassPipelineInfo::lookup(entry.name);
  const bool isPipeline = known != nullptr;
  if (!known)
    known = PassInfo::lookup(entry.name);
  if (!known)
    return complain("'" + entry.name + "' is neither an option of irscope nor a registered pass");
  if (failed(known->addToPipeline(passes, entry.options, complain)))
    return complain("the options of '" + entry.name + "' are not valid");
  if (isPipeline)
    return text;
  std::string added;
  llvm::raw_string_ostream stream(added);
  std::prev(passes.end())->printAsTextualPipeline(stream);
  const size_t end = added.find_first_of("({");
  const bool nested = end != std::string::npos && added[end] == '(';
  return nested ? concat(added.substr(0, end), '(', text, ')') : text;
}

} // namespace

FailureOr<std::string> addPipeline(StringRef text, PassManager &passes, raw_ostream &errors) {
  const auto entries = input::parsePipeline(text);
  const bool isWhole =
      !entries || (entries->size() == 1 && entries->front().nests &&
                   llvm::is_contained<StringRef>({"builtin.module", "any"}, entries->front().name));
  if (isWhole) {
    FailureOr<OpPassManager> parsed = parsePassPipeline(text, errors);
    if (failed(parsed))
      return failure();
    static_cast<OpPassManager &>(passes) = std::move(*parsed);
    return text.trim().str();
  }
  std::vector<std::string> spelled;
  for (const input::PipelineEntry &entry : *entries) {
    const FailureOr<std::string> added = addPass(entry, passes, errors);
    if (failed(added))
      return failure();
    spelled.push_back(*added);
  }
  return concat("builtin.module(", joined(spelled, ","), ')');
}

} // namespace irscope::record
