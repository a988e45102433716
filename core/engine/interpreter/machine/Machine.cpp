#include "interpreter/machine/Machine.h"

#include "interpreter/machine/Layout.h"
#include "interpreter/machine/Observer.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/SaveAndRestore.h>
#include <mlir/Interfaces/CallInterfaces.h>

namespace irscope::interpreter {
namespace {

constexpr size_t kMostFaults = 20;
/// Half of what a thread has by default.
constexpr uintptr_t kMostStackBytes = 4 << 20;

constexpr int kAddressBits = 36;

uintptr_t stackPosition() { return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)); }

std::string bufferOf(const Buffer &buffer) {
  if (!buffer.allocatedBy)
    return "an argument's buffer";
  return "the buffer of " + named(buffer.allocatedBy);
}

const char *verb(bool writes) { return writes ? "writes" : "reads"; }

} // namespace

std::string named(mlir::Operation *op) {
  std::string name = op->getName().getStringRef().str();
  if (auto function = dyn_cast<mlir::FunctionOpInterface>(op); function && name == "llvm.func")
    name = concat('@', function.getName());
  if (auto place = op->getLoc()->findInstanceOf<mlir::FileLineColLoc>(); place && place.getLine())
    name += concat(" (line ", place.getLine(), ')');
  return name;
}

Machine::Machine(const Options &options, Outcome &outcome, mlir::Operation *entry)
    : options(options), outcome(outcome), current(entry),
      byteElement(integerElement(entry->getContext(), 8)), stackTop_(stackPosition()) {
  setMemoryLimit(options.memoryBytes);
  // Taint 0 is none. The next ones serve when the table is full.
  for (const Undefinedness why : {Undefinedness::Unwritten, Undefinedness::Unwritten,
                                  Undefinedness::Poison, Undefinedness::Clock})
    origins_.push_back({why, nullptr});
}

Machine::~Machine() = default;

void Machine::checkClock() {
  untilClock_ = 1'000'000;
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
  if (spent.count() > options.seconds)
    throw LimitReached(
        llvm::formatv("it did not end within the time limit of {0:f1} s", options.seconds));
}

void Machine::checkStack() const {
  if (stackTop_ - stackPosition() > kMostStackBytes)
    throw LimitReached("its calls nest too deeply");
}

std::vector<Value> Machine::call(mlir::Operation *function, std::vector<Value> arguments) {
  checkStack();
  auto &idle = idle_[function];
  std::unique_ptr<Plan> own =
      idle.empty() ? std::make_unique<Plan>(*this, function) : idle.pop_back_val();
  const llvm::SaveAndRestore caller(plan, own.get());
  std::vector<Value> results;
  inStackScope(function, [&] {
    own->body.front().receive(arguments);
    PreparedOp &last = run(own->body);
    returnedBy = last.op;
    results = last.takeAll();
  });
  idle_[function].push_back(std::move(own));
  return results;
}

void Machine::inAnyOrder(Indices sizes, llvm::function_ref<void(Indices)> iterate) {
  const bool isOutermost = !unorderedGroup;
  const llvm::SaveAndRestore outer(unorderedGroup,
                                   isOutermost ? ++unorderedGroups_ : unorderedGroup);
  const std::string &outline = outcome.printed.outline;
  if (isOutermost)
    unordered_ = {outline.size()};
  forEachIndex(sizes, [&](Indices index) {
    const size_t before = outline.size();
    iterate(index);
    unordered_.splitsLines |= outline.size() > before && outline.back() != '\n';
  });
  unordered_.end = outline.size();
  if (isOutermost && unordered_.end > unordered_.begin)
    outcome.printed.unordered.push_back(unordered_);
}

void Machine::reportOverlappingCopy(mlir::Operation *op) {
  outcome.copiesOverlap = true;
  report(FaultKind::Undefined, op, "copies between ranges that overlap");
}

void Machine::abort(mlir::Operation *op, const std::string &what) {
  outcome.isAborted = true;
  fail(FaultKind::Undefined, op, what);
}

void Machine::report(FaultKind kind, mlir::Operation *op, const std::string &what,
                     mlir::Operation *other) {
  const auto isSame = [&](const OpFault &fault) { return fault.kind == kind && fault.op == op; };
  if (outcome.faults.size() < kMostFaults && llvm::none_of(outcome.faults, isSame))
    outcome.faults.push_back({kind, op, other, concat(named(op), ' ', what, '.')});
}

void Machine::fail(FaultKind kind, mlir::Operation *op, const std::string &what,
                   mlir::Operation *other) {
  current = op;
  outcome.message = concat(named(op), ' ', what, '.');
  outcome.faults.push_back({kind, op, other, outcome.message});
  throw Faulted();
}

