#include "session/EvaluationCodec.h"

#include "session/NumberCodec.h"
#include "session/Wire.h"

namespace irscope::session {
namespace {

using flatbuffers::Offset;

void require(bool holds) {
  if (!holds)
    throw FormatError("the session is damaged: the results of running it are not sound");
}

class Encoder {
public:
  Builder builder;

  template <class Item> auto all(const std::vector<Item> &items) {
    std::vector<decltype(one(items.front()))> offsets;
    offsets.reserve(items.size());
    for (const Item &item : items)
      offsets.push_back(one(item));
    return builder.CreateVector(offsets);
  }
  template <class Item> auto one(const std::optional<Item> &item) {
    return item ? one(*item) : decltype(one(*item))();
  }
  Offset<flatbuffers::String> one(const std::string &text) { return builder.CreateString(text); }

  Offset<wire::Contents> one(const Contents &contents) {
    std::vector<wire::Number> numbers;
    numbers.reserve(contents.first.size());
    for (const Number &number : contents.first)
      numbers.push_back(toWire(number));
    return wire::CreateContents(builder, one(contents.type), builder.CreateVector(contents.shape),
                                contents.count, builder.CreateVectorOfStructs(numbers),
                                contents.skipped);
  }
  Offset<wire::Fault> one(const Fault &fault) {
    return wire::CreateFault(builder, raw(fault.kind), raw(fault.op), raw(fault.other),
                             one(fault.explanation));
  }
  Offset<wire::Preview> one(const Preview &preview) {
    return wire::CreatePreview(builder, raw(preview.value), one(preview.contents), preview.varies);
  }
  Offset<wire::Run> one(const RunResult &run) {
    return wire::CreateRun(builder, run.step, raw(run.status), one(run.message), one(run.entry),
                           all(run.arguments), all(run.results), one(run.printed), all(run.faults),
                           run.allocations, run.copies, run.peakBytes, all(run.previews));
  }
  Offset<wire::Discrepancy> one(const Discrepancy &found) {
    return wire::CreateDiscrepancy(builder, one(found.where), one(found.before), one(found.after));
  }
  Offset<wire::OverwrittenArgument> one(const OverwrittenArgument &write) {
    return wire::CreateOverwrittenArgument(builder, one(write.function), write.argument);
  }

  Offset<wire::Check> one(const CheckResult &check) {
    return wire::CreateCheck(
        builder, raw(check.verdict), one(check.summary), one(check.explanation), one(check.method),
        check.firstStep, check.lastStep, check.sameThrough, check.guilty, one(check.discrepancy),
        one(check.before), one(check.after), all(check.faults), check.inputFaults,
        check.provesLittle, all(check.sideEffects), all(check.overwritten), one(check.obstacle),
        check.sameFrom, one(check.condition), check.argumentsTried, check.leavesOutFunctions,
        one(check.reproducer), check.confirmed, check.cause);
  }
};

/// Entries may point at the same table, so what comes out is counted against what went in.
class Decoder {
public:
  explicit Decoder(std::string_view payload) : bytesLeft_(payload.size()) {}

  template <class Wire> auto all(const flatbuffers::Vector<Offset<Wire>> *items) {
    std::vector<decltype(one(items->Get(0)))> decoded;
    for (uint32_t index = 0; items && index < items->size(); ++index) {
      take(sizeof(flatbuffers::uoffset_t));
      decoded.push_back(one(items->Get(index)));
    }
    return decoded;
  }
  template <class Wire> auto maybe(const Wire *item) {
    return item ? std::optional(one(item)) : std::nullopt;
  }
  std::string one(const flatbuffers::String *text) {
    take(text ? text->size() : 0);
    return textOf(text);
  }

