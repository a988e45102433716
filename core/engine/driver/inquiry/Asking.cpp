#include "driver/inquiry/Asking.h"

#include "driver/inquiry/Derivations.h"
#include "record/Hooks.h"

namespace irscope::record {
namespace {

using namespace mlir;

/// Unrolling can make any number of ops of one.
constexpr size_t kMostSubjects = 64;

struct Deriver {
  StringRef pass;
  StringRef transform; ///< The op of a schedule that does the same.
  Reasons (*derive)(Operation *op, const PassInvocation &setting);
};

constexpr std::array kDerivers = std::to_array<Deriver>({
    {"affine-loop-fusion", "", whyNotFusedAffine},
    {"affine-loop-tile", "", whyNotTiled},
    {"affine-parallelize", "", whyNotParallel},
    {"affine-super-vectorize", "", whyNotSuperVectorized},
    {"cse", "transform.apply_cse", whyNotMerged},
    {"eliminate-empty-tensors", "transform.bufferization.eliminate_empty_tensors",
     whyNotEliminated},
    {"linalg-fuse-elementwise-ops", "", whyNotFusedElementwise},
    {"loop-invariant-code-motion", "transform.apply_licm", whyNotHoisted},
    {"loop-invariant-subset-hoisting", "transform.loop.hoist_loop_invariant_subsets",
     whySubsetStays},
    {"one-shot-bufferize", "transform.bufferization.one_shot_bufferize", whyNotBufferized},
    {"", "transform.structured.hoist_redundant_vector_transfers", whyTransferStays},
});

class Asking final : public Inquiry {
public:
  Asking(Question question, Stepper &stepper) : question_(std::move(question)), stepper_(stepper) {}

  [[nodiscard]] StringRef pass() const override { return question_.pass; }

  [[nodiscard]] bool concerns(Operation *op) const override {
    const OpNode *node = stepper_.mirror().node(op);
    return node && llvm::any_of(question_.sites, [&](const Question::Site &site) {
             return site.line == node->line && site.column == node->column &&
                    site.name == op->getName().getStringRef() && (site.line || site.op == node->id);
           });
  }

  void derive(Operation *scope, function_ref<Reasons(Operation *)> reasonsFor) override {
    for (Operation *op : subjectsIn(scope)) {
      // An open step keeps the watchers from following the analyses that a derivation runs.
      stepper_.open(op, "looking for what stopped the rewrite of");
      const Hooks::Mute mute;
      write(stepper_, stepper_.mirror().idOf(op), reasonsFor(op));
      stepper_.close();
      stepper_.setSubject(nullptr);
    }
  }

  void afterPass(const PassInvocation &setting) override {
    const Mirror &mirror = stepper_.mirror();
    DenseSet<uint32_t> answered;
    for (const KeptNest &each : std::exchange(keptNests_, {}))
      if (exists(each.id) && mirror.idOf(each.nest) == each.id) {
        write(stepper_, each.row);
        answered.insert(raw(each.row.op));
      }
    const auto deriver = std::ranges::find(kDerivers, setting.name(), &Deriver::pass);
    derive(setting.anchor(), [&](Operation *op) {
      if (const std::optional<Reason> unmet = unmetRequirement(op, setting))
        return Reasons{*unmet};
      return deriver == kDerivers.end() || answered.contains(raw(mirror.idOf(op)))
                 ? Reasons()
                 : deriver->derive(op, setting);
    });
  }

  void afterTransform(StringRef name, Operation *target) override {
    const auto deriver = std::ranges::find(kDerivers, name, &Deriver::transform);
    if (deriver != kDerivers.end())
      derive(target, [&](Operation *op) {
        Reasons reasons = deriver->derive(op, PassInvocation(deriver->pass, target));
        for (Reason &reason : reasons)
          reason.pattern = name;
        return reasons;
      });
  }

  void vectorize(Operation *op, const VectorizationRequest &request, StringRef caller,
                 function_ref<bool()> perform) override {
    Reason reason = whyNotVectorized(op, request);
    reason.pattern = caller;
    const AttemptRow row = rowOf(stepper_, stepper_.mirror().idOf(op), reason);
    if (!perform())
      write(stepper_, row);
  }

  void foldFailed(Operation *op) override {
    const Hooks::Mute mute;
    write(stepper_, stepper_.mirror().idOf(op), {whyNotFolded(op)});
  }

  void beforeFusion(Operation *source, Operation *target,
                    const affine::ComputationSliceState &slice) override {
    const Hooks::Mute mute;
    const Mirror &mirror = stepper_.mirror();
    for (Operation *op : subjectsIn(source->getParentOp()))
      for (const Reason &reason : whyNestIsKept(op, source, target, slice, mirror))
        keptNests_.push_back(
            {source, mirror.idOf(source), rowOf(stepper_, mirror.idOf(op), reason)});
  }

private:
  /// A reason that holds only if the pass has not erased the nest by its end.
  struct KeptNest {
    Operation *nest = nullptr;
    OpId id{};
    AttemptRow row;
  };

  [[nodiscard]] SmallVector<Operation *> subjectsIn(Operation *scope) const {
    SmallVector<Operation *> subjects;
    scope->walk([&](Operation *op) {
      if (concerns(op) &&
          (subjects.size() < kMostSubjects ||
           std::ranges::count(question_.sites, stepper_.mirror().idOf(op), &Question::Site::op)))
        subjects.push_back(op);
    });
    return subjects;
  }

  Question question_;
  Stepper &stepper_;
  std::vector<KeptNest> keptNests_;
};

} // namespace

std::unique_ptr<Inquiry> inquiryInto(Question question, Stepper &stepper) {
  return std::make_unique<Asking>(std::move(question), stepper);
}

} // namespace irscope::record