Scalar Machine::undefined(Undefinedness why, mlir::Operation *origin) {
  Taint &taint = taints_[{origin, static_cast<unsigned>(why)}];
  if (!taint && origins_.size() > UINT16_MAX) {
    taint = 1 + static_cast<Taint>(why);
  } else if (!taint) {
    taint = origins_.size();
    origins_.push_back({why, origin});
  }
  return {{}, taint};
}

std::optional<Machine::UndefinedUse> Machine::useOf(Taint taint, const std::string &verb) const {
  const auto [why, origin] = origins_[taint];
  const std::string from = origin ? ". It comes from " + named(origin) : "";
  if (why == Undefinedness::Unwritten)
    return {
        {FaultKind::Uninitialized, concat(verb, " a value that was never written", from), origin}};
  if (why == Undefinedness::Poison)
    return {{FaultKind::Undefined, concat(verb, " a poison value", from), origin}};
  return std::nullopt;
}

void Machine::reportUndefined(Taint taint, mlir::Operation *op, const std::string &verb) {
  if (const std::optional<UndefinedUse> use = useOf(taint, verb))
    report(use->kind, op, use->what, use->origin);
}

void Machine::failOnUndefined(Taint taint, mlir::Operation *op) {
  current = op;
  if (const std::optional<UndefinedUse> use = useOf(taint, "depends on"))
    fail(use->kind, op, use->what, use->origin);
  throw CannotRun("it depends on the time of day");
}

Array Machine::allocate(mlir::Operation *op, mlir::MemRefType type, Indices sizes,
                        Buffer::Home home) {
  return track(op, Array::make(type, sizes, undefined(Undefinedness::Unwritten, op)), home);
}

Array Machine::allocateBytes(mlir::Operation *op, int64_t bytes, Buffer::Home home) {
  if (bytes < 0)
    fail(FaultKind::Undefined, op, concat("allocates ", bytes, " bytes"));
  Array array =
      track(op, Array::make(byteElement, {bytes}, undefined(Undefinedness::Unwritten, op)), home);
  array.buffer->isUntyped = true;
  return array;
}

int64_t Machine::addressOf(const std::shared_ptr<Buffer> &buffer) {
  if (buffer->address)
    return buffer->address;
  retain(sizeof(Buffer));
  addressed_.push_back(buffer);
  if (!realMemory_)
    return buffer->address = std::ssize(addressed_) << kAddressBits;
  buffer->share();
  return buffer->address = reinterpret_cast<int64_t>(buffer->data());
}

std::shared_ptr<Buffer> Machine::bufferAt(int64_t address) const {
  if (realMemory_)
    return realMemory_;
  const uint64_t index = (((address >> (kAddressBits - 1)) + 1) >> 1) - 1;
  return index < addressed_.size() ? addressed_[index] : nullptr;
}

void Machine::useRealAddresses() {
  constexpr int64_t kFirstPage = 4096;
  realMemory_ = std::make_shared<Buffer>(byteElement, int64_t{1} << 56, Scalar());
  realMemory_->borrow(std::bit_cast<void *>(kFirstPage));
  realMemory_->address = kFirstPage;
  realMemory_->home = Buffer::Home::Outside;
}

Array Machine::track(mlir::Operation *op, Array array, Buffer::Home home) {
  requireMemory(array.buffer->bytes());
  adopt(array, op, home);
  ++outcome.allocations;
  array.buffer->counted = array.buffer->bytes();
  outcome.peakBytes = std::max(outcome.peakBytes, liveBytes_ += array.buffer->counted);
  if (home == Buffer::Home::Stack) {
    stack_.push_back(array.buffer);
    stackBytes_ += array.buffer->counted;
    requireMemory(stack_.size() * sizeof(Buffer));
  }
  return array;
}

void Machine::adopt(const Array &array, mlir::Operation *op, Buffer::Home home) {
  array.buffer->home = home;
  array.buffer->allocatedBy = op;
  array.buffer->number = ++buffers_;
  array.buffer->bornAt = races.now();
}

void Machine::release(mlir::Operation *op, Buffer &buffer) {
  buffer.isFreed = true;
  buffer.freedBy = op;
  buffer.reset(Scalar{{}, 1});
  buffer.accessMarks.release();
  liveBytes_ -= buffer.counted;
}

void Machine::free(mlir::Operation *op, const Array &array) {
  Buffer &buffer = *array.buffer;
  if (buffer.home == Buffer::Home::Stack || buffer.home == Buffer::Home::Global)
    fail(FaultKind::Undefined, op, concat("frees ", bufferOf(buffer), ", which is not on the heap"),
         buffer.allocatedBy);
  if (buffer.isFreed)
    fail(FaultKind::DoubleFree, op,
         concat("frees ", bufferOf(buffer), ", which ",
                buffer.freedBy == op ? "it" : named(buffer.freedBy), " has already freed"),
         buffer.freedBy);
  if (buffer.accessMarks.get() && array.isInsideBuffer())
    access(op, array, true);
  release(op, buffer);
}

