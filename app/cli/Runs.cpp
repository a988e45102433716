#include "cli/Runs.h"

#include "session/Evaluations.h"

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
  case Number::Kind::Open:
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

EvaluationRequest evaluationRequestFor(const Arguments &arguments, double seconds) {
  EvaluationRequest request = arguments.evaluation;
  request.seconds = arguments.evaluationSeconds.value_or(seconds);
  request.dialectPlugins = arguments.request.origin.dialectPlugins;
  request.previews = !arguments.output.empty();
  if (arguments.json)
    request.mostElements = kMostJsonElements;
  if (!arguments.output.empty())
    jobs::checkWritable(arguments.output, session::fileHeader());
  return request;
}

void saveResults(const Arguments &arguments, const Session &session, Evaluation results) {
  if (arguments.output.empty())
    return;
  Evaluation all = session.recording.evaluation;
  all.merge(std::move(results));
  jobs::writeFile(arguments.output, session::withEvaluation(session.bytes, all));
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

jobs::EvaluateControl ProgressLine::control() const {
  return {[this](const EvaluationProgress &progress) { show(progress.activity); }};
}

} // namespace irscope::cli
