#include "explain/bufferization/Groups.h"

#include "explain/bufferization/Causes.h"
#include "explain/bufferization/Decisions.h"
#include "explain/memory/Memory.h"
#include "support/Text.h"

#include <set>

namespace irscope::explain {
namespace {

using namespace analysis;

class GroupWording {
  using enum RootKind;

public:
  GroupWording(const Trace &trace, const Group &group)
      : trace_(trace), group_(group), name_(trace) {
    std::set<OpId> seen;
    for (const Group::Member &member : group.members) {
      const Reason &reason = member.entry.reason;
      const DecisionRow *decision = decisionBehind(trace, reason);
      OpId actor = reason.origin;
      // Where the analysis parts an op from a later writer, that op is still the one to pay.
      if (decision && (group.kind == SharedDestination || group.kind == OuterTensor))
        actor = decision->op;
      else if (decision && exists(decision->write))
        actor = decision->write;
      if (seen.insert(actor).second)
        actors_.push_back(actor);
    }
  }

  [[nodiscard]] Sentence title() const {
    switch (group_.kind) {
    case Constant:
      return act("writes", "write") << " into " << roots("the constant ", "constants");
    case ReadOnlyArgument:
      return act("writes", "write")
             << " into " << roots("the read-only argument ", "read-only arguments");
    case Boundaries:
      return act("writes", "write") << " into " << roots("the argument ", "arguments")
                                    << " while functions are not bufferized";
    case ReadOnlyTensor:
      return act("writes", "write") << " into " << roots("the read-only ", "read-only tensors");
    case SharedDestination:
      return act("shares", "share")
             << (group_.copies ? roots(" the destination ", " their destinations")
                               : roots(" the scratch tensor ", " scratch tensors"))
             << (isOne() ? " with another op" : "");
    case OuterTensor:
      return act("takes its tile", "take their tiles")
             << " from " << roots("", "outer tensors") << " and not from the loop's argument";
    case NextIteration:
      return act("would overwrite", "would overwrite") << " what the next iteration reads";
    case ReadByWriter:
      return act("reads what it writes", "read what they write");
    case LaterRead:
      return act("would overwrite", "would overwrite")
             << " " << roots("", "tensors")
             << (group_.roots.size() == 1 ? ", which is" : " that are") << " still needed";
    case SharedByThreads:
      return act("writes", "write") << " into " << roots("", "tensors") << " from several threads";
    case NoAnalysis:
      return act("gets a copy", "get copies") << " because no analysis ran";
    case NewTensor:
      return act("makes a new tensor", "make new tensors");
    case Insertion:
      return act("copies a tensor into place", "copy tensors into place");
    case NoDestination:
      return act("builds its result in a new buffer", "build their results in new buffers");
    case LoopYield:
      return act("yields", "yield") << " another buffer than the iteration began with";
    case ArgumentLayout:
      return group_.roots.size() == 1
                 ? roots("The argument ", "") << " is copied to change its layout"
                 : Sentence() << group_.roots.size()
                              << " arguments are copied to change their layout";
    case Layout:
      return act("needs", "need") << " another type of buffer";
    case Signature:
      return own("fits a buffer to a function's signature", "fit buffers to functions' signatures");
    case Ownership:
      return own("is there for deallocation", "are there for deallocation");
    case Cast:
      return Sentence() << counted(group_.members.size(), "cast")
                        << (group_.cause == Cause::CallBoundary ? " at calls and returns"
                                                                : " between types of buffer");
    case Other:
      break;
    }
    if (group_.cause == Cause::Scratch)
      return own("is scratch space of a lowering", "are scratch space of lowerings");
    if (group_.cause == Cause::Overridden)
      return own("is there by an override", "are there by overrides");
    return group_.cause == Cause::FromInput
               ? own("is the input's own, made anew", "are the input's own, made anew")
               : own("has no known cause", "have no known cause");
  }

