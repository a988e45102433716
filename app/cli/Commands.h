#pragma once

#include "cli/Arguments.h"
#include "jobs/Files.h"
#include "jobs/RecordJob.h"

namespace irscope::cli {

using jobs::Exit;
using jobs::UserError;

// Each throws UserError for what makes the exit code 2.
Exit record(const Arguments &arguments);
Exit capture(const Arguments &arguments);
Exit upgrade(const Arguments &arguments);
Exit steps(const Arguments &arguments);
Exit show(const Arguments &arguments);
Exit aliases(const Arguments &arguments);
Exit why(const Arguments &arguments);
Exit whyNot(const Arguments &arguments);
Exit report(const Arguments &arguments);
Exit memory(const Arguments &arguments);
Exit compare(const Arguments &arguments);
Exit suggest(const Arguments &arguments);
Exit run(const Arguments &arguments);
Exit check(const Arguments &arguments);
Exit reduce(const Arguments &arguments);
Exit lessons(const Arguments &arguments);
Exit graph(const Arguments &arguments);
Exit share(const Arguments &arguments);
Exit window(const Arguments &arguments);

struct Session {
  LazyText bytes;
  Recording recording;
};
/// Calls `read` with a session's file, and has what that throws name the file.
void readSessionFile(const std::string &path, const Arguments &arguments,
                     const std::function<void(const jobs::SessionFile &)> &read);
void warnIfCutOff(const std::string &path, const Recording &recording);
/// These say on standard error if the session is cut off.
Session loadSession(const std::string &path, const Arguments &arguments);
Recording load(const std::string &path, const Arguments &arguments);
/// These refuse a session of a log that is only text.
Session loadRunSession(const std::string &path, const Arguments &arguments);
Recording loadRun(const std::string &path, const Arguments &arguments);
/// Refuses an output file that is one of `inputs`.
void checkOutput(const std::string &path, std::initializer_list<std::string> inputs);
/// By its id, by a value that it defines, or as "line:N" of the input.
OpId opNamed(const Trace &trace, const std::string &text);
/// The step asked for, or the last.
StepIndex checkedStep(StepIndex count, std::optional<StepIndex> step);
StepIndex checkedStep(const Trace &trace, std::optional<StepIndex> step);
/// For the input `text`, the request that the arguments make.
jobs::Request requestFor(const Arguments &arguments, std::string text);

/// Without the control characters that a session may hold, which must not reach the terminal.
std::string printable(std::string_view text);
/// A printable line, for people.
void printLine(std::string_view text);
void warn(std::string_view text);

} // namespace irscope::cli
