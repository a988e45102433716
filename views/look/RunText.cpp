#include "views/look/RunText.h"

#include "analysis/provenance/Lineage.h"
#include "client/Files.h"
#include "support/Text.h"

namespace irscope::views {
namespace {

using explain::Sentence;

constexpr size_t kFewElements = 4;
constexpr size_t kTipElements = 16;
constexpr size_t kMostListed = 3;
constexpr uint32_t kMostResults = 6;
constexpr qsizetype kLongestPrinted = 60;

struct FaultWords {
  const char *own;
  const char *other; ///< For the op that `Fault::other` names.
};

FaultWords wordsFor(FaultKind kind) {
  switch (kind) {
  case FaultKind::UseAfterFree:
    return {"use after free", "freed"};
  case FaultKind::DoubleFree:
    return {"double free", "first freed"};
  case FaultKind::OutOfBounds:
    return {"out of bounds", "allocated"};
  case FaultKind::Uninitialized:
    return {"uninitialized value", "allocated"};
  case FaultKind::ReadOnly:
    return {"writes a constant", "defined"};
  case FaultKind::Race:
    return {"race", "also accessed"};
  case FaultKind::StackOverflow:
    return {"stack overflow", "allocated"};
  case FaultKind::Undefined:
    break;
  }
  return {"undefined behaviour", "caused"};
}

std::string listOf(const std::vector<Contents> &all, size_t elements) {
  std::vector<std::string> parts;
  for (size_t index = 0; index < std::min(all.size(), kMostListed); ++index)
    parts.push_back(toText(all[index], elements));
  if (all.size() > kMostListed)
    parts.emplace_back("…");
  return joined(parts, ", ");
}

/// Of the elements that were kept.
bool readAlike(const Contents &one, const Contents &other) {
  const size_t both = std::min(one.first.size(), other.first.size());
  return one.skipped == other.skipped && toText(one, both) == toText(other, both);
}

/// On one line. Of a long text, the last words.
std::string printedBy(const RunResult &run) {
  const QString all = client::qt(run.printed).simplified();
  const QString end = all.right(kLongestPrinted);
  return (end == all ? all : "… " + end.mid(end.indexOf(' ') + 1)).toStdString();
}

/// What stood for `value` in the run of another step. A tensor and its buffer are not comparable,
/// since the buffer may be written again.
const Preview *counterpartIn(const RunResult &run, const Snapshot &ir, ValueId value) {
  const Snapshot there(ir.trace(), run.step);
  const ValueId twin = analysis::follow(there, value);
  return exists(twin) && there.typeId(twin) == ir.typeId(value) ? run.previewOf(twin) : nullptr;
}

/// What a reader must know of the numbers of a run that ended well, on a line of its own.
std::string caveatOf(const RunResult &run) {
  return run.status == RunStatus::Ok && !run.message.empty() ? '\n' + run.message : "";
}

/// One row for each index of the outer dimensions, where the rows are short.
std::string rowsOf(const Contents &contents) {
  const size_t width = contents.shape.size() > 1 && !contents.skipped ? contents.shape.back() : 0;
  const size_t shown = std::min(contents.first.size(), kTipElements);
  if (width < 2 || width > shown / 2)
    return ' ' + toText(contents, kTipElements);
  std::string text;
  for (size_t index = 0; index < shown - shown % width; ++index)
    text += concat(index % width ? ", " : "\n    ", toText(contents.first[index]));
  return text + (shown - shown % width < contents.count ? "\n    …" : "");
}

} // namespace

Sentence summaryOf(const Trace &trace, const RunResult &run) {
  if (run.status == RunStatus::Unknown)
    return Sentence("Could not be run. ") << run.message;
  Sentence text;
  text << explain::literal(concat('@', run.entry, '(', listOf(run.arguments, 2), ')'));
  if (!run.results.empty())
    text << " returned " << explain::literal(listOf(run.results, 2 * kFewElements));
  if (const std::string printed = printedBy(run); !printed.empty())
    text << (run.results.empty() ? " printed " : " and printed ") << explain::literal(printed);
  else if (run.results.empty())
    text << (run.faults.empty() ? " ran to its end" : " faulted");
  text << caveatOf(run);
  const explain::Namer name(trace);
  for (const Fault &fault : std::span(run.faults).first(std::min(run.faults.size(), kMostListed))) {
    text << "\nFault: " << wordsFor(fault.kind).own;
    if (exists(fault.op))
      text << " in " << name(fault.op);
    if (exists(fault.other) && fault.other != fault.op)
      text << ", " << wordsFor(fault.kind).other << " by " << name(fault.other);
  }
  return text;
}

QString faultLabelOf(const RunResult &run, OpId op) {
  for (const Fault &fault : run.faults)
    if (fault.op == op)
      return wordsFor(fault.kind).own;
  for (const Fault &fault : run.faults)
    if (fault.other == op)
      return QString(wordsFor(fault.kind).other) + " here";
  return {};
}

ValueComment commentOn(const Snapshot &ir, OpId op, const RunResult &run, const RunResult *other) {
  const bool isComparable = other && other->entry == run.entry &&
                            std::ranges::equal(run.arguments, other->arguments, readAlike);
  const bool isLiteral = !exists(ir.operand(op, 0)) && ir.trace().op(op).regionCount == 0;
  ValueComment comment;
  std::vector<std::string> parts;
  for (uint32_t index = 0;; ++index) {
    const ValueId value = ir.trace().result(op, index);
    const Preview *preview = exists(value) ? run.previewOf(value) : nullptr;
    if (!preview || (isLiteral && ir.type(value).kind != TypeKind::Buffer))
      break;
    if (index == kMostResults) {
      parts.emplace_back("…");
      break;
    }
    parts.push_back(concat(preview->varies && index == 0 ? "e.g. " : "",
                           toText(preview->contents, kFewElements)));
    const Preview *twin = isComparable ? counterpartIn(*other, ir, value) : nullptr;
    comment.differs |=
        twin && !twin->varies && !preview->varies && !readAlike(twin->contents, preview->contents);
  }
  comment.text = parts.empty() ? "" : "// " + joined(parts, ", ");
  return comment;
}

std::string describeContents(const Evaluation &evaluation, ValueId value, StepIndex from,
                             StepIndex to) {
  const auto lineFor = [&](StepIndex step) -> std::string {
    const RunResult *run = evaluation.runAt(step);
    const Preview *preview = run ? run->previewOf(value) : nullptr;
    if (!preview)
      return {};
    return concat("\nHeld ", step ? concat("after step ", step) : "in the input",
                  preview->varies ? ", one of several times:" : ":", rowsOf(preview->contents),
                  caveatOf(*run));
  };
  if (std::string lines = (from == to ? "" : lineFor(from)) + lineFor(to); !lines.empty())
    return lines;
  std::vector<StepIndex> steps;
  steps.reserve(evaluation.runs.size() + 2);
  for (const RunResult &run : evaluation.runs)
    steps.push_back(run.step);
  if (evaluation.check)
    for (const auto *run : {&evaluation.check->before, &evaluation.check->after})
      if (*run)
        steps.push_back((*run)->step);
  std::ranges::sort(steps, {}, [to](StepIndex step) { return std::abs(int64_t{step} - to); });
  for (const StepIndex step : steps)
    if (std::string line = lineFor(step); !line.empty())
      return line;
  return {};
}

Tone toneOf(const CheckResult &check) {
  if (check.ordinaryVerdict() == CheckVerdict::Differs || check.inputFaults)
    return Tone::Bad;
  return check.verdict == CheckVerdict::Same && !check.provesLittle ? Tone::Good : Tone::Warning;
}

std::string_view signOf(const CheckResult &check) {
  const Tone tone = toneOf(check);
  return tone == Tone::Good ? "✓ " : tone == Tone::Bad ? "✗ " : check.condition.empty() ? "" : "⚠ ";
}

StepIndex stepOfVerdict(const CheckResult &check) {
  return check.guilty.value_or(check.after ? check.after->step
                                           : check.sameThrough.value_or(check.firstStep));
}

} // namespace irscope::views
