#include "explain/findings/Harm.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace irscope::explain {
namespace {

/// Each kind with its title. What changes the program's behaviour comes first, then what keeps it
/// from compiling, then what wastes memory or time.
constexpr auto kKindsByHarm = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"hoisted-past-dealloc", "A hoisted buffer is used after it is freed"},
    {"hoisted-past-parallel", "A hoist makes a race"},
    {"hoisted-escaping-buffer", "A hoist makes iterations share one buffer"},
    {"pattern-edited-and-failed", "A pattern changed the IR and then failed"},
    {"stack-growth", "The stack grows with each iteration"},
    {"leftover-op", "An op is left that LLVM IR does not have"},
    {"leftover-cast", "A conversion cast is left"},
    {"leftover-materialization", "An op is left on tensors"},
    {"silenced-failure", "An op of the schedule failed silently"},
    {"empty-match", "A match of the schedule found nothing"},
    {"leak", "A buffer leaks"},
    {"self-copy", "A buffer is copied onto itself"},
    {"pass-did-nothing", "A pass changed nothing"},
    {"no-deallocation", "Nothing frees the buffers"},
});

} // namespace

std::vector<FindingGroup> groupsOf(const std::vector<Finding> &findings) {
  std::map<std::tuple<bool, ptrdiff_t, std::string_view>, FindingGroup> byHarm;
  for (const Finding &finding : findings) {
    const auto *kind =
        std::ranges::find(kKindsByHarm, finding.kind, [](auto &each) { return each.first; });
    FindingGroup &group = byHarm[{!finding.isUnsafe, kind - kKindsByHarm.begin(), finding.kind}];
    group.title = kind == kKindsByHarm.end() ? finding.kind : kind->second;
    group.isUnsafe = finding.isUnsafe;
    group.members.push_back(&finding);
  }
  const auto groups = std::views::values(byHarm);
  return {groups.begin(), groups.end()};
}

} // namespace irscope::explain
