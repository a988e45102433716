// Only MLIR 22 ever wrote the old formats, so the names here never need to follow a later MLIR.

#include "session/Migration.h"

#include "session/Chunks.h"

#include <array>
#include <bit>
#include <charconv>

namespace irscope::session {
namespace {

using enum FormFlag;
using Kind = LegacyTraitRow::Kind;

template <class... Flags> constexpr uint32_t bits(Flags... flags) { return (raw(flags) | ...); }

struct NamedFlags {
  std::string_view op;
  uint32_t flags = 0;
};

constexpr std::array kFlags = std::to_array<NamedFlags>({
    {"affine.apply", bits(Subscript, DeclaresEffects)},
    {"affine.for", bits(AllocationScope)},
    {"affine.if", bits(Conditional)},
    {"affine.parallel", bits(AllocationScope)},
    {"arith.xori", bits(ExclusiveOr, DeclaresEffects)},
    {"async.await", bits(Awaits)},
    {"async.await_all", bits(Awaits)},
    {"async.call", bits(Asynchronous)},
    {"async.execute", bits(Asynchronous, AllocationScope)},
    {"bufferization.alloc_tensor", bits(AllocatesTensor)},
    {"builtin.unrealized_conversion_cast", bits(Converts)},
    {"gpu.launch", bits(Parallel, AllocationScope)},
    {"llvm.alloca", bits(AllocatesPointer, OnStack)},
    {"llvm.intr.stackrestore", bits(RestoresStack)},
    {"memref.alloca_scope", bits(AllocationScope)},
    {"memref.cast", bits(Casts)},
    {"memref.get_global", bits(GetsGlobal)},
    {"memref.global", bits(Global)},
    {"memref.memory_space_cast", bits(Casts)},
    {"scf.for", bits(AllocationScope)},
    {"scf.forall", bits(AllocationScope)},
    {"scf.if", bits(Conditional)},
    {"scf.index_switch", bits(Conditional)},
    {"scf.parallel", bits(AllocationScope)},
    {"tensor.cast", bits(Casts)},
    {"tensor.collapse_shape", bits(Reshapes)},
    {"tensor.empty", bits(AllocatesTensor)},
    {"tensor.reshape", bits(Reshapes)},
});

struct NamedRole {
  std::string_view pass;
  PassRole role{};
};

constexpr std::array kRoles = std::to_array<NamedRole>({
    {"buffer-deallocation-simplification", PassRole::DeallocationLowering},
    {"buffer-hoisting", PassRole::BranchHoisting},
    {"buffer-loop-hoisting", PassRole::LoopHoisting},
    {"buffer-results-to-out-params", PassRole::SignatureChange},
    {"bufferization-lower-deallocations", PassRole::DeallocationLowering},
    {"canonicalize", PassRole::Canonicalization},
    {"convert-linalg-to-affine-loops", PassRole::AffineLoopLowering},
    {"convert-linalg-to-loops", PassRole::LoopLowering},
    {"convert-linalg-to-parallel-loops", PassRole::ParallelLoopLowering},
    {"drop-equivalent-buffer-results", PassRole::SignatureChange},
    {"ownership-based-buffer-deallocation", PassRole::Deallocation},
    {"transform-interpreter", PassRole::Schedule},
});

bool isOneOf(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

class Migrator {
public:
  Migrator(LegacyBatch batch, const Trace &earlier)
      : rows_(std::move(batch.rows)), traits_(std::move(batch.traits)), earlier_(earlier) {}

  Batch run() {
    std::ranges::for_each(rows_.types, [this](TypeRow &type) { padVector(type); });
    for (PassRow &pass : rows_.passes)
      if (const auto *named = std::ranges::find(kRoles, text(pass.name), &NamedRole::pass);
          named != kRoles.end())
        pass.role = named->role;
    std::ranges::for_each(rows_.decisions, [this](DecisionRow &row) { addOptions(row); });

    std::span<const LegacyTraitRow> rest = traits_;
    for (auto number = static_cast<uint32_t>(earlier_.forms().size());
         FormRow &form : rows_.forms) {
      id_ = FormId{++number};
      results_ = 0;
      for (; !rest.empty() && rest.front().form == id_; rest = rest.subspan(1))
        addTrait(rest.front());
      addByName(form);
    }
    if (!rest.empty())
      throw FormatError("the session is damaged: forms are out of order");
    return std::move(rows_);
  }

private:
  /// An id that is out of range is left for the validation to refuse.
  [[nodiscard]] std::string_view text(StringId id) const {
    if (raw(id) <= earlier_.stringCount())
      return earlier_.text(id);
    const size_t index = raw(id) - earlier_.stringCount() - 1;
    return index < rows_.strings.size() ? std::string_view(rows_.strings[index]) : "";
  }

  /// The data layout rounds a vector's last dimension up to a power of two.
  void padVector(TypeRow &type) const {
    std::string_view rest = text(type.element);
    if (!rest.starts_with("vector<"))
      return;
    rest.remove_prefix(rest.find('<') + 1);
    uint32_t last = 0;
    for (auto read = std::from_chars(rest.begin(), rest.end(), last);
         read.ec == std::errc() && read.ptr != rest.end();)
      read = std::from_chars(read.ptr + 1, rest.end(), last);
    if (last > 0)
      type.elementBytes = type.elementBytes / last * std::bit_ceil(uint64_t{last});
  }

  void addOptions(DecisionRow &decision) const {
    const size_t step = size_t{decision.step} - earlier_.stepCount() - 1;
    const size_t pass = step < rows_.steps.size() ? raw(rows_.steps[step].pass) : SIZE_MAX;
    if (pass > earlier_.passCount() + rows_.passes.size())
      return;
    const PassRow &row = pass <= earlier_.passCount()
                             ? earlier_.pass(rows_.steps[step].pass)
                             : rows_.passes[pass - earlier_.passCount() - 1];
    decision.skipsFunctions =
        text(row.text).find("bufferize-function-boundaries=false") != std::string_view::npos;
  }

  void addRole(OperandRole role, uint32_t operand) {
    rows_.operandRoles.push_back({id_, role, operand});
  }
  void addEffect(Effect effect, Affected affected, uint32_t number = 0) {
    rows_.effects.push_back({id_, effect, affected, number});
  }
  void addCopy(uint32_t source, uint32_t target) {
    addRole(OperandRole::CopySource, source);
    addRole(OperandRole::CopyTarget, target);
  }

  void addTrait(const LegacyTraitRow &trait) {
    if (trait.kind == Kind::ResultType) {
      rows_.results.push_back({id_, TypeId{trait.target}});
      ++results_;
    } else if (trait.kind <= Kind::FlowsToSuccessor) {
      rows_.flows.push_back({id_, FlowKind{raw(trait.kind) - raw(Kind::SameAsResult)},
                             trait.operand, trait.target, trait.region});
    } else if (trait.kind == Kind::BoundOperand) {
      rows_.bounds.push_back({id_, trait.region, BoundKind{trait.target}, {}, trait.operand});
    } else if (trait.kind == Kind::BoundConstant) {
      rows_.bounds.push_back({id_, trait.region, BoundKind{trait.target}, StringId{trait.operand}});
    } else if (trait.kind == Kind::FreesOperand) {
      addEffect(Effect::Free, Affected::Operand, trait.operand);
    } else if (trait.kind == Kind::StoresOperand) {
      addRole(OperandRole::Stored, trait.operand);
    }
  }

  /// How many different operands the form's syntax shows.
  [[nodiscard]] uint32_t operandCount() const {
    uint32_t count = 0;
    const auto tokens = std::ranges::equal_range(rows_.tokens, id_, {}, &TokenRow::form);
    for (const TokenRow &token : tokens)
      if (token.kind == TokenKind::Operand)
        count = std::max(count, token.number + 1);
    return std::min<size_t>(count, tokens.size());
  }

  void addByName(FormRow &form) {
    const std::string_view name = text(form.name);
    if (const auto *named = std::ranges::find(kFlags, name, &NamedFlags::op); named != kFlags.end())
      form.flags |= named->flags;
    if (name.ends_with(".constant"))
      form.flags |= bits(Constant, DeclaresEffects);
    // The old recorder asked nothing of an op that did not verify, and printed it generically.
    if (form.has(Generic))
      form.flags |= bits(Unverified);
    if (name == "llvm.call")
      addLibraryCall(form);
    if (form.has(Allocates) || form.has(AllocatesPointer))
      addEffect(Effect::Allocate, Affected::Result);
    if (name.ends_with(".store") || name == "vector.transfer_write")
      addEffect(Effect::Write, Affected::AnyMemory);
    addRoles(name);
    if (isOneOf(name, {"memref.transpose", "memref.distinct_objects"}))
      for (uint32_t index = 0; index < results_; ++index)
        rows_.flows.push_back(
            {id_, name == "memref.transpose" ? FlowKind::ViewAsResult : FlowKind::SameAsResult,
             index, index});
  }

  void addRoles(std::string_view name) {
    const uint32_t operands = operandCount();
    if (isOneOf(name, {"memref.copy", "linalg.copy"})) {
      addCopy(0, 1);
    } else if (name == "gpu.memcpy" && operands >= 2) {
      addCopy(operands - 1, operands - 2);
    } else if (isOneOf(name, {"llvm.intr.memcpy", "llvm.intr.memmove"})) {
      addCopy(1, 0);
    } else if (name == "bufferization.clone") {
      addRole(OperandRole::CopySource, 0);
    } else if (isOneOf(name, {"scf.if", "cf.cond_br"})) {
      addRole(OperandRole::Condition, 0);
    } else if (name == "memref.extract_aligned_pointer_as_index") {
      addRole(OperandRole::AddressTaken, 0);
    } else if (name == "builtin.unrealized_conversion_cast") {
      for (uint32_t index = 0; index < operands; ++index)
        addRole(OperandRole::Captured, index);
    } else if (isOneOf(name, {"memref.alloc", "memref.alloca", "tensor.empty",
                              "bufferization.alloc_tensor"})) {
      // A repeated operand shows as its first, so there may be more than the syntax tells.
      const auto tokens = std::ranges::equal_range(rows_.tokens, id_, {}, &TokenRow::form);
      for (uint32_t index = 0;
           index < std::ranges::count(tokens, TokenKind::Operand, &TokenRow::kind); ++index)
        addRole(OperandRole::DynamicSize, index);
    }
  }

  void addLibraryCall(FormRow &form) {
    const std::string_view callee = text(form.symbol);
    if (isOneOf(callee, {"malloc", "aligned_alloc", "_mlir_memref_to_llvm_alloc",
                         "_mlir_memref_to_llvm_aligned_alloc", "mgpuMemAlloc"})) {
      form.flags |= bits(AllocatesPointer);
    } else if (isOneOf(callee, {"free", "_mlir_memref_to_llvm_free", "mgpuMemFree"})) {
      form.flags |= bits(Frees);
      addEffect(Effect::Free, Affected::Operand);
    } else if (callee == "memrefCopy") {
      addCopy(1, 2);
    } else if (callee == "mgpuMemcpy") {
      addCopy(1, 0);
    }
  }

  Batch rows_;
  std::vector<LegacyTraitRow> traits_;
  const Trace &earlier_;
  /// The form under way, and how many results it has.
  FormId id_{};
  uint32_t results_ = 0;
};

} // namespace

Batch migrate(LegacyBatch batch, const Trace &earlier) {
  return Migrator(std::move(batch), earlier).run();
}

} // namespace irscope::session
