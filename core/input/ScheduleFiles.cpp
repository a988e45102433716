#include "input/ScheduleFiles.h"

#include "input/Pipelines.h"
#include "support/Strings.h"

#include <filesystem>
#include <fstream>

namespace irscope::input {
namespace {

namespace fs = std::filesystem;

constexpr uintmax_t kLargestSchedule = 64 << 20;

void addPreloadedPaths(const Pipeline &pipeline, std::vector<std::string> &paths) {
  for (const PipelineEntry &entry : pipeline) {
    addPreloadedPaths(entry.inner, paths);
    if (entry.name == kPreloadPass)
      std::ranges::move(listOptionOf(entry, kPreloadOption), std::back_inserter(paths));
  }
}

/// Adds nothing and returns false unless the file holds a schedule.
bool addFromDisk(const fs::path &path, std::vector<ScheduleFile> &files) {
  std::error_code error;
  if (fs::file_size(path, error) > kLargestSchedule)
    return false;
  std::ifstream file(path, std::ios::binary);
  std::string text(std::istreambuf_iterator<char>(file), {});
  if (!contains(text, "with_named_sequence"))
    return false;
  files.push_back({path, std::move(text)});
  return true;
}

/// MLIR takes all of a folder's MLIR files, so all are held or none is.
void addFolder(const fs::path &folder, std::vector<ScheduleFile> &files) {
  std::vector<ScheduleFile> inside;
  std::error_code error;
  for (const fs::directory_entry &entry : fs::directory_iterator(folder, error))
    if (entry.path().extension() == ".mlir" && entry.is_regular_file(error) &&
        !addFromDisk(entry, inside))
      return;
  std::ranges::move(inside, std::back_inserter(files));
}

} // namespace

std::vector<ScheduleFile> scheduleFilesOf(std::string_view pipeline,
                                          std::span<const ScheduleFile> held) {
  std::vector<std::string> paths;
  if (contains(pipeline, kPreloadPass))
    addPreloadedPaths(parsePipeline(pipeline).value_or(Pipeline()), paths);
  std::vector<ScheduleFile> files;
  for (const std::string &path : paths) {
    const auto isNamed = [&](const ScheduleFile &file) { return isNamedBy(file, path); };
    if (std::ranges::none_of(files, isNamed))
      std::ranges::copy_if(held, std::back_inserter(files), isNamed);
    if (std::ranges::none_of(files, isNamed) && !addFromDisk(path, files))
      addFolder(path, files);
  }
  return files;
}

bool isNamedBy(const ScheduleFile &file, std::string_view path) {
  return file.path == path || fs::path(path) / fs::path(file.path).filename() == file.path;
}

bool runsSchedule(std::string_view pipeline) { return contains(pipeline, "transform-interpreter"); }

} // namespace irscope::input