void Machine::inStackScope(mlir::Operation *op, llvm::function_ref<void()> body) {
  const size_t height = stack_.size();
  body();
  unwindStack(op, height);
}

void Machine::unwindStack(mlir::Operation *op, size_t height) {
  for (; stack_.size() > height; stack_.pop_back()) {
    stackBytes_ -= stack_.back()->counted;
    release(op, *stack_.back());
  }
}

void Machine::checkAccess(mlir::Operation *op, const Array &array, bool writes) {
  Buffer &buffer = *array.buffer;
  // Deallocation writes to the clones that it has made, so this is no fault in itself.
  if (!buffer.isFreed && buffer.twin) {
    if (const auto twin = std::exchange(buffer.twin, {})->lock();
        twin && !twin->isFreed && !outcome.writesToClone)
      outcome.writesToClone = op;
    buffer.isReadOnly = false;
    return;
  }
  if (!buffer.isFreed)
    fail(FaultKind::ReadOnly, op, concat("writes to ", bufferOf(buffer), ", which is constant"),
         buffer.allocatedBy);
  const bool isStack = buffer.home == Buffer::Home::Stack;
  fail(FaultKind::UseAfterFree, op,
       concat(op == returnedBy ? "returns" : verb(writes), ' ', bufferOf(buffer), " after ",
              named(buffer.freedBy), isStack ? " has ended" : " has freed it"),
       buffer.freedBy);
}

void Machine::watch(mlir::Operation *op, const Array &array, int64_t at, int64_t stride,
                    size_t count, bool writes) {
  const auto conflict = races.access(array, at, stride, count, op, writes);
  const auto isKnown = [&](const OpFault &fault) { return fault.op == op; };
  if (!conflict || outcome.faults.size() >= kMostFaults || llvm::any_of(outcome.faults, isKnown))
    return;
  const bool isTensor = array.buffer->home == Buffer::Home::Shared;
  report(FaultKind::Race, op,
         concat(isa<mlir::CallOpInterface>(op) && writes ? "is taken to write" : verb(writes),
                " an element of ", isTensor ? "a shared tensor" : bufferOf(*array.buffer), " that ",
                !conflict->op        ? "another op"
                : conflict->op == op ? "it also"
                                     : named(conflict->op),
                ' ', verb(conflict->wrote), " in ",
                conflict->parallelOp ? "another iteration of " + named(conflict->parallelOp)
                                     : "a task that may still be running"),
         conflict->op);
}

void Machine::access(mlir::Operation *op, const Array &array, bool writes) {
  const int64_t count = array.count();
  if (count == 0)
    return;
  spend(std::min<int64_t>(count, INT32_MAX));
  Buffer &buffer = *array.buffer;
  if (observer && array.isInsideBuffer())
    observer->touched(op, array, writes);
  if (buffer.home == Buffer::Home::Value)
    return;
  requireLive(op, array, writes);
  if (!array.isInsideBuffer())
    fail(FaultKind::OutOfBounds, op, concat(verb(writes), " outside of ", bufferOf(buffer)),
         buffer.allocatedBy);
  if (writes && buffer.isClobbered && array.coversBuffer())
    buffer.isClobbered = false;
  if (races.watches(buffer))
    forEachBatch(array, [&](int64_t at, int64_t stride, size_t length) {
      spend(length);
      watch(op, array, at, stride, length, writes);
    });
}

int64_t Machine::access(mlir::Operation *op, const Array &array, Indices index, bool writes,
                        bool isAtomic) {
  if (observer && array.contains(index))
    observer->touched(op, array.row(index), writes);
  requireLive(op, array, writes);
  const Buffer &buffer = *array.buffer;
  if (!array.contains(index))
    fail(FaultKind::OutOfBounds, op,
         concat(verb(writes), " at ", listed(index), ", but the sizes are ", listed(array.sizes)),
         buffer.allocatedBy);
  const int64_t byte = array.byteAt(index);
  if (byte < 0 || byte > buffer.bytes() - array.elementBytes())
    fail(FaultKind::OutOfBounds, op,
         concat(verb(writes), index.empty() ? "" : " at " + listed(index) + ", which is",
                " outside of ", bufferOf(buffer)),
         buffer.allocatedBy);
  if (!isAtomic && races.watches(buffer))
    watch(op, array, byte, array.element->bytes, array.width, writes);
  return byte;
}

Scalar Machine::handleOf(mlir::Operation *function) {
  functions.insert(function);
  return Scalar::ofInteger(kFirstHandle + (llvm::find(functions, function) - functions.begin()));
}

Scalar Machine::handleOf(const Array &memref) {
  retain(sizeof(Array) + sizeof(Buffer));
  handles_.push_back(memref);
  return Scalar::ofInteger(std::ssize(handles_) - 1);
}

} // namespace irscope::interpreter