  [[nodiscard]] Sentence explanation() const {
    const Reason &reason = group_.costliest().reason;
    Sentence costliest = directCauseOf(trace_, reason);
    if (const DecisionRow *decision = decisionBehind(trace_, reason);
        decision && reason.cause == Cause::OpSemantics)
      costliest = sentenceFor(trace_, *decision) << " So the tile is computed apart, and "
                                                 << name_(reason.origin) << " copies it back.";
    if (isOne())
      return costliest;
    const bool hasOneRoot = group_.roots.size() == 1;
    const std::string_view gets = group_.copies ? "first copies it." : "gets a buffer of its own.";
    switch (group_.kind) {
    case Constant:
      return rootNames() << (hasOneRoot ? " is a constant" : " are constants")
                         << ", so each op that has " << (hasOneRoot ? "it" : "one")
                         << " as its destination " << gets;
    case ReadOnlyArgument:
    case ReadOnlyTensor:
      return rootNames() << " may not be written, so each op that has "
                         << (hasOneRoot ? "it" : "one") << " as its destination " << gets;
    case SharedDestination:
      return rootNames() << (hasOneRoot ? " is" : " are each")
                         << " the destination of several ops, which would overwrite each other. "
                         << (group_.copies ? "So these first copy it."
                                           : "So these get buffers of their own.");
    case NewTensor:
      return Sentence() << "Each needs a buffer. The largest is " << name_(group_.roots[0].value)
                        << " of " << name_(group_.roots[0].op) << ", with "
                        << group_.costliest().bytes.asBytes() << ".";
    case ArgumentLayout:
      return Sentence() << "A caller may give " << rootNames() << " with any strides, but "
                        << name_(actors_.front())
                        << " and others like it need a layout that is known.";
    default:
      return Sentence(group_.kind == Cast ? "The first: " : "The costliest: ") << costliest;
    }
  }

private:
  [[nodiscard]] bool isOne() const {
    return actors_.size() == 1 && (exists(actors_.front()) || group_.members.size() == 1);
  }

  /// The ops that are to blame, and a verb.
  [[nodiscard]] Sentence act(std::string_view one, std::string_view many) const {
    if (actors_.size() == 1)
      return Sentence() << name_(actors_.front()) << " " << one;
    const std::string_view first = trace_.opName(actors_.front());
    const bool areAlike =
        std::ranges::all_of(actors_, [&](OpId op) { return trace_.opName(op) == first; });
    return Sentence(concat(actors_.size(), ' ', areAlike ? concat(first, ' ') : "", "ops ", many));
  }

  /// The group's own ops, and a verb.
  [[nodiscard]] Sentence own(std::string_view one, std::string_view many) const {
    const uint32_t count = group_.copies ? group_.copies : group_.allocations;
    return Sentence() << (group_.copies ? counted(count, "copy", "copies")
                                        : counted(count, "allocation"))
                      << " " << (count == 1 ? one : many);
  }

  [[nodiscard]] Sentence roots(std::string_view beforeOne, std::string_view many) const {
    return group_.roots.size() == 1 ? Sentence(beforeOne) << name_(group_.roots.front().value)
                                    : Sentence(many);
  }

  [[nodiscard]] Sentence rootNames() const {
    std::vector<Sentence::Piece> names;
    names.reserve(group_.roots.size());
    for (const Root &root : group_.roots)
      names.push_back(name_(root.value));
    return listed(names);
  }

  const Trace &trace_;
  const Group &group_;
  Namer name_;
  std::vector<OpId> actors_;
};

} // namespace

Sentence titleOf(const Trace &trace, const Group &group) {
  return GroupWording(trace, group).title();
}

Sentence sentenceFor(const Trace &trace, const Group &group) {
  return GroupWording(trace, group).explanation()
         << scheduleBehind(trace, group.costliest().reason);
}

std::string countsText(const Group &group) {
  if (group.kind == RootKind::Cast)
    return counted(group.members.size(), "cast");
  std::vector<std::string> parts;
  if (group.copies)
    parts.push_back(counted(group.copies, "copy", "copies"));
  if (group.allocations)
    parts.push_back(counted(group.allocations, "allocation"));
  return joined(parts, ", ");
}

std::string costText(const Group &group) {
  return group.kind == RootKind::Cast
             ? ""
             : textOf(group.cost()) + (group.copies ? " copied" : " allocated");
}

} // namespace irscope::explain
