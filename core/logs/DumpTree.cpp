#include "logs/DumpTree.h"

namespace irscope::logs {

DumpOp *DumpOp::parent() const { return block ? block->owner : nullptr; }

DumpBlock &DumpOp::addBlock(uint32_t region) {
  DumpBlock &added = *regions[region].emplace_back(std::make_unique<DumpBlock>());
  added.owner = this;
  added.region = region;
  added.index = regions[region].size() - 1;
  return added;
}

void DumpOp::walk(const std::function<void(DumpOp &)> &visit) {
  visit(*this);
  for (const auto &blocks : regions)
    for (const auto &each : blocks)
      for (const auto &op : each->ops)
        op->walk(visit);
}

void DumpOp::forEachBlock(const std::function<void(DumpBlock &)> &visit) const {
  for (const auto &blocks : regions)
    for (const auto &each : blocks)
      visit(*each);
}

DumpOp &DumpBlock::add(std::unique_ptr<DumpOp> op) {
  op->block = this;
  op->index = ops.size();
  return *ops.emplace_back(std::move(op));
}

DumpValue &DumpBlock::addArgument(std::string_view name, TypeId type) {
  return arguments.emplace_back(
      DumpValue{std::string(name), 0, type, owner, static_cast<uint32_t>(arguments.size()), false});
}

StringId PlainDefinitions::string(std::string_view text) {
  const auto known = strings_.find(std::string(text));
  return known == strings_.end() ? addString(std::string(text)) : known->second;
}

StringId PlainDefinitions::addString(std::string text) {
  strings_.try_emplace(text, StringId{++stringCount_});
  rows_.strings.push_back(std::move(text));
  return StringId{stringCount_};
}

TypeId PlainDefinitions::addType(const TypeRow &row) {
  rows_.types.push_back(row);
  return TypeId{++typeCount_};
}

FormId PlainDefinitions::addForm(const FormRow &row) {
  rows_.forms.push_back(row);
  return FormId{++formCount_};
}

} // namespace irscope::logs
