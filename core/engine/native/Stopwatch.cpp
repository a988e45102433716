#include "native/Stopwatch.h"

#include "support/Sorting.h"
#include <chrono>
#include <csignal>
#include <execinfo.h>
#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/ExecutionEngine/Orc/TargetProcess/JITLoaderGDB.h>
#include <llvm/Object/ObjectFile.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unwind.h>

namespace irscope::interpreter {

// The interface through which a debugger finds compiled code.
extern "C" jit_descriptor
    __jit_debug_descriptor; // NOLINT(bugprone-reserved-identifier,readability-identifier-naming)

namespace {

using Seconds = std::chrono::duration<double>;

constexpr suseconds_t kMicrosecondsBetweenSamples = 500;
/// Calls are repeated for so long. Whatever they leak piles up meanwhile.
constexpr Seconds kRepeating(0.02);
constexpr int kDeepestLibraryCall = 32;

Stopwatch *running = nullptr;

} // namespace

struct Stopwatch::Shared {
  std::array<double, kMostForks> seconds;
  size_t forks;
  uint64_t calls;
};

Stopwatch::Stopwatch(std::vector<LineRow> lines) : lines_(std::move(lines)) {
  const size_t bytes = sizeof(Shared) + lines_.size() * sizeof(uint32_t);
  void *memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    throw std::bad_alloc();
  memory_ = {memory, [bytes](void *first) { munmap(first, bytes); }};
}

Stopwatch::Shared &Stopwatch::shared() const { return *static_cast<Shared *>(memory_.get()); }

std::span<uint32_t> Stopwatch::samples() const {
  return {reinterpret_cast<uint32_t *>(&shared() + 1), lines_.size()};
}

void Stopwatch::sample(int /*signal*/) {
  std::array<void *, kDeepestLibraryCall> frames{};
  const std::vector<LineRow> &lines = running->lines_;
  for (void *frame : std::span(frames).first(backtrace(frames.data(), frames.size()))) {
    // A return address is that of the instruction after the call.
    const auto next = std::ranges::upper_bound(lines, reinterpret_cast<uintptr_t>(frame) - 1, {},
                                               &LineRow::start);
    if (next != lines.begin() && std::prev(next)->line) {
      ++running->samples()[next - lines.begin() - 1];
      return;
    }
  }
}

void Stopwatch::measure(llvm::function_ref<void()> call,
                        std::span<const std::span<std::byte>> arguments) {
  // Reading the arguments also maps their pages, as a caller's would be.
  std::vector<std::vector<std::byte>> given;
  for (const std::span<std::byte> bytes : arguments)
    given.emplace_back(bytes.begin(), bytes.end());
  const auto restore = [&] {
    for (size_t index = 0; index < given.size(); ++index)
      std::ranges::copy(given[index], arguments[index].begin());
  };
  running = this;
  // A handler must not allocate. The unwinder does when it is loaded, and again when it first looks
  // at the compiled code.
  void *first = nullptr;
  backtrace(&first, 1);
  if (!lines_.empty()) // NOLINTNEXTLINE(performance-no-int-to-ptr)
    _Unwind_FindEnclosingFunction(reinterpret_cast<void *>(lines_.front().start + 1));
  std::signal(SIGALRM, sample);
  const timeval interval{0, lines_.empty() ? 0 : kMicrosecondsBetweenSamples};
  const itimerval timer{interval, interval};
  setitimer(ITIMER_REAL, &timer, nullptr);

  const auto now = std::chrono::steady_clock::now;
  Seconds spent{};
  uint64_t calls = 0;
  for (const auto begin = now(); calls == 0 || (repeats && now() - begin < kRepeating); ++calls) {
    const auto start = now();
    call();
    spent += now() - start;
    restore();
  }
  std::signal(SIGALRM, SIG_IGN);
  shared().seconds.at(shared().forks++) = spent.count() / static_cast<double>(calls);
  shared().calls += calls;
}

std::span<const double> Stopwatch::seconds() const {
  return {shared().seconds.data(), shared().forks};
}

uint64_t Stopwatch::calls() const { return shared().calls; }

std::map<uint32_t, uint64_t> Stopwatch::samplesByLine() const {
  std::map<uint32_t, uint64_t> counts;
  for (size_t index = 0; index < lines_.size(); ++index)
    if (samples()[index])
      counts[lines_[index].line] += samples()[index];
  return counts;
}

std::vector<LineRow> linesOfNewestCode() {
  const jit_code_entry *entry = __jit_debug_descriptor.first_entry;
  const auto object = entry ? llvm::expectedToOptional(llvm::object::ObjectFile::createObjectFile(
                                  {{entry->symfile_addr, entry->symfile_size}, ""}))
                            : std::nullopt;
  if (!object)
    return {};
  const auto dwarf = llvm::DWARFContext::create(**object);
  std::vector<LineRow> lines;
  for (const auto &unit : dwarf->compile_units())
    if (const auto *table = dwarf->getLineTableForUnit(unit.get()))
      for (uint32_t last = 0; const llvm::DWARFDebugLine::Row &row : table->Rows) {
        // An instruction that LLVM has merged from several lines has none.
        last = row.EndSequence ? 0 : row.Line ? row.Line : last;
        lines.push_back({row.Address.Address, last});
      }
  sortStably(lines, &LineRow::start);
  return lines;
}

} // namespace irscope::interpreter
