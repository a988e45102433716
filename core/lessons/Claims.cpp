#include "lessons/Claims.h"

#include "analysis/bufferization/Aliases.h"
#include "analysis/memory/Totals.h"
#include "explain/findings/Findings.h"
#include "explain/passes/Failure.h"
#include "support/Strings.h"
#include "support/Text.h"
#include "trace/Printer.h"

#include <charconv>

namespace irscope::lessons {
namespace {

using Words = std::vector<std::string>;

/// Whether a claim holds, and what was found in either case.
struct Found {
  bool holds = false;
  std::string fact;
};

Found hasAll(const std::string &text, const Words &words, std::string_view subject) {
  for (const std::string &word : words)
    if (!contains(text, word))
      return {false, concat(subject, " does not have '", word, '\'')};
  return {true, concat(subject, " has '", joined(words, "' and '"), '\'')};
}

Found says(const Evidence &evidence, const Words &words) {
  const Trace &trace = evidence.recording.trace;
  const explain::Headline headline = explain::headlineOf(trace, evidence.step);
  std::string text = concat(headline.title.text(), '\n', headline.detail.text());
  if (evidence.step == trace.stepCount())
    text += explain::failureOf(evidence.recording).detail.text();
  return {hasAll(text, words, "").holds, "the step says: " + text};
}

Found shareBuffer(const Snapshot &ir, const Words &names) {
  const std::vector<analysis::AliasSet> sets =
      analysis::Aliases(ir).around({valueNamed(ir, names.front())});
  const bool holds = !sets.empty() && std::ranges::all_of(names, [&](const std::string &name) {
    return std::ranges::binary_search(sets.front().values, valueNamed(ir, name));
  });
  return {holds, concat(joined(names, ", "), holds ? " are" : " are not", " in one alias set")};
}

Found counts(const Snapshot &ir, std::string_view kind, const std::string &word) {
  uint32_t wanted = 0;
  const char *const end = word.data() + word.size();
  if (const auto read = std::from_chars(word.data(), end, wanted);
      read.ptr != end || read.ec != std::errc())
    throw LessonError(concat("the claim '", kind, "' takes a count, not '", word, '\''));
  const analysis::Totals totals = analysis::totalsOf(ir);
  const bool isCopies = kind.ends_with("copies");
  const bool isMost = kind.starts_with("most_");
  const uint32_t count = isCopies ? totals.copies : totals.allocations;
  const bool holds = isMost ? count <= wanted : count == wanted;
  return {holds, concat("the compiled code has ",
                        isCopies ? counted(count, "copy", "copies") : counted(count, "allocation"),
                        holds ? ""
                              : concat(" and should have ", isMost && wanted ? "at most " : "",
                                       wanted ? word : "none"))};
}

Found hasFinding(const Recording &recording, const std::string &kind) {
  for (const explain::Finding &finding : explain::findingsOf(recording))
    if (finding.kind == kind) {
      std::string text = finding.explanation.text();
      if (text.ends_with('.'))
        text.pop_back();
      return {true, "something is wrong with the compiled code: " + text};
    }
  return {false, concat("there is no finding '", kind, '\'')};
}

std::string wholeText(const Contents &contents) { return toText(contents, contents.first.size()); }

Found ofRun(const Playback &run, const Trace &trace, std::string_view kind, const Words &words) {
  if (kind == "fault") {
    const bool holds = std::ranges::any_of(
        run.faults, [&](const Fault &fault) { return nameOf(fault.kind) == words.front(); });
    return {holds, concat("the run has ", holds ? "a" : "no", " fault '", words.front(), '\'')};
  }
  if (!run.returned)
    return {false, "the run does not return: " + run.message};
  if (kind == "returns") {
    Words results;
    std::ranges::transform(run.results, std::back_inserter(results), wholeText);
    return {results == words, "the run returns " + joined(results, ", ")};
  }
  for (size_t index = 0; index < std::min(run.arguments.size(), run.finalArguments.size()); ++index)
    if (trace.valueName(run.arguments[index].value) == words.front()) {
      const std::string left = wholeText(run.finalArguments[index]);
      return {left == words.back(), concat("the run leaves ", words.front(), " as ", left)};
    }
  throw LessonError(concat("the claim 'leaves' names ", words.front(), ", which is no argument"));
}

Found look(std::string_view kind, const Words &words, const Evidence &evidence) {
  const Recording &recording = evidence.recording;
  const Snapshot ir(recording.trace, evidence.step);
  if (kind == "says")
    return says(evidence, words);
  if (kind == "ir")
    return hasAll(printIr(ir), words, "the compiled code");
  if (kind == "alias")
    return shareBuffer(ir, words);
  if (kind == "copies" || kind == "allocations" || kind == "most_copies" ||
      kind == "most_allocations")
    return counts(ir, kind, words.front());
  if (kind == "status") {
    const std::string_view status = recording.outcome ? nameOf(recording.outcome->status) : "none";
    return {status == words.front(), concat("the run's status is '", status, '\'')};
  }
  if (kind == "finding")
    return hasFinding(recording, words.front());
  if (kind != "returns" && kind != "leaves" && kind != "fault")
    throw LessonError(concat("there is no claim '", kind, '\''));
  if (!evidence.run)
    throw LessonError(concat("the claim '", kind, "' needs a stop with a picture"));
  return ofRun(*evidence.run, recording.trace, kind, words);
}

} // namespace

std::optional<std::string> objectionTo(const LessonClaim &claim, const Evidence &evidence) {
  if (claim.words.empty())
    throw LessonError(concat("the claim '", claim.kind, "' says nothing"));
  const bool isNegated = claim.kind.starts_with("no_");
  Found found = look(std::string_view(claim.kind).substr(isNegated ? 3 : 0), claim.words, evidence);
  return found.holds == isNegated ? std::optional(std::move(found.fact)) : std::nullopt;
}

std::optional<std::string> objectionTo(const std::vector<LessonClaim> &claims,
                                       const Evidence &evidence) {
  for (const LessonClaim &claim : claims)
    if (std::optional<std::string> objection = objectionTo(claim, evidence))
      return objection;
  return std::nullopt;
}

ValueId valueNamed(const Snapshot &ir, std::string_view name) {
  ValueId found{};
  for (uint32_t id = ir.trace().valueCount(); id > 0; --id)
    if (const ValueId value{id}; ir.contains(value) && ir.trace().valueName(value) == name) {
      found = value;
      if (ir.function(ir.definer(value)) == ir.trace().step(ir.step()).function)
        break;
    }
  return found;
}

} // namespace irscope::lessons
