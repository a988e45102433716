#include "cli/Sessions.h"

#include "client/SessionFiles.h"
#include "explain/exports/Contents.h"
#include "session/Reader.h"
#include "support/Text.h"
#include "trace/Snapshot.h"

#include <charconv>

namespace irscope::cli {
namespace {

OpId opOnLine(const Trace &trace, const std::string &line) {
  OpId found{};
  for (const OpId op : trace.opsBornAt(0))
    if (const OpRow &row = trace.op(op); row.line && concat(row.line) == line &&
                                         (!exists(found) || row.column < trace.op(found).column))
      found = op;
  if (!exists(found))
    throw UserError(concat("no op of the input begins on line ", line));
  return found;
}

} // namespace

OpId opNamed(const Trace &trace, const std::string &text) {
  if (constexpr std::string_view kLine = "line:"; text.starts_with(kLine))
    return opOnLine(trace, text.substr(kLine.size()));
  uint32_t id = 0;
  if (const char *end = text.data() + text.size();
      std::from_chars(text.data(), end, id).ptr == end) {
    if (id == 0 || id > trace.opCount())
      throw UserError(
          concat("there is no op ", text, ": the session has ops 1 to ", trace.opCount()));
    return OpId{id};
  }
  const Snapshot ir(trace, 0);
  std::vector<std::string> places;
  OpId found{};
  for (uint32_t value = 1; value <= trace.valueCount(); ++value)
    if (trace.valueName(ValueId{value}) == text) {
      found = ir.definer(ValueId{value});
      places.push_back(concat("op ", raw(found), " in @", ir.symbol(ir.function(found))));
    }
  if (places.size() != 1)
    throw UserError(places.empty()
                        ? concat("'", text, "' is neither an op id, line:N nor the name of a value")
                        : concat(text, " is ambiguous; give an op id: ", joined(places, ", ")));
  return found;
}

void SessionOptions::declare(CLI::App &command) {
  command.add_option("SESSION", file, "A file that `irscope record` wrote")->required();
  command.add_option("--max-input-mb", worker.limits.inputMegabytes, "Refuse a larger file")
      ->type_name("N");
}

void QueryOptions::declare(CLI::App &command) {
  SessionOptions::declare(command);
  command.add_flag("--json", json, "Print JSON");
}

void OpQueryOptions::declare(CLI::App &command) {
  QueryOptions::declare(command);
  command.add_option("OP", op, "An op id, a value such as %alloc, or line:N of the input")
      ->required();
}

void addStep(CLI::App &command, std::optional<StepIndex> &step) {
  command.add_option("--step", step, "0 is the input; the default is the last step")
      ->type_name("N");
}

void readSessionFile(const std::string &path, const SessionOptions &options,
                     const std::function<void(const client::SessionFile &)> &read) {
  try {
    read(client::openSession(path, options.worker.limits.inputMegabytes));
  } catch (const session::FormatError &error) {
    const bool isMlir = path.ends_with(".mlir") || path.ends_with(".mlirbc");
    throw UserError(
        concat(path, ": ", error.what(), isMlir ? "; make one with `irscope record`" : ""));
  }
}

void warnIfCutOff(const std::string &path, const Recording &recording) {
  if (!recording.outcome)
    warn(concat(path, " is cut off; it holds the first ",
                counted(recording.trace.stepCount(), "step")));
}

Session loadSession(const std::string &path, const SessionOptions &options) {
  Session loaded;
  readSessionFile(path, options, [&](const client::SessionFile &file) {
    loaded = {file.whole, session::readSession(file.stripped)};
  });
  warnIfCutOff(path, loaded.recording);
  return loaded;
}

Recording load(const std::string &path, const SessionOptions &options) {
  return loadSession(path, options).recording;
}

void saveSession(const std::string &path, const std::string &bytes,
                 const std::function<bool(const Note &)> &isSuperseded) {
  if (const client::SavedSession saved = client::saveSession(path, bytes, isSuperseded);
      saved.carriedNotes)
    warn(concat(path, ": ", explain::notesCarriedOver(saved.carriedNotes, saved.movedNotes)));
}

StepIndex checkedStep(StepIndex count, std::optional<StepIndex> step) {
  if (step > count)
    throw UserError(
        concat("there is no step ", step.value_or(0), ": the session has steps 0 to ", count));
  return step.value_or(count);
}

StepIndex checkedStep(const Trace &trace, std::optional<StepIndex> step) {
  return checkedStep(trace.stepCount(), step);
}

} // namespace irscope::cli
