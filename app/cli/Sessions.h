#pragma once

#include "cli/Command.h"

namespace irscope::cli {

/// For a command that reads a session.
struct SessionOptions : Options {
  void declare(CLI::App &command) override;

  std::string file;
  client::WorkerOptions worker;
};

/// For one that answers in text or in JSON.
struct QueryOptions : SessionOptions {
  void declare(CLI::App &command) override;

  bool json = false;
};

void addStep(CLI::App &command, std::optional<StepIndex> &step);

struct StepQueryOptions : QueryOptions {
  void declare(CLI::App &command) override {
    QueryOptions::declare(command);
    addStep(command, step);
  }

  std::optional<StepIndex> step;
};

struct OpQueryOptions : QueryOptions {
  void declare(CLI::App &command) override;

  std::string op;
};

struct Session {
  LazyText bytes;
  Recording recording;
};

/// Calls `read` with a session's file, and has what that throws name the file.
void readSessionFile(const std::string &path, const SessionOptions &options,
                     const std::function<void(const client::SessionFile &)> &read);
void warnIfCutOff(const std::string &path, const Recording &recording);
/// These say on standard error if the session is cut off.
Session loadSession(const std::string &path, const SessionOptions &options);
Recording load(const std::string &path, const SessionOptions &options);

/// Keeps the notes of a session that it replaces, and says so.
void saveSession(const std::string &path, const std::string &bytes,
                 const std::function<bool(const Note &)> &isSuperseded = {});

/// By its id, by a value that it defines, or as "line:N" of the input.
OpId opNamed(const Trace &trace, const std::string &text);
/// The step asked for, or the last.
StepIndex checkedStep(StepIndex count, std::optional<StepIndex> step);
StepIndex checkedStep(const Trace &trace, std::optional<StepIndex> step);

} // namespace irscope::cli
