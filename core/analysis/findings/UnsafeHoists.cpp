#include "analysis/findings/UnsafeHoists.h"

#include "analysis/memory/Ownership.h"
#include "analysis/memory/Sizes.h"

#include <set>

namespace irscope::analysis {
namespace {

using Hazard = UnsafeHoist::Hazard;

class Judge {
public:
  Judge(const Snapshot &ir, const Allocation &buffer, OpId crossed)
      : ir_(ir), buffer_(buffer), crossed_(crossed) {}

  [[nodiscard]] std::vector<std::pair<Hazard, OpId>> hazards() const {
    std::vector<std::pair<Hazard, OpId>> found;
    const auto add = [&](Hazard hazard, OpId witness) {
      if (exists(witness))
        found.emplace_back(hazard, witness);
    };
    const OpId write = firstInside(buffer_.gather(&Uses::writes));
    if (ir_.is(crossed_, FormFlag::Parallel))
      add(Hazard::Parallel, write);
    if (!ir_.is(crossed_, FormFlag::Loop))
      return found;
    if (found.empty() && exists(write))
      add(Hazard::Tasks, unawaitedTask());
    add(Hazard::Freed, firstInside(buffer_.frees()));
    if (const OpId store = firstInside(buffer_.gather(&Uses::stores)); exists(store))
      add(Hazard::Stored, store);
    else if (exists(write))
      add(Hazard::Carried, carrier());
    return found;
  }

private:
  [[nodiscard]] OpId firstInside(std::vector<OpId> ops) const {
    std::erase_if(ops, [this](OpId op) { return !ir_.encloses(crossed_, op); });
    return ops.empty() ? OpId::None : std::ranges::min(ops);
  }

  /// The outermost op in the loop that runs `user` without waiting for it.
  [[nodiscard]] OpId taskAround(OpId user) const {
    std::vector<OpId> chain = ir_.ancestors(user);
    chain.insert(chain.begin(), user);
    OpId task{};
    for (const OpId op : chain) {
      if (op == crossed_)
        return task;
      task = ir_.is(op, FormFlag::Asynchronous) ? op : task;
    }
    return OpId::None;
  }

  /// Whether the loop waits for the task's token, or for the group that it was added to.
  [[nodiscard]] bool isAwaited(OpId task) const {
    std::vector<ValueId> tokens;
    tokens.reserve(ir_.trace().op(task).resultCount);
    for (uint32_t index = 0; index < ir_.trace().op(task).resultCount; ++index)
      tokens.push_back(ir_.trace().result(task, index));
    std::set<OpId> seen{task};
    while (!tokens.empty()) {
      const ValueId token = tokens.back();
      tokens.pop_back();
      for (const OpId user : ir_.users(token)) {
        if (!ir_.encloses(crossed_, user) || !seen.insert(user).second)
          continue;
        if (ir_.is(user, FormFlag::Awaits) && !exists(taskAround(user)))
          return true;
        tokens.push_back(ir_.trace().result(user, 0));
        for (const ReferenceRow &operand : ir_.version(user).operands)
          tokens.push_back(ValueId{operand.id});
      }
    }
    return false;
  }

  /// Whether each iteration's task depends on something that the iteration before hands on.
  [[nodiscard]] bool isChained(OpId task) const {
    const Version yield = ir_.version(ir_.lastOp(ir_.block(task)));
    const auto isFrom = [this](OpId op) {
      return [this, op](ReferenceRow row) { return ir_.definer(ValueId{row.id}) == op; };
    };
    return std::ranges::any_of(yield.operands, isFrom(task)) &&
           std::ranges::any_of(ir_.version(task).operands, isFrom(crossed_));
  }

  [[nodiscard]] OpId unawaitedTask() const {
    std::set<OpId> tasks;
    for (const OpId user : buffer_.gather(&Uses::all))
      if (ir_.encloses(crossed_, user))
        tasks.insert(taskAround(user));
    const auto found = std::ranges::find_if(tasks, [&](OpId task) {
      return exists(task) && !isAwaited(task) && (tasks.size() > 1 || !isChained(task));
    });
    return found == tasks.end() ? OpId::None : *found;
  }

