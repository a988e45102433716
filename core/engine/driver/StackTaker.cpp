#include "driver/StackTaker.h"

#include "record/Signals.h"

#include <dlfcn.h>
#include <link.h>

// `irscope debug` has the debugger break on the function, and then run to the address.
extern "C" {
[[gnu::used]] uintptr_t irscopeDestination = 0;
[[gnu::noinline, gnu::used]] void irscopeRewriteBegins() { asm volatile("" ::: "memory"); }
}

namespace irscope::record {
namespace {

using namespace mlir;

constexpr size_t kMostNewOps = 100'000;

std::vector<StackFrame> foreignFramesOf(std::vector<void *> addresses) {
  if (StackTaker::sharesModuleWithPasses)
    return framesOf(addresses);
  const auto baseOf = [](const void *address) {
    Dl_info info{};
    dladdr(address, &info);
    return info.dli_fbase;
  };
  const void *own = baseOf(&irscopeDestination);
  // Beyond the outermost of irscope's frames is only the start of the process.
  while (!addresses.empty() && baseOf(addresses.back()) == own)
    addresses.pop_back();
  while (!addresses.empty() && baseOf(addresses.back()) != own)
    addresses.pop_back();
  std::erase_if(addresses, [&](const void *address) { return baseOf(address) == own; });
  return framesOf(addresses);
}

} // namespace

bool StackTaker::isWatching() const {
  return !isDone_ && finder_.isDue() && finder_.isInPass() &&
         (!stepper_.isOpen() || !stepper_.subjectIfAlive() ||
          finder_.isOp(stepper_.mirror().idOf(stepper_.subjectIfAlive())));
}

uint32_t StackTaker::countEvent() {
  if (++events_ == question_.stopsAt) {
    link_map *library = nullptr;
    if (void *handle = dlopen(question_.destination.module.c_str(), RTLD_LAZY | RTLD_NOLOAD);
        handle && dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void *>(&library)) == 0)
      irscopeDestination = library->l_addr + question_.destination.functionOffset;
    irscopeRewriteBegins();
  }
  return events_;
}

StackTaker::Taken StackTaker::take() {
  Frames frames;
  frames.take();
  return {std::vector<void *>(frames.addresses.begin(), frames.addresses.begin() + frames.count),
          countEvent()};
}

void StackTaker::attempt() {
  if (isWatching())
    (candidates_ = Candidates()).attempt = countEvent();
}

void StackTaker::change(Operation *op, bool isNew) {
  if (!isWatching())
    return;
  if (isNew && question_.newOp && candidates_.ofNewOps.size() < kMostNewOps)
    candidates_.ofNewOps[op] = take();
  else if (!isNew && !candidates_.ofSubject && finder_.isOp(stepper_.mirror().idOf(op)))
    candidates_.ofSubject = take();
  else if (!candidates_.first)
    candidates_.first = take();
}

void StackTaker::read(const Tables &tables) {
  const uint32_t firstOp = std::exchange(opCount_, opCount_ + tables.rows.ops.size()) + 1;
  const Candidates taken = std::exchange(candidates_, Candidates());
  if (!finder_.read(tables))
    return;
  isDone_ = true;
  std::optional<Taken> best = taken.ofSubject ? taken.ofSubject : taken.first;
  for (const auto &[op, stack] : taken.ofNewOps)
    if (raw(stepper_.mirror().idOf(op)) == firstOp + question_.newOp.value_or(0))
      best = stack;
  // A step that changes nothing, such as a decision, has the stack at its end.
  if (!best)
    best = take();
  answer_({foreignFramesOf(best->addresses),
           taken.attempt.value_or(taken.first ? std::min(taken.first->event, best->event)
                                              : best->event)});
}

} // namespace irscope::record
