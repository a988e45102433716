#include "session/Codec.h"

#include "session/Wire.h"

namespace irscope::session {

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