  /// The terminator that hands the buffer to an argument which the next iteration uses.
  [[nodiscard]] OpId carrier() const {
    for (const OpId user : buffer_.uses.front()->all)
      if (ir_.parent(user) == crossed_)
        for (const FlowRow &flow : ir_.facts<FlowRow>(user))
          if (flow.kind == FlowKind::ToParentArgument &&
              ir_.operand(user, flow.operand) == buffer_.value &&
              !ir_.users(ir_.targetOf(user, flow)).empty())
            return user;
    return OpId::None;
  }

  const Snapshot &ir_;
  const Allocation &buffer_;
  OpId crossed_;
};

class Finder {
public:
  explicit Finder(const Trace &trace) : trace_(trace) {}

  std::vector<UnsafeHoist> run() {
    for (const OpId op : trace_.opsBorn()) {
      if (!allocates(op))
        continue;
      const std::vector<Stay> stays = trace_.staysOf(op);
      for (size_t index = 1; index < stays.size(); ++index)
        judge(stays[index].from, op, op);
      // A pass may also hoist by making the op anew.
      if (const auto row = trace_.replacementOf(trace_.result(op, 0)))
        if (const OpId heir = trace_.value(row->to).op; allocates(heir))
          judge(row->step, op, heir);
    }
    return std::move(found_);
  }

private:
  [[nodiscard]] bool allocates(OpId op) const {
    return trace_.form(trace_.bestForm(op)).has(FormFlag::Allocates);
  }

  StepIndex endOfPass(StepIndex step) {
    const auto known = ends_.upper_bound(step);
    if (known != ends_.begin() && std::prev(known)->second >= step)
      return std::prev(known)->second;
    StepIndex end = step;
    while (end < trace_.stepCount() && trace_.step(end + 1).pass == trace_.step(step).pass)
      end = known != ends_.end() && known->first == end + 1 ? known->second : end + 1;
    return ends_[step] = end;
  }

  void judge(StepIndex step, OpId former, OpId op) {
    const Snapshot after(trace_, step);
    std::vector<OpId> crossed = Snapshot(trace_, step - 1).ancestors(former);
    std::erase_if(crossed, [&](OpId outer) {
      return !after.contains(outer) || after.encloses(outer, op) ||
             !(after.is(outer, FormFlag::Loop) || after.is(outer, FormFlag::Parallel));
    });
    if (crossed.empty())
      return;
    const Snapshot ir(trace_, endOfPass(step));
    // Nothing is shared between the iterations of a loop that has only one.
    std::erase_if(crossed, [&](OpId outer) {
      return !ir.contains(outer) || ir.encloses(outer, op) ||
             mostTripsOf(ir, outer).value_or(2) < 2;
    });
    if (crossed.empty() || !ir.contains(op))
      return;
    const std::vector<Allocation> &all =
        ownerships_.try_emplace(ir.step(), ir).first->second.of(ir.function(op));
    std::set<Hazard> reported;
    for (const Allocation &buffer :
         std::ranges::equal_range(all, trace_.result(op, 0), {}, &Allocation::value))
      for (const OpId outer : crossed)
        for (const auto &[hazard, witness] : Judge(ir, buffer, outer).hazards())
          if (reported.insert(hazard).second)
            found_.push_back({step, ir.function(op), op, outer, hazard, witness});
  }

  const Trace &trace_;
  std::map<StepIndex, StepIndex> ends_;
  std::map<StepIndex, Ownership> ownerships_;
  std::vector<UnsafeHoist> found_;
};

} // namespace

std::vector<UnsafeHoist> unsafeHoistsOf(const Trace &trace) { return Finder(trace).run(); }

} // namespace irscope::analysis
