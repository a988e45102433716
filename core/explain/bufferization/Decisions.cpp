#include "explain/bufferization/Decisions.h"

#include "analysis/bufferization/Boundaries.h"
#include "trace/Snapshot.h"

namespace irscope::explain {
namespace {

using namespace analysis;

class Explainer {
public:
  Explainer(const Trace &trace, const DecisionRow &row)
      : trace_(trace), row_(row), ir_(trace, row.step), name_(trace) {}

  [[nodiscard]] Sentence inPlace() const {
    if (row_.placement == Placement::Forced)
      return Sentence() << name_(row_.op) << " always uses the buffer of " << name_(row_.value)
                        << " itself.";
    std::vector<Sentence::Piece> aliases;
    for (const MergeRow &merge : trace_.rowsAt<MergeRow>(row_.step))
      if (merge.op == row_.op && merge.operand == row_.operand && !merge.equivalent)
        aliases.push_back(name_(merge.alias));
    Sentence sentence;
    sentence << "The analysis found no conflict, so " << name_(row_.op) << " uses the buffer of "
             << name_(row_.value);
    if (!aliases.empty())
      sentence << ", which " << listed(aliases)
               << (aliases.size() > 1 ? " now share" : " now shares");
    return sentence << ".";
  }

  [[nodiscard]] Sentence conflict() const {
    Sentence sentence;
    if (row_.read == row_.write && !exists(row_.region)) {
      sentence << name_(row_.read) << " reads " << name_(row_.readValue) << " while it writes "
               << (row_.written == row_.readValue
                       ? Sentence("it")
                       : Sentence() << name_(row_.written) << ", which would be the same buffer");
      return sentence << assumption() << ".";
    }
    const bool isOwnResult = trace_.value(row_.readValue).op == row_.write;
    sentence << name_(row_.read)
             << (ir_.is(row_.read, FormFlag::Returns) ? " still returns " : " still reads ")
             << (isOwnResult ? "" : "the old contents of ") << name_(row_.readValue);
    if (exists(row_.region))
      sentence << " in the next iteration of " << name_(row_.region);
    sentence << ", which "
             << (row_.read == row_.write ? Sentence("it") : Sentence() << name_(row_.write))
             << " would overwrite";
    if (row_.written != row_.readValue)
      sentence << " through " << name_(row_.written);
    if (row_.write == row_.op)
      sentence << " if it wrote in place";
    else
      sentence << " if " << name_(row_.op) << " used " << name_(row_.value) << " in place";
    return sentence << assumption() << ".";
  }

  [[nodiscard]] Sentence notWritable() const {
    const OpId definer = ir_.definer(row_.definition);
    Sentence sentence;
    sentence << name_(row_.write) << " would write into " << name_(row_.definition);
    if (row_.written != row_.definition)
      sentence << " through " << name_(row_.written);
    if (lacksFunctionBoundaries(trace_, row_))
      return sentence << assumption()
                      << ", but bufferize-function-boundaries is off, and without it "
                      << "MLIR never writes an argument of " << name_.symbol(definer)
                      << ", whatever its attributes say.";
    if (exists(trace_.value(row_.definition).op))
      sentence << ", but the result of " << name_(definer);
    else if (ir_.is(definer, FormFlag::Function))
      sentence << ", but this argument of " << name_.symbol(definer);
    else
      sentence << ", but this argument of " << name_(definer);
    return sentence << " is not writable" << assumption() << ".";
  }

  [[nodiscard]] Sentence parallel() const {
    Sentence sentence;
    if (!ir_.encloses(row_.region, row_.write))
      return sentence << name_(row_.write) << " would write to " << name_(row_.definition)
                      << ", which belongs to one thread of " << name_(row_.region)
                      << ", from outside that parallel region.";
    sentence << "The threads of " << name_(row_.region) << " share " << name_(row_.definition)
             << ", which is defined outside it, so " << name_(row_.write)
             << " needs a private buffer for " << name_(row_.written);
    return sentence << ".";
  }

  [[nodiscard]] Sentence overridden() const {
    Sentence sentence = Sentence("An override ")
                        << (row_.inPlace() ? "has " : "keeps ") << name_(row_.op)
                        << (row_.inPlace() ? " use " : " from using ") << name_(row_.value)
                        << " in place, although ";
    return !row_.inPlace() ? sentence << "the analysis would have let it."
           : exists(row_.read)
               ? sentence << name_(row_.read) << " still reads " << name_(row_.readValue) << "."
               : sentence << "the analysis had refused that.";
  }

private:
  /// A remark in brackets if the write is only assumed, or is made by a callee.
  [[nodiscard]] Sentence assumption() const {
    if (row_.assumesWrite)
      return Sentence() << " (MLIR does not bufferize " << name_.name(row_.write)
                        << " here, so it assumes a write)";
    const OpId callee = ir_.is(row_.write, FormFlag::Call) ? ir_.callee(row_.write) : OpId::None;
    if (!exists(callee))
      return {};
    const std::optional<bool> assumed = isAssumed(trace_, callee);
    if (!exists(ir_.entry(callee, 0)))
      return Sentence() << " (" << name_.symbol(callee)
                        << " has no body, so it is assumed to write its argument)";
    if (!assumed)
      return {};
    return Sentence() << " (" << name_.symbol(callee)
                      << (*assumed ? " was not analysed, so it is assumed to write" : " writes")
                      << " its argument)";
  }

  const Trace &trace_;
  const DecisionRow &row_;
  Snapshot ir_;
  Namer name_;
};

} // namespace

Sentence sentenceFor(const Trace &trace, const DecisionRow &decision) {
  const Explainer explainer(trace, decision);
  switch (decision.placement) {
  case Placement::InPlace:
  case Placement::Forced:
    return explainer.inPlace();
  case Placement::Conflict:
    return explainer.conflict();
  case Placement::NotWritable:
    return explainer.notWritable();
  case Placement::ParallelRegion:
    return explainer.parallel();
  case Placement::OverriddenInPlace:
  case Placement::OverriddenOutOfPlace:
    return explainer.overridden();
  default:
    break;
  }
  const Namer name(trace);
  return Sentence() << "The analysis keeps " << name(decision.op) << " from using "
                    << name(decision.value) << " in place; its reason is unknown.";
}

} // namespace irscope::explain
