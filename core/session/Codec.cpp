#include "session/Codec.h"

#include "session/Wire.h"

namespace irscope::session {
namespace {

flatbuffers::Offset<wire::Note> create(Builder &builder, const Note &note) {
  const auto panel = builder.CreateString(note.panel);
  const auto title = builder.CreateString(note.title);
  const auto text = builder.CreateString(note.text);
  const auto choices = builder.CreateVectorOfStrings(note.choices);
  const auto explanations = builder.CreateVectorOfStrings(note.explanations);
  const auto entry = builder.CreateString(note.picture.entry);
  const auto arguments = builder.CreateVectorOfStrings(note.picture.arguments);
  return wire::CreateNote(builder, note.step, raw(note.op), raw(note.value), panel, title, text,
                          choices, note.answer, explanations, note.asksAhead,
                          static_cast<uint8_t>(note.code), entry, arguments, note.picture.moment,
                          raw(note.picture.whatIf));
}

Note noteOf(const wire::Note &note, std::string_view payload) {
  return {note.step(),
          OpId{note.op()},
          ValueId{note.value()},
          textOf(note.panel()),
          textOf(note.title()),
          textOf(note.text()),
          textsOf(note.choices(), payload),
          note.answer(),
          textsOf(note.explanations(), payload),
          note.asks_ahead(),
          std::min(NoteCode{note.code()}, NoteCode::Both),
          {textOf(note.entry()), textsOf(note.arguments(), payload), note.moment(),
           OpId{note.what_if()}}};
}

flatbuffers::Offset<wire::Exercise> create(Builder &builder, const Exercise &exercise) {
  std::vector<flatbuffers::Offset<wire::Claim>> claims;
  for (const LessonClaim &claim : exercise.goal) {
    const auto kind = builder.CreateString(claim.kind);
    claims.push_back(wire::CreateClaim(builder, kind, builder.CreateVectorOfStrings(claim.words)));
  }
  const auto goal = builder.CreateVector(claims);
  const auto text = builder.CreateString(exercise.text);
  const auto hints = builder.CreateVectorOfStrings(exercise.hints);
  const auto input = builder.CreateString(exercise.input);
  const auto pipeline = builder.CreateString(exercise.pipeline);
  const auto solution = builder.CreateString(exercise.solution);
  const auto solutionPipeline = builder.CreateString(exercise.solutionPipeline);
  const auto entry = builder.CreateString(exercise.entry);
  const auto arguments = builder.CreateVectorOfStrings(exercise.arguments);
  return wire::CreateExercise(builder, text, hints, input, pipeline, solution, solutionPipeline,
                              goal, static_cast<uint8_t>(exercise.sameAs), entry, arguments);
}

Exercise exerciseOf(const wire::Exercise &exercise, std::string_view payload) {
  // Claims may all point at one large entry, which would let a small chunk fill all memory.
  constexpr uint32_t kMostClaims = 64;
  std::vector<LessonClaim> goal;
  if (exercise.goal() && exercise.goal()->size() > kMostClaims)
    throw FormatError("the session is damaged: its exercise has too many goals");
  for (uint32_t i = 0; exercise.goal() && i < exercise.goal()->size(); ++i) {
    const wire::Claim &claim = *exercise.goal()->Get(i);
    goal.push_back({textOf(claim.kind()), textsOf(claim.words(), payload)});
  }
  return {textOf(exercise.text()),
          textsOf(exercise.hints(), payload),
          textOf(exercise.input()),
          textOf(exercise.pipeline()),
          textOf(exercise.solution()),
          textOf(exercise.solution_pipeline()),
          std::move(goal),
          std::min(Exercise::SameAs{exercise.same_as()}, Exercise::SameAs::Solution),
          textOf(exercise.entry()),
          textsOf(exercise.arguments(), payload)};
}

} // namespace

std::string encode(const Origin &origin) {
  Builder builder;
  const auto name = builder.CreateString(origin.inputName);
  const std::string_view text = origin.input;
  const size_t storedSize = text.size() >= kLongInput ? text.size() : 0;
  const auto input = createBytes(builder, storedSize ? "" : text);
  const auto pipeline = builder.CreateString(origin.pipeline);
  const auto mlir = builder.CreateString(origin.mlirVersion);
  const auto recorder = builder.CreateString(origin.recorderVersion);
  const auto dialects = builder.CreateVectorOfStrings(origin.dialectPlugins);
  const auto passes = builder.CreateVectorOfStrings(origin.passPlugins);
  const auto optTool = builder.CreateString(origin.optTool);
  const auto compiler = builder.CreateString(origin.compiler);
  std::vector<flatbuffers::Offset<wire::ScheduleFile>> files;
  for (const ScheduleFile &file : origin.schedules) {
    const auto path = builder.CreateString(file.path);
    files.push_back(wire::CreateScheduleFile(builder, path, builder.CreateString(file.text)));
  }
  const auto schedules = builder.CreateVector(files);
  std::vector<flatbuffers::Offset<wire::Override>> overrides;
  overrides.reserve(origin.overrides.size());
  for (const auto &[kind, site] : origin.overrides)
    overrides.push_back(wire::CreateOverrideDirect(
        builder, raw(kind), site.pass.c_str(), site.passNumber, raw(site.kind), site.name.c_str(),
        site.opName.c_str(), site.line, site.column, site.opNumber, site.operand, site.earlier));
  return finish(ChunkType::Origin, builder,
                wire::CreateOrigin(builder, name, input, pipeline, mlir, recorder,
                                   origin.allowUnregisteredDialects, dialects, passes,
                                   raw(origin.inputKind), compiler, storedSize, origin.verifiesEach,
                                   schedules, true, builder.CreateVector(overrides), optTool));
}

Origin decodeOrigin(std::string_view payload, const std::shared_ptr<const BlobStoreReader> &store) {
  const auto &root = verified<wire::Origin>(payload);
  const auto readInput = [store, size = root.stored_input_size()] {
    std::string text;
    store->read({0, size}, text);
    return text;
  };
  std::vector<ScheduleFile> schedules;
  size_t total = 0;
  for (uint32_t index = 0; root.schedules() && index < root.schedules()->size(); ++index) {
    const wire::ScheduleFile &file = *root.schedules()->Get(index);
    schedules.push_back({textOf(file.path()), textOf(file.text())});
    total += schedules.back().path.size() + schedules.back().text.size();
    requireNoOverlap(total, payload);
  }
  std::vector<Override> overrides;
  for (uint32_t index = 0; root.overrides() && index < root.overrides()->size(); ++index) {
    const wire::Override &each = *root.overrides()->Get(index);
    if (Override::Kind{each.kind()} > Override::Kind::OutOfPlace ||
        StepKind{each.step_kind()} > StepKind::Attempt)
      throw FormatError("the session has a kind of override that this irscope does not know");
    const RewriteSite site{textOf(each.pass()), each.pass_number(),     StepKind{each.step_kind()},
                           textOf(each.name()), textOf(each.op_name()), each.line(),
                           each.column(),       each.op_number(),       each.operand(),
                           each.earlier()};
    overrides.push_back({Override::Kind{each.kind()}, site});
    total += site.pass.size() + site.name.size() + site.opName.size();
    requireNoOverlap(total, payload);
  }
  return {textOf(root.input_name()),
          root.stored_input_size() ? LazyText::readBy(readInput)
                                   : LazyText(std::string(bytesOf(root.input()))),
          textOf(root.pipeline()),
          textOf(root.mlir_version()),
          textOf(root.recorder_version()),
          root.allow_unregistered_dialects(),
          textsOf(root.dialect_plugins(), payload),
          textsOf(root.pass_plugins(), payload),
          root.input_kind() <= raw(InputKind::Log) ? InputKind{root.input_kind()}
                                                   : InputKind::Source,
          textOf(root.compiler()),
          root.verifies_each(),
          std::move(schedules),
          std::move(overrides),
          textOf(root.opt_tool())};
}

bool mayHaveTextDumps(std::string_view payload) {
  const auto &root = verified<wire::Origin>(payload);
  // Before there were kinds of input, a log was told by its empty pipeline.
  return !root.has_no_text_dumps() &&
         (root.input_kind() == raw(InputKind::Log) || textOf(root.pipeline()).empty());
}

std::string encode(const Outcome &outcome) {
  Builder builder;
  const auto message = builder.CreateString(outcome.message);
  const auto pass = builder.CreateString(outcome.pass);
  const auto activity = builder.CreateString(outcome.activity);
  const auto stack = builder.CreateString(outcome.stack);
  const auto opName = builder.CreateString(outcome.opName);
  return finish(ChunkType::Outcome, builder,
                wire::CreateOutcome(builder, static_cast<uint8_t>(outcome.status), message, pass,
                                    activity, raw(outcome.op), stack, outcome.cancelled, opName,
                                    outcome.failsToVerify, outcome.invalidFrom, raw(outcome.denial),
                                    outcome.hasDiagnostic,
                                    builder.CreateVectorOfStrings(outcome.cycle)));
}

Outcome decodeOutcome(std::string_view payload) {
  const auto &root = verified<wire::Outcome>(payload);
  return {std::min(Status{root.status()}, Status::Limit),
          textOf(root.message()),
          textOf(root.pass()),
          textOf(root.activity()),
          OpId{root.op()},
          textOf(root.stack()),
          root.cancelled(),
          textOf(root.op_name()),
          root.fails_to_verify(),
          root.invalid_from(),
          std::min(Denial{root.denial()}, Denial::StartProgram),
          root.has_diagnostic(),
          textsOf(root.cycle(), payload)};
}

std::string encode(const Annotations &annotations) {
  Builder builder;
  std::vector<flatbuffers::Offset<wire::Note>> notes;
  notes.reserve(annotations.notes.size());
  for (const Note &note : annotations.notes)
    notes.push_back(create(builder, note));
  std::vector<flatbuffers::Offset<wire::Breakpoint>> breakpoints;
  breakpoints.reserve(annotations.breakpoints.size());
  for (const Breakpoint &each : annotations.breakpoints)
    breakpoints.push_back(wire::CreateBreakpoint(builder, static_cast<uint8_t>(each.on),
                                                 builder.CreateString(each.text), each.first,
                                                 each.second, each.enabled));
  const auto title = builder.CreateString(annotations.title);
  const auto noteVector = builder.CreateVector(notes);
  const auto exercise = create(builder, annotations.exercise);
  return finish(ChunkType::Annotations, builder,
                wire::CreateAnnotations(builder, title, noteVector,
                                        builder.CreateVector(breakpoints), exercise));
}

Annotations decodeAnnotations(std::string_view payload) {
  const auto &root = verified<wire::Annotations>(payload);
  Annotations annotations{textOf(root.title()), {}, {}};
  for (uint32_t i = 0; root.notes() && i < root.notes()->size(); ++i)
    annotations.notes.push_back(noteOf(*root.notes()->Get(i), payload));
  if (root.exercise())
    annotations.exercise = exerciseOf(*root.exercise(), payload);
  for (uint32_t i = 0; root.breakpoints() && i < root.breakpoints()->size(); ++i) {
    const wire::Breakpoint &each = *root.breakpoints()->Get(i);
    if (BreakOn{each.on()} <= BreakOn::Alias)
      annotations.breakpoints.push_back(
          {BreakOn{each.on()}, textOf(each.text()), each.first(), each.second(), each.enabled()});
  }
  return annotations;
}

} // namespace irscope::session
