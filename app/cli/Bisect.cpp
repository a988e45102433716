#include "capture/Environment.h"

#include "cli/Capturing.h"
#include "cli/Runs.h"
#include "client/Folders.h"
#include "client/Process.h"
#include "explain/stepping/Headline.h"
#include "session/Place.h"
#include "session/RewriteLimit.h"
#include "support/Text.h"
#include "trace/Changes.h"
#include <QFile>
#include <QProcess>
#include <unistd.h>

namespace irscope::cli {

namespace {

struct BisectOptions : CapturingOptions {
  void declare(CLI::App &command) override {
    CapturingOptions::declare(command);
    command
        .add_option("--test", test, "A shell command that fails if the compiler's output is wrong")
        ->required()
        ->type_name("COMMAND");
    addSeconds(command, "--timeout", seconds, "A compiler or a test that takes longer has failed");
    command.add_flag("--json", json, "Print JSON");
  }

  std::string test;
  double seconds = 600;
  bool json = false;
};

/// Runs a compiler with only its first optional rewrites, and the user's test on what it makes.
class Bisection {
public:
  enum class Result : uint8_t { Passes, Fails, DoesNotCompile };

  explicit Bisection(const BisectOptions &options)
      : options_(options), capturing_(options.loadsLate),
        file_(capturing_.fileNamed(capture::kLimitFile)) {
    uchar *memory = file_.open(QIODevice::ReadWrite) && file_.resize(sizeof(RewriteLimit))
                        ? file_.map(0, sizeof(RewriteLimit))
                        : nullptr;
    if (!memory)
      throw UserError("cannot share the count of rewrites: " + file_.errorString().toStdString());
    limit = new (memory) RewriteLimit;
  }

  /// Returns whether it compiled.
  bool compile(uint64_t most, const client::Path &sessions) {
    limit->most = most;
    limit->made = 0;
    ++runs;
    line_.show(concat("Run ", runs, ": ",
                      most == UINT64_MAX ? "all rewrites"
                                         : concat("the first ", counted(most, "rewrite"))));
    capturing_.saveInto(sessions);
    QStringList words;
    for (const std::string &word : options_.commandLine | std::views::drop(1))
      words << client::qt(word);
    const bool compiled = succeeds({.program = client::qt(options_.commandLine[0]),
                                    .arguments = words,
                                    .isWorker = true,
                                    .preload = client::qt(capturing_.libraries())});
    if (compiled && client::sessionsIn(sessions).empty())
      throw UserError(capturing_.whyNothing(options_.commandLine[0]));
    return compiled;
  }

  Result attempt(uint64_t most) {
    const QTemporaryDir sessions;
    return !compile(most, client::pathOf(sessions.path())) ? Result::DoesNotCompile
           : succeeds({.program = "/bin/sh", .arguments = {"-c", client::qt(options_.test)}})
               ? Result::Passes
               : Result::Fails;
  }

  /// The most rewrites that are known to pass, and the fewest that are known to fail. No count
  /// between the two compiles, as far as was tried.
  std::pair<uint64_t, uint64_t> narrow(uint64_t good, uint64_t bad) {
    std::set<uint64_t> tried;
    for (uint64_t parts = 2; parts <= kMostParts && bad - good > 1;) {
      // The middle first, then the quarters, and so on.
      bool hasNarrowed = false;
      for (uint64_t part = 1; part < parts && !hasNarrowed; part += 2)
        if (const uint64_t count = good + (bad - good) * part / parts;
            count > good && tried.insert(count).second)
          if (const Result result = attempt(count); result != Result::DoesNotCompile) {
            (result == Result::Passes ? good : bad) = count;
            hasNarrowed = true;
          }
      parts = hasNarrowed ? 2 : 2 * parts;
    }
    return {good, bad};
  }

  RewriteLimit *limit = nullptr;
  size_t runs = 0;
  /// What the last command printed on standard error.
  std::string errors;

private:
  static constexpr uint64_t kMostParts = 32;

