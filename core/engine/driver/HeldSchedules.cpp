#include "driver/HeldSchedules.h"

#include "input/ScheduleFiles.h"
#include "record/Interpose.h"
#include "record/Schedule.h"
#include "support/Text.h"

#include <llvm/Support/MemoryBuffer.h>
#include <mlir/Dialect/Transform/Transforms/TransformInterpreterUtils.h>
#include <mlir/Support/FileUtilities.h>

#include <sys/mman.h>
#include <unistd.h>

namespace irscope::record {
namespace {

/// The held files, by the path that stands in for each while MLIR reads them.
llvm::StringMap<const ScheduleFile *> &standIns() {
  static llvm::StringMap<const ScheduleFile *> all;
  return all;
}

} // namespace

HeldSchedules::HeldSchedules(llvm::ArrayRef<ScheduleFile> files)
    : former_(std::exchange(knownSchedules(), files)) {}

HeldSchedules::~HeldSchedules() { knownSchedules() = former_; }

} // namespace irscope::record

// MLIR refuses a path that is no regular file, so each held one gets an empty file in memory.
IRSCOPE_HOOK mlir::LogicalResult mlir::transform::detail::assembleTransformLibraryFromPaths(
    MLIRContext *context, ArrayRef<std::string> transformLibraryPaths,
    OwningOpRef<ModuleOp> &transformModule) {
  IRSCOPE_ORIGINAL(&assembleTransformLibraryFromPaths);
  auto &standIns = irscope::record::standIns();
  std::vector<std::string> paths;
  std::vector<int> files;
  for (const std::string &path : transformLibraryPaths) {
    const size_t before = paths.size();
    for (const irscope::ScheduleFile &file : irscope::record::knownSchedules())
      if (irscope::input::isNamedBy(file, path)) {
        files.push_back(memfd_create("schedule", MFD_CLOEXEC));
        standIns[paths.emplace_back(irscope::concat("/proc/self/fd/", files.back()))] = &file;
      }
    if (paths.size() == before)
      paths.push_back(path);
  }
  const LogicalResult result = original(context, paths, transformModule);
  standIns.clear();
  llvm::for_each(files, close);
  return result;
}

IRSCOPE_HOOK std::unique_ptr<llvm::MemoryBuffer> mlir::openInputFile(StringRef inputFilename,
                                                                     std::string *errorMessage) {
  IRSCOPE_ORIGINAL(irscope::record::Overload<StringRef, std::string *>::of(&openInputFile));
  const irscope::ScheduleFile *file = irscope::record::standIns().lookup(inputFilename);
  return file ? llvm::MemoryBuffer::getMemBufferCopy(file->text, file->path)
              : original(inputFilename, errorMessage);
}
