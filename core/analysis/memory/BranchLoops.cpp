#include "analysis/memory/BranchLoops.h"

#include <ranges>
#include <unordered_set>

namespace irscope::analysis {

OpId BranchLoops::branchBackTo(const Snapshot &ir, OpId op) {
  const std::pair key(ir.step(), ir.block(op));
  if (ir.version(ir.lastOp(key.second)).successors.empty())
    return OpId::None;
  if (!branches_.contains(key))
    search(ir, ir.parent(op));
  return branches_[key];
}

// Kosaraju's search for the blocks that reach each other.
void BranchLoops::search(const Snapshot &ir, OpId owner) {
  std::unordered_map<BlockId, std::vector<BlockId>> predecessors;
  std::unordered_set<BlockId> seen;
  std::vector<BlockId> postorder;
  for (const BlockId root : ir.blocks(owner)) {
    // Each block, with how many of its successors have been taken.
    std::vector<std::pair<BlockId, size_t>> path;
    if (seen.insert(root).second)
      path.emplace_back(root, 0);
    while (!path.empty()) {
      const BlockId block = path.back().first;
      const BlockId next = ir.version(ir.lastOp(block)).successor(path.back().second++);
      if (!exists(next)) {
        postorder.push_back(block);
        path.pop_back();
        continue;
      }
      predecessors[next].push_back(block);
      if (seen.insert(next).second)
        path.emplace_back(next, 0);
    }
  }

  std::unordered_map<BlockId, BlockId> leaders;
  for (const BlockId leader : postorder | std::views::reverse) {
    std::vector<BlockId> open;
    if (leaders.try_emplace(leader, leader).second)
      open.push_back(leader);
    while (!open.empty()) {
      const BlockId block = open.back();
      open.pop_back();
      OpId &branch = branches_[{ir.step(), block}];
      for (const BlockId earlier : predecessors[block]) {
        const auto [entry, isNew] = leaders.try_emplace(earlier, leader);
        if (isNew)
          open.push_back(earlier);
        if (entry->second == leader)
          branch = ir.lastOp(earlier);
      }
    }
  }
}

} // namespace irscope::analysis
