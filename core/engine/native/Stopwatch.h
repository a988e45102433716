#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <map>
#include <memory>
#include <span>
#include <vector>

namespace irscope::interpreter {

/// The code from `start` up to the next row is of `line`, or of none if that is 0.
struct LineRow {
  uintptr_t start = 0;
  uint32_t line = 0;
};

/// Times calls of native code in forks, and samples the line that is running. Time in a library
/// counts for the line that called it.
class Stopwatch {
public:
  /// With no lines, it takes no samples.
  explicit Stopwatch(std::vector<LineRow> lines);

  /// For a fork. If `repeats`, a short call is made many times, each on `arguments` as they were.
  void measure(llvm::function_ref<void()> call, std::span<const std::span<std::byte>> arguments);
  bool repeats = true;

  /// For each fork that got to its end, the mean time of its calls.
  [[nodiscard]] std::span<const double> seconds() const;
  [[nodiscard]] uint64_t calls() const;
  [[nodiscard]] std::map<uint32_t, uint64_t> samplesByLine() const;

  static constexpr size_t kMostForks = 25;

private:
  struct Shared;
  [[nodiscard]] Shared &shared() const;
  [[nodiscard]] std::span<uint32_t> samples() const;
  static void sample(int signal);

  std::vector<LineRow> lines_;
  std::shared_ptr<void> memory_;
};

/// The lines of the module that was compiled last, by address. It needs debug information, and
/// ExecutionEngine's listener for debuggers.
std::vector<LineRow> linesOfNewestCode();

} // namespace irscope::interpreter
