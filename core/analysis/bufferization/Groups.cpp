#include "analysis/bufferization/Groups.h"

#include <map>
#include <set>

namespace irscope::analysis {
namespace {

using Members = std::vector<Group::Member>;

/// Roots of one kind get a group each only while that leaves the whole easy to take in.
constexpr size_t kFewRoots = 3;
constexpr size_t kFewGroups = 6;

/// What members must agree in to share a remedy.
struct Likeness {
  Cause cause{};
  RootKind kind{};
  bool isForCopy = false;
  std::string_view opName;

  auto operator<=>(const Likeness &) const = default;
};

/// An insertion that copies a tile back has the cause of the tile's buffer.
Cause rootCauseOf(const Group::Member &member) {
  return member.root.kind == RootKind::OuterTensor       ? Cause::Conflict
         : member.root.kind == RootKind::SharedByThreads ? Cause::ParallelRegion
                                                         : member.entry.reason.cause;
}

Group groupOf(Members members) {
  std::ranges::sort(members, costsMore, &Group::Member::entry);
  Group group{rootCauseOf(members.front()), members.front().root.kind, std::move(members)};
  std::set<Root> seen;
  for (const auto &[entry, root] : group.members) {
    if (seen.insert(root).second)
      group.roots.push_back(root);
    if (entry.copies()) {
      ++group.copies;
      group.copied.add(entry.cost());
    }
    if (entry.allocates()) {
      ++group.allocations;
      group.allocated.add(entry.cost());
    }
  }
  return group;
}

void sortByCost(std::vector<Group> &groups) {
  std::ranges::sort(groups, std::greater(), [](const Group &group) {
    return std::tuple(group.cost().nominal(), group.copies, group.allocations,
                      kNever - raw(group.costliest().op));
  });
}

std::vector<Group> byLikeness(const Trace &trace, const std::vector<Entry> &ledger) {
  // A buffer that was made for a copy goes with that copy.
  const auto occasionOf = [&](const Entry &entry) {
    const DecisionRow *decision = decisionBehind(trace, entry.reason);
    return decision ? std::pair(decision->step, OpId::None)
                    : std::pair(entry.reason.step, entry.reason.origin);
  };
  std::set<std::pair<StepIndex, OpId>> copying;
  for (const Entry &entry : ledger)
    if (entry.survives && entry.copies())
      copying.insert(occasionOf(entry));
  std::map<Likeness, Members> alike;
  for (const Entry &entry : ledger) {
    if (!entry.survives)
      continue;
    const Group::Member member{entry, rootOf(trace, entry.reason)};
    const Cause cause = rootCauseOf(member);
    const bool isCast = member.root.kind == RootKind::Cast;
    const bool dependsOnOp = cause == Cause::OpSemantics && !isCast;
    alike[{cause, member.root.kind, !isCast && copying.contains(occasionOf(entry)),
           dependsOnOp ? trace.opName(entry.reason.origin) : ""}]
        .push_back(member);
  }
  std::vector<Group> groups;
  groups.reserve(alike.size());
  for (auto &[likeness, members] : alike)
    groups.push_back(groupOf(std::move(members)));
  sortByCost(groups);
  return groups;
}

/// Whether each root takes an edit of its own, where one option would do for the other kinds.
bool isEditedOneByOne(const Group &group) {
  return group.copies > 0 && (group.cause == Cause::Conflict || group.kind == RootKind::Constant ||
                              group.kind == RootKind::ReadOnlyTensor);
}

} // namespace

std::vector<Group> groupsOf(const Trace &trace, const std::vector<Entry> &ledger) {
  std::vector<Group> alike = byLikeness(trace, ledger);
  size_t withCopies = std::ranges::count_if(alike, [](const Group &each) { return each.copies; });
  std::vector<Group> groups;
  for (Group &group : alike) {
    const size_t roots = group.roots.size();
    if (!isEditedOneByOne(group) || roots > kFewRoots || withCopies + roots - 1 > kFewGroups) {
      groups.push_back(std::move(group));
      continue;
    }
    withCopies += roots - 1;
    std::map<Root, Members> byRoot;
    for (Group::Member &member : group.members)
      byRoot[member.root].push_back(std::move(member));
    for (auto &[root, members] : byRoot)
      groups.push_back(groupOf(std::move(members)));
  }
  sortByCost(groups);
  return groups;
}

} // namespace irscope::analysis
