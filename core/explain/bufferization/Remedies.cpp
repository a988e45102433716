#include "explain/bufferization/Remedies.h"

#include "analysis/bufferization/Decisions.h"
#include "analysis/bufferization/Remedies.h"

namespace irscope::explain {
namespace {

using namespace analysis;

Advice edit(std::string_view title, Sentence detail) {
  return {Sentence(title), std::move(detail), true};
}

Advice option(std::string_view title, Sentence detail) {
  return {Sentence(title), std::move(detail)};
}

std::optional<Advice> adviceOn(const Trace &trace, const Remedy &remedy) {
  using enum RemedyKind;
  if (remedy.kind == None)
    return std::nullopt;
  const Namer name(trace);
  const auto &[entry, root] = *remedy.member;
  const DecisionRow *decision = decisionAt(trace, entry.reason.step);
  const OpId writer = decision ? decision->write : entry.reason.origin;
  switch (remedy.kind) {
  case FillNewTensor:
    return edit("Fill a new tensor instead",
                Sentence() << "Give " << name(writer) << " a " << literal("linalg.fill") << " of a "
                           << literal("tensor.empty") << " of its own, with the one value that "
                           << name(root.value) << " holds.");
  case RemakeDestination:
    return edit("Give each op a destination of its own",
                Sentence() << "Repeat " << name(remedy.op)
                           << ", with its empty tensor, just before " << name(entry.reason.origin)
                           << ", and keep " << literal("cse")
                           << " from merging them before bufferization.");
  case AllowWriting:
    return edit("Let it be written", Sentence() << "Mark " << name(root.value) << " as "
                                                << literal(root.kind == RootKind::ReadOnlyArgument
                                                               ? "bufferization.writable = true"
                                                               : "writable")
                                                << ", if its owner can do without what it held.");
  case BufferizeFunctions:
    return option("Bufferize functions too",
                  Sentence() << "Give One-Shot Bufferize "
                             << literal("bufferize-function-boundaries")
                             << ". Functions then take buffers, and may overwrite them.");
  case UseLoopArgument:
    return edit("Write into the loop's argument",
                Sentence() << "In the body of " << name(remedy.op) << ", take the destination from "
                           << name(remedy.other) << " instead of " << name(root.value)
                           << ", if no other iteration writes that part.");
  case ReadFirst:
    return edit("Read first", Sentence() << "Move " << name(remedy.op) << " above " << name(writer)
                                         << ", with any other read of " << name(decision->readValue)
                                         << ": none needs its result.");
  case ComputeInPlace:
    return edit("Compute it in place",
                Sentence() << "Give " << name(remedy.op) << ", in place of its empty tensor, the "
                           << "slice that " << name(writer) << " puts " << name(remedy.other)
                           << " into"
                           << (root.kind == RootKind::NoDestination
                                   ? ", of a result that is made beforehand"
                                   : "")
                           << ". Then " << literal("cse") << " and " << literal("canonicalize")
                           << " after bufferization remove the copy.");
  case MergeViews:
    return option("Merge the equal views", Sentence() << "The copy is between two equal views. Add "
                                                      << literal("cse") << " and then "
                                                      << literal("canonicalize") << " at the end.");
  case RunAnalysis:
    return option("Let the analysis run", Sentence() << "Drop " << literal("copy-before-write")
                                                     << " or " << literal("no-analysis-func-filter")
                                                     << " from One-Shot Bufferize.");
  case RequireContiguous:
    return option("Use identity layouts at the boundary",
                  Sentence() << "Give One-Shot Bufferize "
                             << literal("function-boundary-type-conversion=identity-layout-map")
                             << ". Callers must then give contiguous buffers, and what was written "
                             << "to a copy is written to theirs.");
  case AcceptAnyLayout:
    return option(
        "Let functions take any layout",
        Sentence() << "Give One-Shot Bufferize "
                   << literal("function-boundary-type-conversion=fully-dynamic-layout-map")
                   << ". That changes the functions' signatures.");
  case Deallocate:
    return option("Free them", Sentence() << "Add " << literal("buffer-deallocation-pipeline")
                                          << " after bufferization. They stay, but do not outlive "
                                          << "the call.");
  case AllocateInCaller:
    return option("Compute it in the caller's buffer",
                  Sentence() << "Give " << literal(kOutParamsPass) << " the option "
                             << literal("hoist-static-allocs")
                             << ", which puts the new argument in the place of the allocation.");
  case FuseProducer:
    return option("Fuse the producer too",
                  Sentence() << "In the schedule, fuse " << name(remedy.op)
                             << " into the loop with "
                             << literal("transform.structured.fuse_into_containing_op")
                             << ", so that each tile is made where it is written.");
  case None:
    break;
  }
  return std::nullopt;
}

} // namespace

std::optional<Advice> adviceFor(const Trace &trace, const Group &group) {
  const Remedy remedy = remedyFor(trace, group);
  std::optional<Advice> advice = adviceOn(trace, remedy);
  if (!advice || group.copies <= 1)
    return advice;
  if (remedy.copies < group.copies)
    advice->detail << " This applies to " << remedy.copies << " of the " << group.copies
                   << " copies.";
  else if (advice->editsInput)
    advice->detail << " Likewise for the other" << (group.copies > 2 ? "s." : ".");
  return advice;
}

} // namespace irscope::explain
