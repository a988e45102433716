#pragma once

#include "trace/Batch.h"

#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <unordered_map>

// One dump of a log as a tree of ops, whether MLIR parsed it or it was only scanned.

namespace irscope::logs {

struct DumpOp;
struct DumpBlock;

struct DumpValue {
  std::string name;        ///< Without its `%`. The results of a group share one.
  uint32_t member = 0;     ///< As in ValueRow.
  TypeId type{};           ///< Of a block argument.
  DumpOp *owner = nullptr; ///< The op whose result it is, or whose block has it.
  uint32_t number = 0;
  bool isResult = true;
  ValueId id{};
};

struct DumpOp {
  FormId form{};
  FormRow facts;     ///< The row of that form.
  uint32_t line = 0; ///< In the log.
  uint32_t column = 0;
  StringId location{};
  StringId symbol{}; ///< The one that it defines.
  std::optional<TripCountRow> trips;
  std::vector<DumpValue> results;
  std::vector<DumpValue *> operands;
  std::vector<DumpBlock *> successors;
  std::vector<std::vector<std::unique_ptr<DumpBlock>>> regions;

  DumpBlock *block = nullptr;
  uint32_t index = 0; ///< In its block.
  OpId id{};
  /// While two dumps are compared, the same op in the other one.
  DumpOp *partner = nullptr;

  [[nodiscard]] DumpOp *parent() const;
  DumpBlock &addBlock(uint32_t region);
  /// Visits this op and then all that it encloses, in the order of the text.
  void walk(const std::function<void(DumpOp &)> &visit);
  void forEachBlock(const std::function<void(DumpBlock &)> &visit) const;
};

struct DumpBlock {
  /// Operands point at them, so they must not move.
  std::list<DumpValue> arguments;
  std::vector<std::unique_ptr<DumpOp>> ops;

  DumpOp *owner = nullptr;
  uint32_t region = 0;
  uint32_t index = 0; ///< In its region.
  BlockId id{};
  DumpBlock *partner = nullptr;

  DumpOp &add(std::unique_ptr<DumpOp> op);
  DumpValue &addArgument(std::string_view name, TypeId type);
};

/// Gives ids to the strings, types and forms that trees refer to, and collects their rows.
class Definitions {
public:
  virtual ~Definitions() = default;
  virtual Batch &rows() = 0;
  /// Equal texts get one id.
  virtual StringId string(std::string_view text) = 0;
  virtual TypeId addType(const TypeRow &row) = 0;
  virtual FormId addForm(const FormRow &row) = 0;
};

/// For where there is no MLIR.
class PlainDefinitions : public Definitions {
public:
  Batch &rows() override { return rows_; }
  StringId string(std::string_view text) override;
  /// With a new id, even if the text has one.
  StringId addString(std::string text);
  TypeId addType(const TypeRow &row) override;
  FormId addForm(const FormRow &row) override;

private:
  Batch rows_;
  std::unordered_map<std::string, StringId> strings_{{"", StringId::None}};
  uint32_t stringCount_ = 0;
  uint32_t typeCount_ = 0;
  uint32_t formCount_ = 0;
};

} // namespace irscope::logs
