#include "cli/Runs.h"

#include "session/EvaluationCodec.h"

#include <cmath>

#include <unistd.h>

namespace irscope::cli {
namespace {

constexpr uint32_t kMostJsonElements = 1U << 22;

Json numberJson(double real) {
  if (std::isfinite(real))
    return real;
  return std::isnan(real) ? "nan" : real > 0 ? "inf" : "-inf";
}

Json numberJson(const Number &number) {
  switch (number.kind) {
  case Number::Kind::Undefined:
    break;
  case Number::Kind::Signed:
    return number.integer;
  case Number::Kind::Unsigned:
    return static_cast<uint64_t>(number.integer);
  case Number::Kind::Single:
  case Number::Kind::Double:
    return numberJson(number.real);
  case Number::Kind::Complex:
    return Json::array({numberJson(number.real), numberJson(number.imaginary)});
  // Most readers of JSON would round it.
  case Number::Kind::WideSigned:
  case Number::Kind::WideUnsigned:
    return toText(number);
  }
  return {};
}

Json elementsOf(const std::vector<Contents> &values) {
  Json all = Json::array();
  for (const Contents &value : values) {
    Json &flat = all.emplace_back(Json::array());
    for (const Number &number : value.first)
      flat.push_back(numberJson(number));
  }
  return all;
}

Json typesOf(const std::vector<Contents> &values) {
  Json all = Json::array();
  for (const Contents &value : values)
    all.push_back({{"type", value.type}, {"shape", value.shape}, {"count", value.count}});
  return all;
}

} // namespace

void EvaluationOptions::declare(CLI::App &command) {
  QueryOptions::declare(command);
  command.add_option("--entry", evaluation.entry, "The function to run")->type_name("F");
  command.add_option("--arg", evaluation.arguments, "Its next argument, as in '7 : i32'")
      ->allow_extra_args(false)
      ->type_name("VALUE");
  command.add_option("--seed", evaluation.seed, "Make other seeded values")->type_name("N");
  addSeconds(command, "--timeout", evaluation.seconds, "Give up after this long; 0 for never");
  addCount(command, "--max-memory-mb", evaluation.memoryMegabytes,
           "Give up when it takes more memory")
      ->capture_default_str();
  addWorkerOptions(command, worker);
}

void EvaluationOptions::addOrdinaryArguments(CLI::App &command) {
  command.add_flag("--ordinary-arguments", evaluation.ordinaryArguments,
                   "Leave out NaN, infinities, extreme values and arguments that share memory");
}

void EvaluationOptions::addOutput(CLI::App &command) {
  command.add_option("-o,--output", savedSession, "Save the session with these results");
}

EvaluationRequest EvaluationOptions::request() const {
  EvaluationRequest request = evaluation;
  request.previews = !savedSession.empty();
  if (json)
    request.mostElements = kMostJsonElements;
  if (!savedSession.empty())
    client::checkWritable(savedSession, session::fileHeader());
  return request;
}

void EvaluationOptions::saveResults(const Session &session, Evaluation results) const {
  if (savedSession.empty())
    return;
  Evaluation all = session.recording.evaluation;
  all.merge(std::move(results));
  saveSession(savedSession, session::withEvaluation(session.bytes, all));
}

Json jsonOf(const std::vector<Fault> &faults) {
  Json all = Json::array();
  for (const Fault &fault : faults)
    all.push_back({{"kind", nameOf(fault.kind)},
                   {"op", exists(fault.op) ? Json(fault.op) : Json()},
                   {"other_op", exists(fault.other) ? Json(fault.other) : Json()},
                   {"explanation", fault.explanation}});
  return all;
}

Json conditionOf(const CheckResult &check) {
  return check.condition.empty() ? Json() : Json(check.condition);
}

Json jsonOf(const RunResult &run) {
  return {{"status", nameOf(run.status)},
          {"message", run.message},
          {"step", run.step},
          {"entry", run.entry},
          {"arguments", elementsOf(run.arguments)},
          {"argument_types", typesOf(run.arguments)},
          {"results", elementsOf(run.results)},
          {"result_types", typesOf(run.results)},
          {"printed", run.printed},
          {"faults", jsonOf(run.faults)},
          {"allocations", run.allocations},
          {"copies", run.copies},
          {"peak_bytes", run.peakBytes}};
}

ProgressLine::ProgressLine() : isOnTerminal_(isatty(STDERR_FILENO)) {}
ProgressLine::~ProgressLine() { show(""); }

void ProgressLine::show(std::string_view text) const {
  if (isOnTerminal_)
    std::cerr << "\r\x1b[K" << printable(text);
}

client::EvaluateControl ProgressLine::control(const client::WorkerOptions &worker) const {
  return {worker, [this](const std::string &activity) { show(activity); }};
}

} // namespace irscope::cli
