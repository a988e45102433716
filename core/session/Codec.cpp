#include "session/Codec.h"

#include "session/Columns.h"
#include "session_generated.h"

namespace irscope::session {
namespace {

using Builder = flatbuffers::FlatBufferBuilder;
using Strings = flatbuffers::Vector<flatbuffers::Offset<flatbuffers::String>>;

using Bytes = flatbuffers::Vector<uint8_t>;

template <class Row> constexpr uint32_t kWidth = sizeof(Row) / kCellBytes;

template <class Root>
std::string finish(ChunkType type, Builder &builder, flatbuffers::Offset<Root> root) {
  builder.Finish(root);
  return frameChunk(
      type, {reinterpret_cast<const char *>(builder.GetBufferPointer()), builder.GetSize()});
}

template <class Root> const Root &verified(std::string_view payload) {
  const auto *bytes = reinterpret_cast<const uint8_t *>(payload.data());
  if (payload.size() < 2 * sizeof(flatbuffers::uoffset_t) ||
      payload.size() >= FLATBUFFERS_MAX_BUFFER_SIZE ||
      !flatbuffers::Verifier(bytes, payload.size()).VerifyBuffer<Root>(nullptr))
    throw FormatError("the session is damaged: a chunk does not match its schema");
  return *flatbuffers::GetRoot<Root>(bytes);
}

flatbuffers::Offset<Bytes> createBytes(Builder &builder, std::string_view bytes) {
  return builder.CreateVector(reinterpret_cast<const uint8_t *>(bytes.data()), bytes.size());
}

std::string_view bytesOf(const Bytes *bytes) {
  return bytes ? std::string_view(reinterpret_cast<const char *>(bytes->data()), bytes->size())
               : "";
}

std::string textOf(const flatbuffers::String *text) { return text ? text->str() : std::string(); }

// Entries may point at the same string, which would let a small chunk fill all memory.
std::vector<std::string> textsOf(const Strings *texts, std::string_view payload) {
  std::vector<std::string> all;
  size_t total = 0;
  for (uint32_t i = 0; texts && i < texts->size(); ++i) {
    total += texts->Get(i)->size();
    if (total > payload.size())
      throw FormatError("the session is damaged: its strings overlap");
    all.push_back(textOf(texts->Get(i)));
  }
  return all;
}

template <class Row>
flatbuffers::Offset<wire::Table> encodeTable(Builder &builder, const std::vector<Row> &rows) {
  if (rows.empty())
    return wire::CreateTable(builder);
  const auto columns =
      createBytes(builder, packColumns({std::as_bytes(std::span(rows)), kWidth<Row>}));
  return wire::CreateTable(builder, kWidth<Row>, {}, static_cast<uint32_t>(rows.size()), columns);
}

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

} // namespace

std::string encode(const Origin &origin) {
  Builder builder;
  const auto name = builder.CreateString(origin.inputName);
  const auto input = createBytes(builder, origin.input);
  const auto pipeline = builder.CreateString(origin.pipeline);
  const auto mlir = builder.CreateString(origin.mlirVersion);
  const auto recorder = builder.CreateString(origin.recorderVersion);
  const auto dialects = builder.CreateVectorOfStrings(origin.dialectPlugins);
  const auto passes = builder.CreateVectorOfStrings(origin.passPlugins);
  return finish(ChunkType::Origin, builder,
                wire::CreateOrigin(builder, name, input, pipeline, mlir, recorder,
                                   origin.allowUnregisteredDialects, dialects, passes));
}

Origin decodeOrigin(std::string_view payload) {
  const auto &root = verified<wire::Origin>(payload);
  return {textOf(root.input_name()),
          std::string(bytesOf(root.input())),
          textOf(root.pipeline()),
          textOf(root.mlir_version()),
          textOf(root.recorder_version()),
          root.allow_unregistered_dialects(),
          textsOf(root.dialect_plugins(), payload),
          textsOf(root.pass_plugins(), payload)};
}

std::string encode(const Batch &batch, uint32_t sequence) {
  Builder builder(1U << 16);
  std::vector<flatbuffers::Offset<wire::Table>> tables;
  forEachTable([&](const auto &rows) { tables.push_back(encodeTable(builder, rows)); }, batch);
  std::vector<uint32_t> sizes;
  std::string joined;
  for (const std::string &text : batch.strings) {
    sizes.push_back(static_cast<uint32_t>(text.size()));
    joined += text;
  }
  const auto stringSizes = encodeTable(builder, sizes);
  const auto stringBytes = createBytes(builder, joined);
  return finish(ChunkType::Steps, builder,
                wire::CreateSteps(builder, sequence, static_cast<uint32_t>(batch.steps.size()), {},
                                  builder.CreateVector(tables), stringSizes, stringBytes));
}

Batch decodeBatch(std::string_view payload, uint32_t expectedSequence) {
  const auto &root = verified<wire::Steps>(payload);
  if (root.sequence() != expectedSequence)
    throw FormatError("the session is damaged: a chunk of steps is missing");
  Batch batch;
  batch.strings = stringsOf(root, payload);
  uint32_t next = 0;
  forEachTable(
      [&](auto &rows) {
        if (root.tables() && next < root.tables()->size())
          decodeTable(*root.tables()->Get(next++), rows);
      },
      batch);
  return batch;
}

uint32_t decodeStepCount(std::string_view payload) {
  return verified<wire::Steps>(payload).step_count();
}

std::string encode(const Outcome &outcome) {
  Builder builder;
  const auto message = builder.CreateString(outcome.message);
  const auto pass = builder.CreateString(outcome.pass);
  const auto activity = builder.CreateString(outcome.activity);
  const auto stack = builder.CreateString(outcome.stack);
  return finish(ChunkType::Outcome, builder,
                wire::CreateOutcome(builder, static_cast<uint8_t>(outcome.status), message, pass,
                                    activity, raw(outcome.op), stack, outcome.cancelled));
}

Outcome decodeOutcome(std::string_view payload) {
  const auto &root = verified<wire::Outcome>(payload);
  return {std::min(Status{root.status()}, Status::Limit),
          textOf(root.message()),
          textOf(root.pass()),
          textOf(root.activity()),
          OpId{root.op()},
          textOf(root.stack()),
          root.cancelled()};
}

std::string encode(const Annotations &annotations) {
  Builder builder;
  std::vector<flatbuffers::Offset<wire::Note>> notes;
  for (const Note &note : annotations.notes) {
    const auto panel = builder.CreateString(note.panel);
    const auto title = builder.CreateString(note.title);
    const auto text = builder.CreateString(note.text);
    const auto choices = builder.CreateVectorOfStrings(note.choices);
    notes.push_back(wire::CreateNote(builder, note.step, raw(note.op), raw(note.value), panel,
                                     title, text, choices, note.answer));
  }
  std::vector<flatbuffers::Offset<wire::Breakpoint>> breakpoints;
  breakpoints.reserve(annotations.breakpoints.size());
  for (const Breakpoint &each : annotations.breakpoints)
    breakpoints.push_back(wire::CreateBreakpoint(builder, static_cast<uint8_t>(each.on),
                                                 builder.CreateString(each.text), each.first,
                                                 each.second, each.enabled));
  const auto title = builder.CreateString(annotations.title);
  const auto noteVector = builder.CreateVector(notes);
  return finish(
      ChunkType::Annotations, builder,
      wire::CreateAnnotations(builder, title, noteVector, builder.CreateVector(breakpoints)));
}

Annotations decodeAnnotations(std::string_view payload) {
  const auto &root = verified<wire::Annotations>(payload);
  Annotations annotations{textOf(root.title()), {}, {}};
  for (uint32_t i = 0; root.notes() && i < root.notes()->size(); ++i) {
    const wire::Note &note = *root.notes()->Get(i);
    annotations.notes.push_back({note.step(), OpId{note.op()}, ValueId{note.value()},
                                 textOf(note.panel()), textOf(note.title()), textOf(note.text()),
                                 textsOf(note.choices(), payload), note.answer()});
  }
  for (uint32_t i = 0; root.breakpoints() && i < root.breakpoints()->size(); ++i) {
    const wire::Breakpoint &each = *root.breakpoints()->Get(i);
    if (BreakOn{each.on()} <= BreakOn::Alias)
      annotations.breakpoints.push_back(
          {BreakOn{each.on()}, textOf(each.text()), each.first(), each.second(), each.enabled()});
  }
  return annotations;
}

} // namespace irscope::session
