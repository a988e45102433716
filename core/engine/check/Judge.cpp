#include "check/Judge.h"

namespace irscope::interpreter {

namespace {

using explain::Hindrance;

/// With few runs, a large move may not have been seen yet.
constexpr size_t kMostRoundedRuns = 16;
constexpr double kAllowedMoves = 3;
constexpr double kAllowedMovesOfFewRuns = 12;
constexpr double kSecondsForRounding = 3;

/// After this long, three samples are enough, or one of each unusual kind.
constexpr double kSecondsForSamples = 0.6;
constexpr size_t kFewestSamples = 3;

/// The first function with no body that the run calls and that the reference does not know.
std::string newCalleeOf(const Execution &later, const Target &reference) {
  mlir::Operation *module = reference.callee.op->getParentOp();
  for (const Event &event : later.outcome.events)
    if (!mlir::SymbolTable::lookupSymbolIn(module, event.callee))
      return event.callee;
  return {};
}

} // namespace

std::optional<std::vector<Argument>> Judge::argumentsFor(const Callee &callee,
                                                         const Sample &sample) const {
  const std::vector<Reading> readings = readingsOf(reference.target.callee.type, callee.type);
  if (readings.empty())
    return std::nullopt;
  std::vector<Argument> arguments = argumentsOf(sample.inputs, callee.op->getContext());
  // A run that aborts has no results.
  const Outcome &returned =
      (sample.run.outcome.isAborted ? reference.samples.front() : sample).run.outcome;
  for (auto [place, result] : llvm::zip(readings.front(), returned.results))
    if (place.kind == ResultPlace::Kind::OutParameter) {
      const auto type = cast<mlir::BaseMemRefType>(callee.type.getInput(place.index));
      const Indices shape = result.shape();
      arguments.emplace_back(
          Unwritten{Shape(type.hasRank() ? shape.take_front(type.getRank()) : shape)});
    }
  return arguments;
}

Judgement Judge::onAll(const ProgramPtr &program, bool takesUnusual, bool shortTimeout) {
  const CpuTimer timer;
  Judgement all{CheckVerdict::Same};
  for (size_t index = 0; index < reference.samples.size(); ++index) {
    const Sample &sample = reference.samples[index];
    if ((sample.unusual != explain::Unusual::No) != takesUnusual)
      continue;
    // A sample that would not end in time is left out, unless it is the only one.
    const double spent = timer.seconds();
    if (all.samplesRun > 0 && !sample.isSupplement &&
        ((all.samplesRun >= kFewestSamples + takesUnusual && spent > kSecondsForSamples) ||
         3 * spent > evaluation_.secondsLeft() * static_cast<double>(all.samplesRun)))
      break;
    const bool isOptional = sample.isSupplement || takesUnusual;
    Judgement one = onOne(program, index, shortTimeout || isOptional);
    if (one.is(CheckVerdict::Differs) || (one.is(CheckVerdict::Unknown) && !isOptional))
      return one;
    if (one.is(CheckVerdict::Unknown))
      continue;
    if (sample.isSupplement) {
      all.isSupplemented = true;
    } else if (all.samplesRun++ == 0) {
      all.sample = index;
      all.execution = std::move(one.execution);
    }
    all.allowsRounding |= one.allowsRounding;
    all.method = std::max(all.method, one.method);
    all.overwritten.merge(one.overwritten);
  }
  return all;
}

Judgement Judge::onOne(const ProgramPtr &program, size_t index, bool shortTimeout) {
  const std::string &name = reference.name();
  if (!program->problem().empty())
    return {.hindrance = {Hindrance::Kind::Unusable, name, program->problem()}};
  mlir::FunctionOpInterface function = program->find(name);
  if (!function)
    return {.hindrance = {Hindrance::Kind::NoFunction, name}};
  Sample &sample = reference.samples[index];
  const double patient = evaluation_.secondsForOneRun() + (sample.digests ? 5 * sample.seconds : 0);
  const double seconds = shortTimeout ? std::min(patient, 1 + 10 * sample.seconds) : patient;
  // Descriptors may fit several former signatures. One that gives the right results is the true
  // one.
  std::optional<Judgement> first;
  const Callee &former = reference.target.callee;
  const bool isKnown = former.convention != Convention::NotLowered ||
                       former.op->getName().getDialectNamespace() != "llvm";
  for (const Callee &callee : calleesFor(function, isKnown ? former.type : nullptr)) {
    if (readingsOf(former.type, callee.type).empty())
      continue;
    const Target target{program, name, callee, reference.target.input};
    Judgement judgement = sample.digests ? judgeHashed(target, index, seconds)
                                         : judgeComputed(target, sample, seconds);
    judgement.sample = index;
    if (judgement.is(CheckVerdict::Same))
      return judgement;
    if (!first)
      first = std::move(judgement);
  }
  return first ? std::move(*first)
               : Judgement{.hindrance = {Hindrance::Kind::Signature, name,
                                         llvm::to_string(function.getFunctionType())}};
}

Judgement Judge::judgeComputed(const Target &target, Sample &sample, double seconds) {
  const std::vector<Argument> arguments = *argumentsFor(target.callee, sample);
  Judgement judgement =
      compareWith(evaluation_.run(target, arguments, evaluation_.options(seconds),
                                  sample.run.method == Method::Interpreted ? sample.seconds : 0),
                  sample);
  if (!judgement.is(CheckVerdict::Differs) || judgement.method != Method::StockLowered)
    return judgement;
  // The stock lowering may be what is wrong.
  for (Execution *run : {&sample.run, &*judgement.execution}) {
    if (run->method != Method::StockLowered)
      continue;
    Execution interpreted = again(run->target, sample, evaluation_.options(seconds));
    if (interpreted.outcome.ending == Ending::Limit ||
        (run == &sample.run && !isWellDefined(interpreted.outcome)))
      return {.hindrance = {Hindrance::Kind::Unconfirmed, target.name}, .ranOutOfTime = true};
    *run = std::move(interpreted);
  }
  return compareWith(std::move(*judgement.execution), sample);
}

Judgement Judge::judgeHashed(const Target &target, size_t index, double seconds) {
  Sample &sample = reference.samples[index];
  while (sample.digests) {
    Options options = evaluation_.options(seconds);
    DigestMatcher matcher(*sample.digests, options);
    Execution execution =
        evaluation_.interpret(target, *argumentsFor(target.callee, sample), options);
    const bool isUnmatched = matcher.findUnmatched(execution.outcome);
    if (!isUnmatched && (matcher.difference() || !matcher.lacksOperands())) {
      Judgement judgement = compareWith(std::move(execution), sample);
      if (!judgement.is(CheckVerdict::Unknown) && matcher.difference()) {
        judgement.verdict = CheckVerdict::Differs;
        judgement.difference = matcher.difference();
      }
      return judgement;
    }
    // With no better policy, everything is computed.
    const std::optional<HashPolicy> policy = matcher.betterPolicy();
    if (!policy && sample.isSupplement)
      return {.hindrance = {Hindrance::Kind::Hashed, target.name}};
    Sample remade = reference.sampleOn(sample.inputs, policy, seconds);
    if (!isWellDefined(remade.run.outcome))
      return {.hindrance = {Hindrance::Kind::Hashed, target.name}, .ranOutOfTime = true};
    remade.isSupplement = sample.isSupplement;
    replaced_.try_emplace(index, std::exchange(sample, std::move(remade)));
  }
  return judgeComputed(target, sample, seconds);
}

Judgement Judge::compareWith(Execution execution, Sample &sample) {
  const Outcome &before = sample.run.outcome;
  const Outcome &after = execution.outcome;
  const std::string &name = reference.name();
  if (after.ending == Ending::CannotRun || after.ending == Ending::Limit)
    return {.hindrance = {Hindrance::Kind::Stopped, name, after.message},
            .ranOutOfTime = after.ending == Ending::Limit};
  if (const std::string callee = newCalleeOf(execution, reference.target); !callee.empty())
    return {.hindrance = {Hindrance::Kind::Library, name, callee}};
  Judgement judgement{.method = std::max(execution.method, sample.run.method)};
  const std::vector<Reading> readings =
      readingsOf(reference.target.callee.type, execution.target.callee.type);
  if (before.isAborted && after.ending == Ending::Returned) {
    judgement.difference = Difference{{nameOf(explain::Output{explain::Output::Kind::Ending}),
                                       explain::endingText(true), explain::endingText(false)}};
  } else if (after.ending == Ending::Returned) {
    judgement.difference = compare({sample.run, execution, reference.uses}, readings);
    if (judgement.difference && judgement.difference->mayBeRounding()) {
      judgement.difference = beyondRounding(execution, sample, readings);
      judgement.allowsRounding = !judgement.difference;
    }
    for (const unsigned argument : overwrittenArguments(execution, reference.uses))
      judgement.overwritten.insert(argument);
  }
  const bool endsAlike =
      before.isAborted ? after.isAborted
                       : isWellDefined(after) && (before.copiesOverlap || !after.copiesOverlap);
  judgement.verdict =
      endsAlike && !judgement.difference ? CheckVerdict::Same : CheckVerdict::Differs;
  if (judgement.difference && isWellDefined(after) && before.readsAddress)
    return {.hindrance = {Hindrance::Kind::ReadsAddress, name}};
  if (judgement.is(CheckVerdict::Differs) && before.writesToClone &&
      reference.target.program->step() == 0)
    return {.hindrance = {Hindrance::Kind::WritesToClone, name, describe(before.writesToClone)}};
  // A private function may also lose a result because no caller uses it.
  if (judgement.difference &&
      cast<mlir::FunctionOpInterface>(reference.target.callee.op).isPrivate() &&
      std::ranges::count(readings.front(), ResultPlace::Kind::Dropped, &ResultPlace::kind))
    return {.hindrance = {Hindrance::Kind::LostResult, name}};
  judgement.execution = std::move(execution);
  return judgement;
}

std::optional<Difference> Judge::beyondRounding(const Execution &later, Sample &sample,
                                                const std::vector<Reading> &readings) {
  const Program::Rounding &own = reference.target.program->roundingOf(reference.target.callee.op);
  RandomRounding rounding;
  std::ranges::set_difference(
      own.mathFunctions, later.target.program->roundingOf(later.target.callee.op).mathFunctions,
      std::inserter(rounding.approximated, rounding.approximated.end()));
  if (std::exchange(sample.approximated, rounding.approximated) != rounding.approximated)
    sample.roundedAnew.clear();
  const bool reorders = own.allowsReordering;
  const CpuTimer timer;
  const auto roundAnew = [&](const Execution &run, std::vector<Outcome> &runs, size_t count) {
    // One that had no choice, or did not end, would only be repeated.
    while (run.method == Method::Interpreted && runs.size() < count &&
           (runs.empty() || (runs.back().wasRounded && runs.back().ending != Ending::Limit))) {
      Options options = evaluation_.options(evaluation_.secondsForOneRun());
      options.rounding = {runs.size(),
                          &run == &later ? std::set<std::string>() : rounding.approximated};
      runs.push_back(again(run.target, sample, options).outcome);
      runs.back().arguments.clear();
      if (timer.seconds() > kSecondsForRounding)
        break;
    }
  };
  std::vector<Outcome> ofLater;
  for (size_t count = 2;; count *= 2) {
    roundAnew(sample.run, sample.roundedAnew, count);
    if (reorders || !rounding.approximated.empty())
      roundAnew(later, ofLater, count);
    const bool isLate = timer.seconds() > kSecondsForRounding && sample.roundedAnew.size() >= 3 &&
                        count < kMostRoundedRuns;
    const bool overflows = llvm::any_of(llvm::concat<Outcome>(sample.roundedAnew, ofLater),
                                        std::mem_fn(&Outcome::overflowed));
    const bool isLast = isLate || count >= kMostRoundedRuns;
    const Allowance allowance{sample.roundedAnew, ofLater,
                              isLast && sample.roundedAnew.size() < kMostRoundedRuns / 2
                                  ? kAllowedMovesOfFewRuns
                                  : kAllowedMoves,
                              reorders, overflows};
    std::optional<Difference> found =
        compare({sample.run, later, reference.uses, allowance}, readings);
    if (!found || !found->mayBeRounding() || isLast)
      return found;
  }
}

Execution Judge::again(const Target &target, const Sample &sample, Options options) {
  std::optional<DigestMatcher> matcher;
  if (sample.digests)
    matcher.emplace(*sample.digests, options);
  return evaluation_.interpret(target, *argumentsFor(target.callee, sample), options);
}

Execution Judge::preview(const Target &target, size_t sample, const std::optional<Focus> &focus) {
  Options options = evaluation_.options(
      std::min(evaluation_.secondsLeft() / 2, 2 + 20 * reference.samples[sample].seconds));
  options.previewElements = kPreviewElements;
  options.focus = focus;
  return again(target, reference.samples[sample], options);
}

void Judge::restoreSamples() {
  for (auto &[index, sample] : replaced_)
    reference.samples[index] = std::move(sample);
  replaced_.clear();
}

} // namespace irscope::interpreter
