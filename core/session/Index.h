#pragma once

#include "trace/Batch.h"

namespace irscope::session {

/// Says which chunks a reader of one function needs. Chunks count from 0, over those of rows and of
/// steps. A part is a function, with any others that ops, blocks or values pass to or from.
struct Index {
  struct Name {
    uint32_t part = 0;
    StringId symbol{};

    auto operator<=>(const Name &) const = default;
  };
  struct Use {
    uint32_t part = 0;
    uint32_t chunk = 0;

    auto operator<=>(const Use &) const = default;
  };

  RowCounts counts;
  std::vector<uint32_t> definitions; ///< The chunks with strings, types and forms.
  std::vector<Name> names;
  std::vector<Use> uses;
};

std::string encode(const Index &index);
/// Throws FormatError.
Index decodeIndex(std::string_view payload);

/// Makes the index of a session while it is written.
class Indexer {
public:
  /// Takes in a valid batch, before the chunks of its IR are noted.
  void follow(const Batch &batch);
  /// One of these is called for each chunk, in order.
  void noteDefinitions() { index_.definitions.push_back(chunks_++); }
  void noteRows(const Batch &rows, OpId firstOp);

  Index finish(const RowCounts &counts);

private:
  /// Ops and blocks are the nodes of a union-find forest.
  static uint32_t nodeOf(OpId op) { return 2 * raw(op); }
  static uint32_t nodeOf(BlockId block) { return 2 * raw(block) + 1; }
  static uint32_t nodeOf(const ValueRow &row) {
    return exists(row.op) ? nodeOf(row.op) : nodeOf(row.block);
  }
  uint32_t partOf(uint32_t node);
  void join(uint32_t first, uint32_t second);

  std::vector<uint32_t> parents_;
  std::vector<uint32_t> definers_{0}; ///< By value.
  std::vector<FormRow> forms_{1};
  std::vector<bool> isFunction_{false}; ///< By op.
  std::vector<std::pair<OpId, BlockId>> functionPlaces_;
  uint32_t chunks_ = 0;
  Index index_;
};

} // namespace irscope::session
