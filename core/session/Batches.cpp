#include "session/Batches.h"

#include "session/Columns.h"
#include "session/Wire.h"

#include <utility>

namespace irscope::session {
namespace {

/// A string of this size, such as a weight, gets a chunk of its own.
constexpr size_t kLargeString = 64 << 10;

template <class Row> constexpr uint32_t kWidth = sizeof(Row) / kCellBytes;
/// What any step may refer to, and a reader of only some steps therefore needs.
template <class Row>
constexpr bool kIsDefinition =
    std::is_same_v<Row, TypeRow> || std::is_same_v<Row, FormRow> ||
    (requires(Row row) { row.form; } && !std::is_same_v<Row, VersionRow>);

/// The payload of one chunk.
class ChunkBuilder {
public:
  template <class Row> void add(const std::vector<Row> &rows, uint32_t id, uint32_t &count) {
    if (!rows.empty())
      tables_.push_back(table(rows, id, count));
  }

  void add(std::span<const std::string> strings, uint32_t &count) {
    if (strings.empty())
      return;
    std::vector<uint32_t> sizes;
    std::string joined;
    for (const std::string &text : strings) {
      sizes.push_back(static_cast<uint32_t>(text.size()));
      joined += text;
    }
    stringSizes_ = table(sizes, 0, count);
    stringBytes_ = createBytes(builder_, joined);
  }

  [[nodiscard]] bool empty() const { return tables_.empty() && stringSizes_.IsNull(); }

  std::string finish(ChunkType type, size_t stepCount = 0) {
    const auto tables = builder_.CreateVector(tables_);
    return session::finish(type, builder_,
                           wire::CreateSteps(builder_, 0, static_cast<uint32_t>(stepCount), {},
                                             tables, stringSizes_, stringBytes_));
  }

private:
  template <class Row>
  flatbuffers::Offset<wire::Table> table(const std::vector<Row> &rows, uint32_t id,
                                         uint32_t &count) {
    const auto size = static_cast<uint32_t>(rows.size());
    const auto columns =
        createBytes(builder_, packColumns({std::as_bytes(std::span(rows)), kWidth<Row>}));
    return wire::CreateTable(builder_, kWidth<Row>, {}, size, columns, id,
                             std::exchange(count, count + size));
  }

  Builder builder_{1U << 14};
  std::vector<flatbuffers::Offset<wire::Table>> tables_;
  flatbuffers::Offset<wire::Table> stringSizes_;
  flatbuffers::Offset<Bytes> stringBytes_;
};

template <class Row> void decodeTable(const wire::Table &table, std::vector<Row> &rows) {
  const std::string_view planes = bytesOf(table.planes());
  const std::string_view columns = bytesOf(table.columns());
  const size_t width = table.width();
  if (planes.empty() && table.row_count() == 0)
    return;
  // A cell takes a byte at least, so a small chunk cannot ask for all memory.
  if (width == 0 || planes.size() % (kCellBytes * width) ||
      table.row_count() > columns.size() / width)
    throw FormatError("the session is damaged: a table is not rectangular");
  rows.resize(planes.empty() ? table.row_count() : planes.size() / (kCellBytes * width));
  const Cells<std::byte> cells{std::as_writable_bytes(std::span(rows)), kWidth<Row>};
  if (planes.empty())
    unpackColumns(columns, width, cells);
  else
    unpackPlanes(planes, width, cells);
}

std::vector<std::string> stringsOf(const wire::Steps &steps, std::string_view payload) {
  if (!steps.string_sizes())
    return textsOf(steps.strings(), payload);
  std::vector<uint32_t> sizes;
  decodeTable(*steps.string_sizes(), sizes);
  std::vector<std::string> strings;
  std::string_view rest = bytesOf(steps.string_bytes());
  for (const uint32_t size : sizes) {
    if (size > rest.size())
      throw FormatError("the session is damaged: its strings end early");
    rest.remove_prefix(strings.emplace_back(rest.substr(0, size)).size());
  }
  return strings;
}

void requireNext(bool isNext) {
  if (!isNext)
    throw FormatError("the session is damaged: a chunk of steps is missing");
}

} // namespace

std::string BatchEncoder::encode(const Batch &batch) {
  std::string chunks;
  std::span<const std::string> rest = batch.strings;
  const auto isLarge = [](const std::string &text) { return text.size() >= kLargeString; };
  while (std::ranges::any_of(rest, isLarge)) {
    const size_t count = std::max<size_t>(std::ranges::find_if(rest, isLarge) - rest.begin(), 1);
    ChunkBuilder alone;
    alone.add(rest.first(count), counts_.strings);
    chunks += alone.finish(ChunkType::Rows);
    rest = rest.subspan(count);
  }

  ChunkBuilder definitions;
  ChunkBuilder steps;
  definitions.add(rest, counts_.strings);
  uint32_t id = 0;
  forEachTable(
      [&]<class Row>(const std::vector<Row> &rows) {
        (kIsDefinition<Row> ? definitions : steps).add(rows, id, counts_.rows[id]);
        ++id;
      },
      batch);
  if (!definitions.empty())
    chunks += definitions.finish(ChunkType::Rows);
  return chunks + steps.finish(ChunkType::Steps, batch.steps.size());
}

void BatchDecoder::decode(std::string_view payload) {
  const auto &root = verified<wire::Steps>(payload);
  Batch part;
  if (root.string_sizes()) {
    requireNext(root.string_sizes()->first_row() == counts_.strings);
    part.strings = stringsOf(root, payload);
    counts_.strings += part.strings.size();
  }
  for (uint32_t index = 0; root.tables() && index < root.tables()->size(); ++index) {
    const wire::Table &table = *root.tables()->Get(index);
    uint32_t id = 0;
    forEachTable(
        [&](auto &rows) {
          if (id++ != table.id())
            return;
          requireNext(rows.empty() && table.first_row() == counts_.rows[table.id()]);
          decodeTable(table, rows);
          counts_.rows[table.id()] += rows.size();
        },
        part);
  }
  pending_.take(part);
}

Batch BatchDecoder::take() { return std::exchange(pending_, {}); }

uint32_t decodeStepCount(std::string_view payload) {
  return verified<wire::Steps>(payload).step_count();
}

LegacyBatch decodeLegacyBatch(std::string_view payload, uint32_t expectedSequence) {
  const auto &root = verified<wire::Steps>(payload);
  requireNext(root.sequence() == expectedSequence);
  LegacyBatch batch;
  batch.rows.strings = stringsOf(root, payload);
  uint32_t next = 0;
  forEachTable(
      [&]<class Row>(std::vector<Row> &rows) {
        if (!root.tables() || next >= root.tables()->size())
          return;
        const wire::Table &table = *root.tables()->Get(next++);
        if constexpr (std::is_same_v<Row, ResultRow>)
          decodeTable(table, batch.traits);
        else
          decodeTable(table, rows);
      },
      batch.rows);
  return batch;
}

} // namespace irscope::session
