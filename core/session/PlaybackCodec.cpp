#include "session/PlaybackCodec.h"

#include "playback_generated.h"
#include "session/EvaluationCodec.h"
#include "session/NumberCodec.h"
#include "session/Wire.h"

namespace irscope::session {
namespace {

using flatbuffers::Offset;

void requireSound(bool holds) {
  if (!holds)
    throw FormatError("the session is damaged: a run of its memory picture is not sound");
}

wire::Number write(const Number &number) { return toWire(number); }

Offset<wire::PlayRequest> write(Builder &out, const PlayRequest &request) {
  return wire::CreatePlayRequest(out, request.step, out.CreateString(request.entry),
                                 out.CreateVectorOfStrings(request.arguments),
                                 raw(request.whatIf.kind), raw(request.whatIf.op));
}

Offset<wire::CellRange> write(Builder &out, const CellRange &range) {
  return wire::CreateCellRange(out, range.offset, out.CreateVector(range.sizes),
                               out.CreateVector(range.strides));
}

Offset<wire::Store> write(Builder &out, const PlaybackBuffer &store) {
  return wire::CreateStore(out, raw(store.kind), raw(store.firstName),
                           out.CreateVector(store.shape), store.cells, store.bytes, store.born,
                           store.freed);
}

Offset<wire::Binding> write(Builder &out, const Binding &binding) {
  const wire::Number number = write(binding.number);
  return wire::CreateBinding(out, raw(binding.value), binding.from, binding.until, binding.store,
                             write(out, binding.cells), &number);
}

Offset<wire::Touch> write(Builder &out, const MemoryAccess &touch) {
  return wire::CreateTouch(out, touch.moment, touch.store, touch.writes, write(out, touch.cells));
}

Offset<wire::Moment> write(Builder &out, const ExecutedOp &moment) {
  return wire::CreateMoment(out, raw(moment.kind), raw(moment.op), moment.depth,
                            out.CreateVector(moment.point), moment.unseen, moment.faults);
}

template <class Item> auto writeAll(Builder &out, const std::vector<Item> &items) {
  std::vector<decltype(write(out, items.front()))> offsets;
  offsets.reserve(items.size());
  for (const Item &item : items)
    offsets.push_back(write(out, item));
  return out.CreateVector(offsets);
}

template <class Item, class Vector>
std::vector<Item> copyOf(const Vector *vector, size_t most = SIZE_MAX) {
  requireSound(!vector || vector->size() <= most);
  return itemsOf<Item>(vector);
}

template <class Enum> Enum enumerator(uint8_t number, Enum last) {
  if (Enum{number} > last)
    throw NewerFormat("the memory picture was made by a newer irscope");
  return Enum{number};
}

Number read(const wire::Number &number) { return fromWire(number); }

PlayRequest read(const wire::PlayRequest &request, std::string_view payload) {
  return {request.step(),
          textOf(request.entry()),
          textsOf(request.arguments(), payload),
          {enumerator(request.what_if(), WhatIf::Kind::Hoisted), OpId{request.what_if_op()}}};
}

bool isModest(int64_t number) { return number >= -kMostPlayedCells && number <= kMostPlayedCells; }

CellRange read(const wire::CellRange *range) {
  requireSound(range);
  CellRange cells{range->offset(), copyOf<int64_t>(range->sizes(), kMostPlayedRank),
                  copyOf<int64_t>(range->strides(), kMostPlayedRank)};
  requireSound(cells.isModest());
  return cells;
}

PlaybackBuffer read(const wire::Store *store) {
  PlaybackBuffer decoded{enumerator(store->kind(), PlaybackBuffer::Kind::Foreign),
                         ValueId{store->first_name()},
                         copyOf<int64_t>(store->shape(), kMostPlayedRank),
                         store->cells(),
                         store->bytes(),
                         store->born(),
                         store->freed()};
  const CellRange grid{0, decoded.shape, std::vector<int64_t>(decoded.shape.size())};
  requireSound(grid.isModest() && isModest(decoded.cells) && decoded.cells >= 0 &&
               decoded.cells <= grid.count());
  return decoded;
}

Binding read(const wire::Binding *binding) {
  requireSound(binding->number());
  return {ValueId{binding->value()}, binding->from(),        binding->until(),
          binding->store(),          read(binding->cells()), read(*binding->number())};
}

MemoryAccess read(const wire::Touch *touch) {
  return {touch->moment(), touch->store(), touch->writes(), read(touch->cells())};
}

ExecutedOp read(const wire::Moment *moment) {
  return {
      enumerator(moment->kind(), ExecutedOp::Kind::Ended), OpId{moment->op()}, moment->depth(),
      copyOf<int64_t>(moment->point(), kMostPlayedRank),   moment->unseen(),   moment->faults()};
}

template <class Wire> auto readAll(const flatbuffers::Vector<Offset<Wire>> *items) {
  std::vector<decltype(read(items->Get(0)))> decoded;
  for (uint32_t index = 0; items && index < items->size(); ++index)
    decoded.push_back(read(items->Get(index)));
  return decoded;
}

void readEnding(std::string_view chunk, Playback &playback) {
  const std::string file = fileHeader().append(chunk);
  const std::optional<Chunk> inner = ChunkScanner().next(file);
  Evaluation evaluation = inner ? decodeEvaluation(inner->payload()) : Evaluation();
  requireSound(evaluation.runs.size() == 1);
  RunResult &run = evaluation.runs.front();
  playback.status = run.status;
  playback.message = std::move(run.message);
  playback.results = std::move(run.results);
  playback.finalArguments = std::move(run.arguments);
  playback.printed = std::move(run.printed);
  playback.faults = std::move(run.faults);
}

/// Whether its tables agree with each other.
void checkTables(const Playback &playback) {
  const size_t moments = playback.moments.size();
  const size_t stores = playback.stores.size();
  requireSound(moments <= kMostMoments &&
               std::ranges::is_sorted(playback.moments, {}, &ExecutedOp::faults) &&
               std::ranges::is_sorted(playback.stores, {}, &PlaybackBuffer::born) &&
               std::ranges::is_sorted(playback.bindings, {}, &Binding::from) &&
               std::ranges::is_sorted(playback.accesses, {}, &MemoryAccess::moment) &&
               std::ranges::is_sorted(playback.values, {}, &CellValue::moment));
  for (const ExecutedOp &moment : playback.moments)
    requireSound(moment.faults <= playback.faults.size());
  for (const PlaybackBuffer &store : playback.stores)
    requireSound(store.born < moments);
  for (const Binding &binding : playback.bindings)
    requireSound(binding.from < moments && (binding.store < stores || binding.store == kNoBuffer));
  for (const MemoryAccess &touch : playback.accesses)
    requireSound(touch.moment < moments && touch.store < stores);
  for (const CellValue &value : playback.values)
    requireSound(value.moment < moments && value.store < stores && value.cell >= 0 &&
                 value.cell < playback.stores[value.store].cells);
}

} // namespace

std::string encode(const Playback &playback) {
  std::vector<uint32_t> argumentValues;
  std::vector<std::string> argumentTexts;
  for (const PlayedArgument &argument : playback.arguments) {
    argumentValues.push_back(raw(argument.value));
    argumentTexts.push_back(argument.text);
  }
  std::vector<wire::CellValue> values;
  values.reserve(playback.values.size());
  for (const CellValue &value : playback.values)
    values.emplace_back(value.moment, value.store, value.cell, write(value.number));
  const Evaluation ending{.runs = {{.status = playback.status,
                                    .message = playback.message,
                                    .arguments = playback.finalArguments,
                                    .results = playback.results,
                                    .printed = playback.printed,
                                    .faults = playback.faults}}};
  Builder out;
  return finish(
      ChunkType::Playback, out,
      wire::CreatePlayback(out, write(out, playback.request), raw(playback.function),
                           out.CreateVector(argumentValues),
                           out.CreateVectorOfStrings(argumentTexts), playback.returned,
                           createBytes(out, encode(ending)), writeAll(out, playback.moments),
                           writeAll(out, playback.stores), writeAll(out, playback.bindings),
                           writeAll(out, playback.accesses), out.CreateVectorOfStructs(values)));
}

Playback decodePlayback(std::string_view payload) {
  const auto &root = verified<wire::Playback>(payload);
  requireSound(root.request());
  Playback playback{.request = read(*root.request(), payload),
                    .function = OpId{root.function()},
                    .returned = root.returned(),
                    .moments = readAll(root.moments()),
                    .stores = readAll(root.stores()),
                    .bindings = readAll(root.bindings()),
                    .accesses = readAll(root.touches())};
  const std::vector<uint32_t> values = copyOf<uint32_t>(root.argument_values());
  std::vector<std::string> texts = textsOf(root.argument_texts(), payload);
  requireSound(values.size() == texts.size());
  for (size_t index = 0; index < values.size(); ++index)
    playback.arguments.push_back({ValueId{values[index]}, std::move(texts[index])});
  for (const wire::CellValue &value : copyOf<wire::CellValue>(root.values()))
    playback.values.push_back({value.moment(), value.store(), value.cell(), read(value.number())});
  readEnding(bytesOf(root.ending()), playback);
  checkTables(playback);
  return playback;
}

Playback decodePlayback(std::string_view payload, const Trace &trace) {
  Playback playback = decodePlayback(payload);
  const auto requireOp = [&](OpId op) { requireSound(raw(op) <= trace.opCount()); };
  const auto requireValue = [&](ValueId value) { requireSound(raw(value) <= trace.valueCount()); };
  requireSound(playback.request.step <= trace.stepCount());
  requireOp(std::max(playback.request.whatIf.op, playback.function));
  for (const Fault &fault : playback.faults)
    requireOp(std::max(fault.op, fault.other));
  std::ranges::for_each(playback.moments, requireOp, &ExecutedOp::op);
  std::ranges::for_each(playback.arguments, requireValue, &PlayedArgument::value);
  std::ranges::for_each(playback.stores, requireValue, &PlaybackBuffer::firstName);
  std::ranges::for_each(playback.bindings, requireValue, &Binding::value);
  return playback;
}

namespace {

/// Nothing for a newer one, which is made again when it is wanted.
std::optional<Playback> decodeIfKnown(const Chunk &chunk, const Trace *trace) {
  try {
    return trace ? decodePlayback(chunk.payload(), *trace) : decodePlayback(chunk.payload());
  } catch (const NewerFormat &) {
    return std::nullopt;
  }
}

} // namespace

Playbacks playbacksIn(std::string_view bytes, const Trace &trace) {
  Playbacks playbacks;
  for (const Chunk &chunk : chunksOf(bytes))
    if (chunk.type == ChunkType::Playback)
      if (std::optional<Playback> playback = decodeIfKnown(chunk, &trace))
        playbacks.push_back(std::make_shared<Playback>(std::move(*playback)));
  return playbacks;
}

std::string withPlaybacks(std::string_view bytes, const Playbacks &playbacks) {
  std::string result(bytes.substr(0, fileHeader().size()));
  for (const Chunk &chunk : chunksOf(bytes))
    if (chunk.type != ChunkType::Playback || !decodeIfKnown(chunk, nullptr))
      result += chunk.bytes;
  for (const auto &playback : playbacks)
    result += encode(*playback);
  return result;
}

} // namespace irscope::session
