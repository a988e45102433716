#include "explain/stepping/Overrides.h"

#include "analysis/bufferization/Decisions.h"
#include "analysis/stepping/Overrides.h"
#include "explain/stepping/Headline.h"
#include "support/Text.h"
#include "trace/Changes.h"

namespace irscope::explain {

std::string_view nameOfKind(const Override &given) {
  return given.flips()                        ? "flip"
         : given.kind == Override::Kind::Skip ? "skip"
         : given.site.kind == StepKind::Pass  ? "skip-pass"
                                              : "skip-pattern";
}

std::string describe(const Override &given) {
  const RewriteSite &site = given.site;
  const std::string op = concat(site.opName, site.line ? concat(" on line ", site.line) : "");
  if (given.flips())
    return concat(given.kind == Override::Kind::InPlace ? "Use operand " : "Copy operand ",
                  site.operand, " of ", op,
                  given.kind == Override::Kind::InPlace ? " in place" : "");
  const bool isOnce = given.kind == Override::Kind::Skip;
  if (site.kind == StepKind::Pass && site.opName == "builtin.module" && isOnce)
    return concat("Skip ", site.pass);
  if (site.kind == StepKind::Pass || (site.kind == StepKind::Pattern && site.name != site.opName))
    return concat("Skip ", site.name, isOnce ? concat(" on ", op) : " everywhere");
  const std::string_view what = site.kind == StepKind::Hoist     ? "hoist"
                                : site.kind == StepKind::Lower   ? "lowering"
                                : site.kind == StepKind::Pattern ? "rewrite"
                                                                 : "fold";
  return isOnce ? concat("Skip the ", what, " of ", op)
                : concat("Skip each ", what, " of ", site.opName);
}

std::string stockWayOf(const Recording &recording, size_t index) {
  const auto &[kind, site] = recording.origin.overrides.at(index);
  const OverrideRow *use = analysis::useOf(recording.trace, index);
  if (!use || kind == Override::Kind::InPlace)
    return {};
  if (kind == Override::Kind::OutOfPlace)
    return concat("In the input, `bufferization.alloc_tensor() copy(",
                  recording.trace.valueName(
                      Snapshot(recording.trace, use->step).operand(use->op, site.operand)),
                  ")` as that operand does the same.");
  if (site.kind == StepKind::Pattern && site.pass == "canonicalize" && exists(use->pattern))
    return concat("With mlir-opt, `canonicalize{disable-patterns=\"",
                  recording.trace.text(use->pattern), "\"}` turns that pattern off everywhere.");
  if (site.kind == StepKind::Pass || site.kind == StepKind::Hoist || site.name == site.pass)
    return concat("With mlir-opt, leave ", site.pass, " out of the pipeline.");
  return {};
}

Sentence sentenceForOverride(const Recording &recording, size_t index) {
  Sentence sentence(describe(recording.origin.overrides.at(index)));
  const OverrideRow *use = analysis::useOf(recording.trace, index);
  if (!use)
    return sentence << ". It finds no place in this run.";
  const std::string way = stockWayOf(recording, index);
  return sentence << ", after " << Namer::step(use->step) << "." << (way.empty() ? "" : " ") << way;
}

std::string whyNotSkipped(const Trace &trace, StepIndex step) {
  const StepKind kind = trace.step(step).kind;
  const std::string_view why =
      step == 0 ? "it is no rewrite"
      : kind == StepKind::Analysis || kind == StepKind::CopyInsertion
          ? "it follows from a decision, which can be flipped instead"
      : kind == StepKind::Bufferize ? "One-Shot Bufferize must bufferize each op"
      : kind == StepKind::Attempt   ? "it changed nothing"
      : analysis::isCleanUp(kind)
          ? "it is the driver's own clean-up, which no pattern makes"
          : "it is an op of a schedule, whose results later ops need; remove it from the schedule";
  return concat("step ", step, " (", titleOf(trace, step).text(), ") cannot be skipped: ", why);
}

std::string whyNotFlipped(const Trace &trace, StepIndex step) {
  return concat("step ", step, " (", titleOf(trace, step).text(), ") cannot be flipped: ",
                analysis::decisionAt(trace, step) ? "that op always uses its operand in place"
                                                  : "it is no in-place decision");
}

std::string whyUnused(const Override &given) {
  return concat("the override '", describe(given), "' cannot be made: ",
                given.kind == Override::Kind::OutOfPlace
                    ? "the op only reads that operand, or nothing writes its buffer, so MLIR has "
                      "nothing to copy for"
                : given.kind == Override::Kind::InPlace
                    ? "the second run took no such decision"
                    : "the second run never asked for that rewrite. The pass makes it by hand, an "
                      "earlier override removed its op, or a plugin has changed");
}

std::string whyNotForMlirOpt(std::string_view what) {
  return concat("this run has overrides, which mlir-opt cannot repeat, so ", what,
                " would show another run. Use the run without them");
}

std::string blameOverrides(const Recording &recording) {
  if (recording.origin.overrides.size() > 1)
    return " The overrides are the cause: without them, the results agree.";
  return concat(" The override is the cause: without it, the results agree. ",
                sentenceForOverride(recording, 0).text());
}

std::string describeExperiment(const Trace &trace, const CheckResult &check, StepIndex step,
                               const Recording &fork, bool cures) {
  if (!cures)
    return " With that rewrite left out the results still differ, so it is not the only cause.";
  const std::string way = stockWayOf(fork, fork.origin.overrides.size() - 1);
  const std::string finding =
      step == check.guilty
          ? " With that rewrite left out, the results are the same."
          : concat(" The cause is earlier, at step ", step, " in ", passName(trace, step), " (",
                   titleOf(trace, step).text(), "): ",
                   fork.origin.overrides.back().flips() ? "with a copy there"
                                                        : "with that rewrite left out",
                   ", the results are the same.");
  return concat(finding, way.empty() ? "" : " ", way);
}

} // namespace irscope::explain