  bool succeeds(client::Process process) {
    constexpr size_t kLongestErrors = 2000;
    errors.clear();
    process.onError = [this](std::string_view more) {
      errors += more.substr(0, kLongestErrors - errors.size());
    };
    process.timeout = std::chrono::milliseconds(std::llround(1000 * options_.seconds));
    const client::ProcessEnd end = client::runProcess(process);
    if (end.cause == client::ProcessEnd::NotStarted)
      throw UserError(
          concat("cannot run ", process.program.toStdString(), ": ", end.startError.toStdString()));
    return end.cause == client::ProcessEnd::Exited && end.code == 0;
  }

  const BisectOptions &options_;
  Capturing capturing_;
  QFile file_;
  ProgressLine line_;
};

struct Culprit {
  std::string session;
  StepIndex step = 0;
  size_t runs = 0;
  /// How many rewrites just before it may be the one, since no run that ends with them compiles.
  uint64_t inDoubt = 0;
};

/// Null if the test fails with no optional rewrite at all.
std::optional<Culprit> findCulprit(const BisectOptions &options) {
  using enum Bisection::Result;
  Bisection bisection(options);
  Bisection::Result withNone = bisection.attempt(0);
  // A compiler may do its lowering with the greedy driver, too.
  if (withNone == DoesNotCompile) {
    bisection.limit->sparesLowerings = true;
    withNone = bisection.attempt(0);
  }
  const Bisection::Result withAll = bisection.attempt(UINT64_MAX);
  if (withAll != Fails)
    throw UserError(withAll == Passes
                        ? "the test passes with all rewrites, so there is none to find"
                        : "the compiler fails as it is:\n" + bisection.errors);
  const uint64_t all = bisection.limit->made;
  const auto [good, bad] =
      withNone == Fails ? std::pair<uint64_t, uint64_t>() : bisection.narrow(0, all);
  // This run leaves the sessions, and the compiler's own output.
  bisection.limit->wanted = bad;
  bisection.compile(UINT64_MAX, options.output);
  if (bad == 0)
    return std::nullopt;
  if (bisection.limit->made != all || bisection.limit->step == 0)
    throw UserError("the compiler makes other rewrites from one run to the next, so their order "
                    "cannot be searched. Run one job at a time");
  return Culprit{options.output / client::Path(bisection.limit->session.data()).filename(),
                 bisection.limit->step, bisection.runs, bad - good - 1};
}

Exit bisect(const BisectOptions &options) {
  const std::optional<Culprit> culprit = findCulprit(options);
  if (!culprit) {
    warn("the test fails with no optional rewrite too, so the fault is in a conversion or "
         "elsewhere");
    return Exit::Undecided;
  }
  const Session session = loadSession(culprit->session, {});
  const Trace &trace = session.recording.trace;
  const StepIndex step = std::min(culprit->step, trace.stepCount());
  client::writeFile(culprit->session, session::withPlace(session.bytes.get(), {step}));
  if (culprit->inDoubt > 0)
    warn(concat("it may also be one of the ", counted(culprit->inDoubt, "rewrite"),
                " before it: the runs that ended there did not compile"));
  if (options.json) {
    printJson({{"session", culprit->session},
               {"step", step},
               {"pass", passName(trace, step)},
               {"name", trace.text(trace.step(step).name)},
               {"runs", culprit->runs}});
    return Exit::Success;
  }
  printLine(concat("The test first fails with step ", step, " of ", culprit->session, ", in ",
                   passName(trace, step), ": ", explain::titleOf(trace, step).text(),
                   ". That took ", counted(culprit->runs, "run"), '.'));
  if (hasDisplay() && isatty(STDOUT_FILENO))
    QProcess::startDetached(QCoreApplication::applicationFilePath(),
                            {"--", client::qt(culprit->session)});
  return Exit::Success;
}

} // namespace

Command bisectCommand(CLI::App &program) {
  return commandOf(
      *program.add_subcommand("bisect", "Find the rewrite of a compiler that makes your test fail"),
      bisect);
}

} // namespace irscope::cli
