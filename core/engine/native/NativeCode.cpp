#include "native/NativeCode.h"

#include "interpreter/EntryCall.h"
#include "interpreter/Walks.h"
#include "interpreter/dialects/Globals.h"
#include "interpreter/dialects/Library.h"
#include "interpreter/dialects/llvm/Pointers.h"
#include "native/OutcomeBytes.h"
#include "native/StockLowering.h"
#include "record/Fork.h"

#include <llvm/Support/DynamicLibrary.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <malloc.h>
#include <mlir/Dialect/LLVMIR/LLVMDialect.h>
#include <mlir/Dialect/LLVMIR/Transforms/Passes.h>
#include <mlir/ExecutionEngine/ExecutionEngine.h>
#include <mlir/ExecutionEngine/OptUtils.h>
#include <mlir/Pass/PassManager.h>
#include <mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h>
#include <mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h>
#include <unistd.h>

namespace irscope::interpreter {

namespace {

namespace LLVM = mlir::LLVM;
using record::Message;

constexpr llvm::StringLiteral kCallback = "irscope_call_outside";
/// What new and freed memory is filled with, so that reading either gives the same wrong value each
/// time.
constexpr int kMemoryFill = 0xa5;

/// The run in this fork. Native code reaches it through plain functions.
struct ForkedRun {
  [[noreturn]] void finish() const {
    record::tell(Message::Tag::Outcome, bytesOf(machine.outcome));
    _exit(0);
  }
  /// No exception can pass through native code.
  void orFinish(llvm::function_ref<void()> work) const {
    runToEnd(machine, work);
    if (machine.outcome.ending != Ending::Returned)
      finish();
  }

  Machine &machine;
  llvm::ArrayRef<mlir::Operation *> outside;
  std::map<int64_t, Routine> routines;
};
ForkedRun *forkedRun = nullptr;

/// The arguments of a function, and then its result, as members of one struct.
mlir::Type frameOf(LLVM::LLVMFuncOp function) {
  llvm::SmallVector<mlir::Type> members(function.getArgumentTypes());
  llvm::append_range(members, function.getResultTypes());
  return LLVM::LLVMStructType::getLiteral(function.getContext(), members);
}

void callOutside(int64_t number, int64_t frameAddress) {
  forkedRun->orFinish([&] {
    Machine &machine = forkedRun->machine;
    auto function = cast<LLVM::LLVMFuncOp>(machine.current = forkedRun->outside[number]);
    const mlir::Type frame = frameOf(function);
    const auto placeFor = [&](int64_t index) {
      return placeOf(machine, Scalar::ofInteger(frameAddress + memberOf(frame, {index}).byte));
    };
    std::vector<Value> arguments;
    for (const mlir::Type type : function.getArgumentTypes())
      arguments.push_back(load(machine, placeFor(std::ssize(arguments)), type));
    Routine &routine = forkedRun->routines[number];
    if (!routine)
      routine = routineOf(machine, function);
    for (const Value &result : routine(std::move(arguments)))
      store(machine, placeFor(function.getNumArguments()), function.getResultTypes()[0], result);
  });
}

void *allocateAligned(size_t alignment, size_t bytes) {
  void *memory = memalign(alignment, std::max<size_t>(bytes, 1));
  if (!memory)
    forkedRun->orFinish([] { throw LimitReached("it passed the memory limit (--max-memory-mb)"); });
  return memory;
}
void *allocate(size_t bytes) { return allocateAligned(alignof(std::max_align_t), bytes); }

/// LLVM calls this for a `bf16`, which is returned in the low bits of a float's register.
float truncateToBrain(float value) {
  llvm::APFloat number(value);
  bool losesInfo = false;
  number.convert(llvm::APFloat::BFloat(), llvm::APFloat::rmNearestTiesToEven, &losesInfo);
  return std::bit_cast<float>(static_cast<uint32_t>(number.bitcastToAPInt().getZExtValue()));
}

/// Gives a declaration a body that puts its arguments in a frame and calls back.
void addCallingBody(LLVM::LLVMFuncOp function, int64_t number, LLVM::LLVMFuncOp callback) {
  mlir::ImplicitLocOpBuilder builder(mlir::UnknownLoc::get(function.getContext()),
                                     function.getContext());
  function.setLinkage(LLVM::Linkage::Internal);
  function->setLoc(builder.getLoc());
  builder.setInsertionPointToStart(function.addEntryBlock(builder));
  const mlir::Type pointer = LLVM::LLVMPointerType::get(function.getContext());
  const mlir::Type type = frameOf(function);
  const auto constant = [&](int64_t value) {
    return LLVM::ConstantOp::create(builder, builder.getI64Type(), value);
  };
  const mlir::Value frame = LLVM::AllocaOp::create(builder, pointer, type, constant(1));
  const auto member = [&](unsigned index) {
    return LLVM::GEPOp::create(builder, pointer, type, frame,
                               llvm::ArrayRef<LLVM::GEPArg>{0, static_cast<int32_t>(index)});
  };
  for (const mlir::BlockArgument argument : function.getArguments())
    LLVM::StoreOp::create(builder, argument, member(argument.getArgNumber()));
  LLVM::CallOp::create(builder, callback, mlir::ValueRange{constant(number), frame});
  llvm::SmallVector<mlir::Value, 1> results;
  for (const mlir::Type result : function.getResultTypes())
    results.push_back(LLVM::LoadOp::create(builder, result, member(function.getNumArguments())));
  LLVM::ReturnOp::create(builder, results);
}

/// Assembly and intrinsics of one processor could do anything, and scalable vectors crash the
/// compiler.
bool isPortable(mlir::ModuleOp module) {
  const auto isScalable = [](mlir::Type type) {
    auto vector = dyn_cast<mlir::VectorType>(type);
    return vector && vector.isScalable();
  };
  const auto isUnportable = [&](mlir::Operation *op) {
    auto call = dyn_cast<LLVM::CallOp>(op);
    return isa<LLVM::InlineAsmOp, LLVM::CallIntrinsicOp, LLVM::GlobalCtorsOp, LLVM::GlobalDtorsOp,
               LLVM::vscale>(op) ||
           (call && call.getVarCalleeType()) || llvm::any_of(op->getResultTypes(), isScalable);
  };
  return !hasOp(module, isUnportable) &&
         llvm::none_of(module.getOps<LLVM::GlobalOp>(), [](LLVM::GlobalOp global) {
           return !global.getValueOrNull() && global.getInitializerRegion().empty();
         });
}

/// Makes the lines of the locations debug information. An op with none takes that of the op before.
bool addLineTables(mlir::ModuleOp module) {
  mlir::Location last = mlir::FileLineColLoc::get(module.getContext(), "ops", 0, 0);
  module->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
    if (const auto own = op->getLoc()->findInstanceOf<mlir::FileLineColLoc>())
      last = own;
    op->setLoc(last);
  });
  auto passes = mlir::PassManager::on<mlir::ModuleOp>(module.getContext());
  passes.addPass(LLVM::createDIScopeForLLVMFuncOpPass());
  return succeeded(passes.run(module));
}

