#include "session/Batches.h"

#include "session/TableCoding.h"

#include <numeric>
#include <utility>

namespace irscope::session {
namespace {

/// A string of this size gets a chunk of its own.
constexpr size_t kLargeString = 64 << 10;
/// A batch with more versions and places, such as a large input, is cut into slices.
constexpr size_t kRowsPerSlice = 1 << 15;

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
    return createTable<Row>(builder_, rows, id, std::exchange(count, count + rows.size()));
  }

  Builder builder_{1U << 14};
  std::vector<flatbuffers::Offset<wire::Table>> tables_;
  flatbuffers::Offset<wire::Table> stringSizes_;
  flatbuffers::Offset<Bytes> stringBytes_;
};

/// Cuts a batch into even parts. An op's operands stay with its version, and a block's arguments
/// with its signature.
class Slicer {
public:
  explicit Slicer(const Batch &batch)
      : batch_(batch), count_(1 + (batch.versions.size() + batch.places.size()) / kRowsPerSlice) {}

  [[nodiscard]] size_t count() const { return count_; }

  Batch next() {
    Batch slice;
    forEachTable(
        [&]<class Row>(std::vector<Row> &part, const std::vector<Row> &all) {
          const auto cut = [&](size_t number) { return all.data() + all.size() * number / count_; };
          if constexpr (std::is_same_v<Row, ReferenceRow>) {
            const Row *first = all.data() + references_;
            for (const VersionRow &row : slice.versions)
              references_ += row.operandCount + row.successorCount;
            part.assign(first, all.data() + references_);
          } else if constexpr (std::is_same_v<Row, ArgumentRow>) {
            const Row *first = all.data() + arguments_;
            for (const SignatureRow &row : slice.signatures)
              arguments_ += row.argumentCount;
            part.assign(first, all.data() + arguments_);
          } else if constexpr (!kIsDefinition<Row>) {
            part.assign(cut(done_), cut(done_ + 1));
          }
        },
        slice, batch_);
    ++done_;
    return slice;
  }

private:
  const Batch &batch_;
  size_t count_;
  size_t done_ = 0;
  size_t references_ = 0;
  size_t arguments_ = 0;
};

std::vector<std::string> stringsOf(const wire::Steps &steps, std::string_view payload) {
  if (!steps.string_sizes())
    return textsOf(steps.strings(), payload);
  std::vector<std::string> strings;
  std::string_view rest = bytesOf(steps.string_bytes());
  for (const uint32_t size : decodeTable<uint32_t>(steps.string_sizes())) {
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

std::string BatchEncoder::encodeDefinitions(const Batch &batch) {
  std::string chunks;
  const auto finish = [&](ChunkBuilder &builder) {
    chunks += builder.finish(ChunkType::Rows);
    indexer_.noteDefinitions();
  };
  std::span<const std::string> rest = batch.strings;
  const auto isLarge = [](const std::string &text) { return text.size() >= kLargeString; };
  while (std::ranges::any_of(rest, isLarge)) {
    const size_t count = std::max<size_t>(std::ranges::find_if(rest, isLarge) - rest.begin(), 1);
    ChunkBuilder alone;
    alone.add(rest.first(count), counts_.strings);
    finish(alone);
    rest = rest.subspan(count);
  }

  ChunkBuilder definitions;
  definitions.add(rest, counts_.strings);
  uint32_t id = 0;
  forEachTable(
      [&]<class Row>(const std::vector<Row> &rows) {
        if constexpr (kIsDefinition<Row>)
          definitions.add(rows, id, counts_.rows[id]);
        ++id;
      },
      batch);
  if (!definitions.empty())
    finish(definitions);
  return chunks;
}

std::string BatchEncoder::encode(const Batch &batch) {
  std::string chunks = encodeDefinitions(batch);
  indexer_.follow(batch);
  const auto add = [&](const Batch &slice, bool isLast) {
    indexer_.noteRows(slice, OpId{counts_.rows[tableId<OpRow>()] + 1});
    ChunkBuilder builder;
    uint32_t id = 0;
    forEachTable(
        [&]<class Row>(const std::vector<Row> &rows) {
          if constexpr (!kIsDefinition<Row>)
            builder.add(rows, id, counts_.rows[id]);
          ++id;
        },
        slice);
    chunks += isLast ? builder.finish(ChunkType::Steps, batch.steps.size())
                     : builder.finish(ChunkType::Rows);
  };
  if (Slicer slicer(batch); slicer.count() == 1)
    add(batch, true);
  else
    for (size_t left = slicer.count(); left > 0; --left)
      add(slicer.next(), left == 1);
  return chunks;
}

RowChunk RowChunk::decode(std::string_view payload) {
  const auto &root = verified<wire::Steps>(payload);
  RowChunk chunk;
  if (root.string_sizes()) {
    chunk.before.strings = root.string_sizes()->first_row();
    chunk.rows.strings = stringsOf(root, payload);
  }
  for (uint32_t index = 0; root.tables() && index < root.tables()->size(); ++index) {
    const wire::Table *table = root.tables()->Get(index);
    uint32_t id = 0;
    forEachTable(
        [&]<class Row>(std::vector<Row> &rows) {
          if (id++ != table->id())
            return;
          requireNext(rows.empty());
          chunk.before.rows[table->id()] = table->first_row();
          rows = decodeTable<Row>(table);
        },
        chunk.rows);
  }
  return chunk;
}

void BatchDecoder::add(RowChunk chunk) {
  const auto follow = [](const auto &rows, uint32_t before, uint32_t &count) {
    requireNext(rows.empty() || before == count);
    count += rows.size();
  };
  follow(chunk.rows.strings, chunk.before.strings, counts_.strings);
  size_t id = 0;
  forEachTable(
      [&](const auto &rows) {
        follow(rows, chunk.before.rows[id], counts_.rows[id]);
        ++id;
      },
      chunk.rows);
  pending_.push_back(std::move(chunk.rows));
}

Batch BatchDecoder::take() {
  Batch whole;
  forEachTable(
      [&]<class Row>(std::vector<Row> &rows) {
        rows.reserve(
            std::transform_reduce(pending_.begin(), pending_.end(), size_t{0}, std::plus(),
                                  [](const Batch &part) { return tableOf<Row>(part).size(); }));
      },
      whole);
  for (Batch &part : pending_) {
    whole.take(part);
    part = {};
  }
  pending_.clear();
  return whole;
}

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
        const wire::Table *table = root.tables()->Get(next++);
        if constexpr (std::is_same_v<Row, ResultRow>)
          batch.traits = decodeTable<decltype(batch.traits)::value_type>(table);
        else
          rows = decodeTable<Row>(table);
      },
      batch.rows);
  return batch;
}

} // namespace irscope::session
