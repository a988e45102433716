#include "client/Folders.h"

#include "support/Text.h"

#include <charconv>

namespace irscope::client {
namespace {

namespace fs = std::filesystem;

/// {3, 12} for "3_12_cse.mlir".
std::vector<unsigned> numbersOf(const Path &file) {
  const std::string name = file.filename();
  std::vector<unsigned> numbers;
  for (const char *at = name.data(), *end = at + name.size(); at < end;) {
    unsigned number = 0;
    const auto [rest, error] = std::from_chars(at, end, number);
    if (error != std::errc())
      break;
    numbers.push_back(number);
    at = *rest == '_' ? rest + 1 : end;
  }
  return numbers;
}

template <class Iterator> std::vector<Path> filesIn(const Path &folder, std::string_view ending) {
  std::vector<std::pair<std::vector<unsigned>, Path>> found;
  std::error_code error;
  for (Iterator entry(folder, error); !error && entry != Iterator(); entry.increment(error))
    if (std::error_code absent;
        entry->path().extension() == ending && entry->is_regular_file(absent))
      found.emplace_back(numbersOf(entry->path()), entry->path());
  std::ranges::sort(found);
  std::vector<Path> paths;
  paths.reserve(found.size());
  for (auto &[numbers, path] : found)
    paths.push_back(std::move(path));
  return paths;
}

} // namespace

std::vector<Path> sessionsIn(const Path &folder) {
  return filesIn<fs::directory_iterator>(folder, ".irscope");
}

std::string readInput(const Path &path, uint32_t maxMegabytes) {
  if (std::error_code absent; !fs::is_directory(path, absent))
    return readFile(path, maxMegabytes);
  std::string log;
  // A dump's numbers count the dumps of each op around it, and then its own.
  for (const Path &file : filesIn<fs::recursive_directory_iterator>(path, ".mlir")) {
    if (numbersOf(file).empty())
      continue;
    if (const std::string text = readFile(file, maxMegabytes);
        text.starts_with("// -----// IR Dump"))
      log += text + '\n';
    if (log.size() >> 20 >= maxMegabytes)
      throw UserError(concat("the dumps in ", path.native(), " are larger than ", maxMegabytes,
                             " MB (--max-input-mb)"));
  }
  if (log.empty())
    throw UserError(concat("cannot read ", path.native(), ": it is a folder, with no IR dumps"));
  return log;
}

} // namespace irscope::client