/// The interpreter's copy between strided buffers is not what a user's program would call.
void *runtimeCopy() {
  return llvm::sys::DynamicLibrary::getPermanentLibrary(IRSCOPE_RUNNER_UTILS)
      .getAddressOfSymbol("memrefCopy");
}

/// ExecutionEngine's wrapper takes a pointer to each argument, and one to room for the result.
std::vector<Value> callPacked(Machine &machine, LLVM::LLVMFuncOp function,
                              llvm::function_ref<void(void **)> packed,
                              const std::vector<Value> &arguments) {
  const mlir::Type frame = frameOf(function);
  const Array bytes = makeAggregate(frame, Scalar());
  std::vector<void *> pointers;
  for (const int64_t index :
       llvm::seq<int64_t>(function.getNumArguments() + function.getNumResults())) {
    const Member member = memberOf(frame, {index});
    pointers.push_back(std::bit_cast<void *>(machine.addressOf(bytes.buffer) + member.byte));
    if (index < std::ssize(arguments))
      store(machine, placeIn(bytes, member.byte), member.type, arguments[index]);
  }
  packed(pointers.data());
  machine.current = function;
  if (function.getNumResults() == 0)
    return {};
  const Member result = memberOf(frame, {function.getNumArguments()});
  return {load(machine, placeIn(bytes, result.byte), result.type)};
}

} // namespace

NativeCode::~NativeCode() = default;

