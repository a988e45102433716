#include "analysis/memory/AllocationSites.h"

#include "trace/Inference.h"

#include <array>
#include <map>
#include <unordered_map>

namespace irscope::analysis {
namespace {

using enum FormFlag;

bool hasEffect(const Trace &trace, FormId form, Effect effect) {
  return std::ranges::count(trace.rowsOf<EffectRow>(form), effect, &EffectRow::effect) > 0;
}

const OperandRoleRow *copySourceOf(const Trace &trace, FormId form) {
  const Rows<OperandRoleRow> roles = trace.rowsOf<OperandRoleRow>(form);
  const auto *found = std::ranges::find(roles, OperandRole::CopySource, &OperandRoleRow::role);
  return found == roles.end() ? nullptr : found;
}

/// Whether `op` could be doing the work of a site of this kind, a level further down.
bool carriesOn(const Trace &trace, OpId op, EntryKind kind) {
  const FormId id = trace.bestForm(op);
  const FormRow &form = trace.form(id);
  if (kind == EntryKind::Cast)
    return false;
  if (allocates(kind) && (form.has(AllocatesPointer) || hasEffect(trace, id, Effect::Allocate)))
    return true;
  if (copies(kind) && (copySourceOf(trace, id) || hasEffect(trace, id, Effect::Write)))
    return true;
  if (std::ranges::any_of(std::array{DeclaresEffects, Converts, Terminator, Global, Frees},
                          [&](FormFlag flag) { return form.has(flag); }) ||
      trace.op(op).regionCount > 0)
    return false;
  return form.has(Call) || !Snapshot(trace, trace.bornAt(op)).takesShaped(op);
}

class SiteCollector {
public:
  explicit SiteCollector(const Trace &trace) : trace_(trace) {}

  std::vector<Site> run() {
    std::vector<OpId> others;
    for (uint32_t next = 1; next <= trace_.opCount();) {
      const StepIndex step = trace_.bornAt(OpId{next});
      const size_t earlier = sites_.size();
      others.clear();
      for (; next <= trace_.opCount() && trace_.bornAt(OpId{next}) == step; ++next)
        if (const OpId op{next}; const std::optional<EntryKind> kind = entryKindOf(trace_, op))
          sites_.push_back({op, *kind, step, trace_.erasedAt(op)});
        else
          others.push_back(op);
      for (size_t index = earlier; index < sites_.size(); ++index) {
        if (const std::optional<size_t> former = parentSite(sites_[index].op);
            former && sites_[index].kind != EntryKind::Cast)
          remadeAt_[*former] = step;
        carry(sites_[index].op, index);
      }
      for (const OpId op : others)
        if (const std::optional<size_t> site = parentSite(op);
            site && !isRemade(*site, step) && carriesOn(trace_, op, sites_[*site].kind)) {
          sites_[*site].until = std::max(sites_[*site].until, trace_.erasedAt(op));
          carry(op, *site);
        }
    }
    return std::move(sites_);
  }

private:
  using Departure = std::tuple<StepIndex, uint32_t, uint32_t>;

  void carry(OpId op, size_t site) {
    if (sites_[site].kind == EntryKind::Cast)
      return;
    siteOf_[op] = site;
    if (const OpRow &row = trace_.op(op); row.line && trace_.erasedAt(op) != kNever)
      departures_.emplace(Departure{trace_.erasedAt(op), row.line, row.column}, site);
  }

  /// A new site took its place, and is counted instead.
  [[nodiscard]] bool isRemade(size_t site, StepIndex step) const {
    const auto found = remadeAt_.find(site);
    return found != remadeAt_.end() && found->second == step;
  }

  /// The site whose op, or whose lowered op, `op` was made from.
  [[nodiscard]] std::optional<size_t> parentSite(OpId op) const {
    const OpRow &row = trace_.op(op);
    const OpId subject = trace_.step(row.step).subject;
    for (const OpId from : {row.original, subject})
      if (const auto found = siteOf_.find(from); found != siteOf_.end())
        return found->second;
    // A step that rewrites many ops at once leaves only their locations to go by.
    const auto found = exists(subject) || exists(row.original)
                           ? departures_.end()
                           : departures_.find({row.step, row.line, row.column});
    return found == departures_.end() ? std::nullopt : std::optional(found->second);
  }

  const Trace &trace_;
  std::vector<Site> sites_;
  std::unordered_map<OpId, size_t> siteOf_;
  std::unordered_map<size_t, StepIndex> remadeAt_;
  std::map<Departure, size_t> departures_;
};

} // namespace

std::string_view nameOf(EntryKind kind) {
  constexpr std::array kNames = {"alloc", "alloca", "copy", "clone", "cast"};
  return kNames.at(static_cast<size_t>(kind));
}

std::optional<EntryKind> entryKindOf(const Trace &trace, OpId op) {
  const FormId id = trace.bestForm(op);
  const FormRow &form = trace.form(id);
  const Snapshot ir(trace, trace.bornAt(op));
  const OperandRoleRow *source = copySourceOf(trace, id);
  if (form.has(Allocates))
    return source ? EntryKind::Clone : form.has(OnStack) ? EntryKind::Alloca : EntryKind::Alloc;
  if (form.has(Casts))
    return ir.isBuffer(trace.result(op, 0)) ? std::optional(EntryKind::Cast) : std::nullopt;
  // A new call of malloc or memcpy is the lowered form of what is counted already. A log does not
  // tell of what.
  const auto standsAlone = [&] { return ir.step() == 0 || isFromLog(trace); };
  if (form.has(AllocatesPointer))
    return (standsAlone() || !form.has(Call)) && !form.has(OnStack)
               ? std::optional(EntryKind::Alloc)
               : std::nullopt;
  if (!source)
    return trace.memcpyOf(op) ? std::optional(EntryKind::Copy) : std::nullopt;
  const TypeKind copied = ir.type(ir.operand(op, source->operand)).kind;
  return copied == TypeKind::Buffer || (copied == TypeKind::Other && standsAlone())
             ? std::optional(EntryKind::Copy)
             : std::nullopt;
}

Transfer transferOf(const Snapshot &ir, OpId op) {
  const Trace &trace = ir.trace();
  Transfer transfer{ir.operand(op, 0), trace.result(op, 0)};
  if (const MemcpyRow *row = trace.memcpyOf(op)) {
    // The row has the values of then; the op has the ones that took their places.
    const Operands then = trace.version(row->op, row->step).operands;
    const auto now = [&](ValueId value) {
      const auto found = std::ranges::find(then, raw(value), &ReferenceRow::id);
      return found == then.end() ? value : ir.operand(op, found - then.begin());
    };
    return {now(row->source), now(row->target)};
  }
  for (const OperandRoleRow &row : trace.rowsOf<OperandRoleRow>(trace.bestForm(op)))
    if (row.role == OperandRole::CopySource)
      transfer.source = ir.operand(op, row.operand);
    else if (row.role == OperandRole::CopyTarget)
      transfer.target = ir.operand(op, row.operand);
  return transfer;
}

std::vector<Site> sitesOf(const Trace &trace) { return SiteCollector(trace).run(); }

} // namespace irscope::analysis