  Contents one(const wire::Contents *contents) {
    require(contents);
    Contents decoded{one(contents->type()), items<int64_t>(contents->shape()), contents->count()};
    for (const wire::Number &number : items<wire::Number>(contents->first()))
      decoded.first.push_back(fromWire(number));
    decoded.skipped = contents->skipped();
    require(decoded.first.size() <= decoded.count);
    return decoded;
  }
  Fault one(const wire::Fault *fault) {
    const FaultKind kind{fault->kind()};
    return {kind <= FaultKind::StackOverflow ? kind : FaultKind::Undefined, OpId{fault->op()},
            OpId{fault->other()}, one(fault->explanation())};
  }
  Preview one(const wire::Preview *preview) {
    return {ValueId{preview->value()}, one(preview->contents()), preview->varies()};
  }
  RunResult one(const wire::Run *run) {
    RunResult decoded{run->step(),           std::min(RunStatus{run->status()}, RunStatus::Unknown),
                      one(run->message()),   one(run->entry()),
                      all(run->arguments()), all(run->results()),
                      one(run->printed()),   all(run->faults()),
                      run->allocations(),    run->copies(),
                      run->peak_bytes(),     all(run->previews())};
    require(std::ranges::is_sorted(decoded.previews, {}, &Preview::value));
    return decoded;
  }
  Discrepancy one(const wire::Discrepancy *found) {
    return {one(found->where()), one(found->before()), one(found->after())};
  }
  OverwrittenArgument one(const wire::OverwrittenArgument *write) {
    return {one(write->function()), write->argument()};
  }

  CheckResult one(const wire::Check *check) {
    return {enumerator(check->verdict(), CheckVerdict::Differs), one(check->summary()),
            one(check->explanation()), one(check->method()), check->first_step(),
            check->last_step(), check->same_through(), check->guilty(), maybe(check->discrepancy()),
            maybe(check->before()), maybe(check->after()), all(check->faults()),
            check->input_faults(), check->proves_little(), all(check->side_effects()),
            all(check->overwritten()), one(check->obstacle()),
            // Older sessions have only the end of the range.
            check->same_through() ? check->same_from().value_or(check->first_step())
                                  : check->same_from(),
            one(check->condition()), check->arguments_tried(), check->leaves_out_functions(),
            one(check->reproducer()), check->confirmed(), check->cause()};
  }

  template <class Item, class Vector> std::vector<Item> items(const Vector *vector) {
    take(vector ? vector->size() * sizeof(Item) : 0);
    return itemsOf<Item>(vector);
  }

private:
  /// One from a newer irscope counts as the first, which claims nothing.
  template <class Enum> static Enum enumerator(uint8_t number, Enum last) {
    return Enum{number} <= last ? Enum{number} : Enum{};
  }
  void take(size_t bytes) {
    require(bytes <= bytesLeft_);
    bytesLeft_ -= bytes;
  }

  size_t bytesLeft_;
};

void checkIds(const std::vector<Fault> &faults, const Trace &trace) {
  for (const Fault &fault : faults)
    require(std::max(raw(fault.op), raw(fault.other)) <= trace.opCount());
}

void checkIds(const RunResult &run, const Trace &trace) {
  require(run.step <= trace.stepCount());
  require(run.previews.empty() || raw(run.previews.back().value) <= trace.valueCount());
  checkIds(run.faults, trace);
}

} // namespace

std::string encode(const Evaluation &evaluation) {
  Encoder out;
  return finish(
      ChunkType::Evaluation, out.builder,
      wire::CreateEvaluation(out.builder, out.one(evaluation.check), out.all(evaluation.runs)));
}

Evaluation decodeEvaluation(std::string_view payload) {
  const auto &root = verified<wire::Evaluation>(payload);
  Decoder in(payload);
  return {in.maybe(root.check()), in.all(root.runs())};
}

Evaluation decodeEvaluation(std::string_view payload, const Trace &trace) {
  Evaluation evaluation = decodeEvaluation(payload);
  for (const RunResult &run : evaluation.runs)
    checkIds(run, trace);
  if (const std::optional<CheckResult> &check = evaluation.check) {
    require(std::max({check->firstStep, check->lastStep, check->sameThrough.value_or(0),
                      check->sameFrom.value_or(0), check->guilty.value_or(0),
                      check->cause.value_or(0)}) <= trace.stepCount());
    checkIds(check->faults, trace);
    for (const std::optional<RunResult> *run : {&check->before, &check->after})
      if (*run)
        checkIds(**run, trace);
  }
  return evaluation;
}

std::string withEvaluation(std::string_view bytes, const Evaluation &evaluation) {
  return withoutChunks(bytes, ChunkType::Evaluation) +
         (evaluation.empty() ? "" : encode(evaluation));
}

} // namespace irscope::session