std::unique_ptr<NativeCode> NativeCode::of(mlir::ModuleOp module,
                                           std::optional<unsigned> optimization) {
  auto code = std::make_unique<NativeCode>();
  code->module_ = loweredCopyOf(module);
  if (!code->module_ || !isPortable(*code->module_) ||
      (optimization && !addLineTables(*code->module_)))
    return nullptr;
  mlir::MLIRContext *context = module.getContext();
  auto builder = mlir::OpBuilder::atBlockBegin(code->module_->getBody());
  const auto functions = llvm::to_vector(code->module_->getOps<LLVM::LLVMFuncOp>());
  auto callback = LLVM::LLVMFuncOp::create(
      builder, module.getLoc(), kCallback,
      LLVM::LLVMFunctionType::get(LLVM::LLVMVoidType::get(context),
                                  {builder.getI64Type(), LLVM::LLVMPointerType::get(context)}));
  llvm::StringMap<llvm::orc::ExecutorAddr> symbols{
      {kCallback, llvm::orc::ExecutorAddr::fromPtr(callOutside)},
      {"__truncsfbf2", llvm::orc::ExecutorAddr::fromPtr(truncateToBrain)}};
  for (LLVM::LLVMFuncOp function : functions) {
    if (!function.isExternal()) {
      function.setLinkage(LLVM::Linkage::External);
    } else if (const std::optional<unsigned> size = sizeArgumentOf(function)) {
      symbols[function.getName()] = *size ? llvm::orc::ExecutorAddr::fromPtr(allocateAligned)
                                          : llvm::orc::ExecutorAddr::fromPtr(allocate);
    } else if (frees(function)) {
      symbols[function.getName()] = llvm::orc::ExecutorAddr::fromPtr(std::free);
    } else if (optimization && function.getName() == "memrefCopy" && runtimeCopy()) {
      symbols[function.getName()] = llvm::orc::ExecutorAddr::fromPtr(runtimeCopy());
    } else if (mathOpOf(function).empty()) {
      addCallingBody(function, std::ssize(code->outside_), callback);
      code->outside_.push_back(function);
    }
  }
  for (LLVM::GlobalOp global : code->module_->getOps<LLVM::GlobalOp>())
    if (!global.getConstant())
      global.setLinkage(LLVM::Linkage::External);

  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  mlir::registerBuiltinDialectTranslation(*context);
  mlir::registerLLVMDialectTranslation(*context);
  const mlir::ScopedDiagnosticHandler silence(context, [](mlir::Diagnostic &) {});
  const auto optimize = [&](llvm::Module *translated) {
    if (optimization.value_or(0) == 0)
      return llvm::Error(llvm::Error::success());
    const auto host = llvm::cantFail(
        llvm::cantFail(llvm::orc::JITTargetMachineBuilder::detectHost()).createTargetMachine());
    return mlir::makeOptimizingTransformer(optimization.value_or(0), 0, host.get())(translated);
  };
  auto engine = llvm::expectedToOptional(mlir::ExecutionEngine::create(
      *code->module_, {.transformer = optimize,
                       .enableGDBNotificationListener = optimization.has_value(),
                       .enablePerfNotificationListener = false}));
  if (!engine)
    return nullptr;
  code->engine_ = std::move(*engine);
  code->engine_->registerSymbols([&](llvm::orc::MangleAndInterner intern) {
    llvm::orc::SymbolMap map;
    for (const auto &[name, address] : symbols)
      map[intern(name)] = {address, llvm::JITSymbolFlags::Exported};
    return map;
  });
  return code;
}

std::vector<LineRow> NativeCode::lines(llvm::StringRef anyFunction) const {
  return llvm::expectedToOptional(engine_->lookupPacked(anyFunction)) ? linesOfNewestCode()
                                                                      : std::vector<LineRow>();
}

Outcome NativeCode::run(const Callee &callee, llvm::ArrayRef<Argument> arguments,
                        const Options &options, void (*confine)(), Stopwatch *stopwatch) const {
  Outcome outcome;
  Machine machine(options, outcome, callee.op);
  auto function = cast<LLVM::LLVMFuncOp>(callee.op);
  runToEnd(machine, [&] {
    // The first lookup compiles the module, which later forks then have too.
    const auto packed = llvm::expectedToOptional(engine_->lookupPacked(function.getName()));
    if (!packed)
      throw CannotRun("LLVM does not compile it");
    EntryCall call(machine, callee, arguments);
    for (const Array &held : call.heldArguments())
      if (held.isMemRef)
        held.buffer->share();
    const auto invoke = [&](void **pointers) {
      if (!stopwatch)
        return (*packed)(pointers);
      std::vector<std::span<std::byte>> memory;
      for (const Array &held : call.heldArguments())
        if (held.buffer && held.buffer->data())
          memory.emplace_back(held.buffer->data(), held.buffer->bytes());
      stopwatch->measure([&] { (*packed)(pointers); }, memory);
      // The results do not matter, and would only cost time.
      forkedRun->finish();
    };
    const record::ForkResult end = record::inFork(std::max(options.seconds, 0.01), [&] {
      if (confine)
        confine();
      mallopt(M_PERTURB, stopwatch ? 0 : kMemoryFill);
      machine.useRealAddresses();
      ForkedRun own{machine, outside_};
      forkedRun = &own;
      own.orFinish([&] {
        call.make(std::bind_front(callPacked, std::ref(machine), function, invoke));
        noteGlobals(machine, *module_, [&](llvm::StringRef name) {
          return std::bit_cast<int64_t>(llvm::cantFail(engine_->lookup(name)));
        });
      });
      own.finish();
    });
    if (end.cause == record::ForkResult::Cause::Crashed)
      machine.fail(FaultKind::Undefined, function, "crashes as native code");
    const std::string *bytes = end.find(Message::Tag::Outcome);
    if (!bytes)
      throw LimitReached(
          "as native code too, it passed the time limit (--timeout) or the memory limit");
    addFromBytes(*bytes, function.getContext(), outcome);
    call.noteFinalArguments();
  });
  return outcome;
}

} // namespace irscope::interpreter
