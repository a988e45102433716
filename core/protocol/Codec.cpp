// A message is its size in 64 bits, and then its fields in cereal's binary form.

#include "protocol/Codec.h"

#include "session/Chunks.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

#include <cstring>
#include <istream>

namespace cereal {
namespace {
/// Of the message that is being read.
thread_local uint64_t messageSize = 0;
} // namespace

/// cereal would make room for as many items as a damaged message says.
static void serialize(BinaryInputArchive &archive, SizeTag<size_type &> &count) {
  archive(count.size);
  if (count.size > messageSize)
    throw Exception("a list is longer than its message");
}

/// cereal would take any byte for a bool.
static void load(BinaryInputArchive &archive, bool &flag) {
  uint8_t byte = 0;
  archive(byte);
  if (byte > 1)
    throw Exception("a flag is neither on nor off");
  flag = byte;
}
} // namespace cereal

// The binding does not compile unless it names every field, so none can be left out of a message.
#define IRSCOPE_FIELDS(Type, ...)                                                                  \
  template <class Archive> void serialize(Archive &archive, Type &whole) {                         \
    auto &[__VA_ARGS__] = whole;                                                                   \
    archive(__VA_ARGS__);                                                                          \
  }

namespace irscope {

using Output = cereal::BinaryOutputArchive;
using Input = cereal::BinaryInputArchive;

void save(Output &archive, const LazyText &text) { archive(text.get()); }

void load(Input &archive, LazyText &text) {
  std::string bytes;
  archive(bytes);
  text = std::move(bytes);
}

IRSCOPE_FIELDS(ScheduleFile, path, text)
IRSCOPE_FIELDS(RewriteSite, pass, passNumber, kind, name, opName, line, column, opNumber, operand,
               earlier)
IRSCOPE_FIELDS(Override, kind, site)
IRSCOPE_FIELDS(Origin, inputName, input, pipeline, mlirVersion, recorderVersion,
               allowUnregisteredDialects, dialectPlugins, passPlugins, inputKind, compiler,
               verifiesEach, schedules, overrides, optTool)
IRSCOPE_FIELDS(Outcome, status, message, pass, activity, op, stack, cancelled, opName,
               failsToVerify, invalidFrom, denial, hasDiagnostic, cycle)
IRSCOPE_FIELDS(StackFrame, module, offset, functionOffset, function, symbol, file, line)
IRSCOPE_FIELDS(StackQuestion, site, newOp, stopsAt, destination)
IRSCOPE_FIELDS(StepStack, frames, event)
IRSCOPE_FIELDS(CompileTime::Pass, name, seconds)
IRSCOPE_FIELDS(CompileTime::Pattern, pass, name, seconds, attempts, rewrites)
IRSCOPE_FIELDS(CompileTime::Span, name, start, seconds, isPass)
IRSCOPE_FIELDS(CompileTime, seconds, passes, patterns, spans)
IRSCOPE_FIELDS(Question::Site, op, line, column, name)
IRSCOPE_FIELDS(Question, pass, sites)
IRSCOPE_FIELDS(EvaluationRequest, step, referenceStep, bisects, previews, entry, arguments, seed,
               seconds, memoryMegabytes, mostElements, crashedSteps, ordinaryArguments,
               writesReproducer)
IRSCOPE_FIELDS(WhatIf, kind, op)
IRSCOPE_FIELDS(PlayRequest, step, entry, arguments, whatIf)
IRSCOPE_FIELDS(TestCase, input, pipeline, suspects)
IRSCOPE_FIELDS(Symptom, kind, pass, name, message)
IRSCOPE_FIELDS(EntryCall, function, arguments, seed, hasUndefinedOutputs)

IRSCOPE_FIELDS(RunTime::Share, op, seconds)
IRSCOPE_FIELDS(RunTime, entry, seconds, spread, calls, isStockLowered, shares)

namespace input {

IRSCOPE_FIELDS(Setting, pass, key, value)

} // namespace input

namespace protocol {

void save(Output &archive, const Blob &blob) {
  archive(cereal::make_size_tag(cereal::size_type{blob.bytes.size()}),
          cereal::binary_data(blob.bytes.data(), blob.bytes.size()));
}

void load(Input &archive, Blob &blob) {
  auto owner = std::make_shared<std::string>();
  archive(*owner);
  blob.bytes = *owner;
  blob.owner = std::move(owner);
}

void serialize(auto & /*archive*/, ListPasses & /*task*/) {}

IRSCOPE_FIELDS(Limits, inputMegabytes, nesting, steps, memoryMegabytes, seconds)
IRSCOPE_FIELDS(WorkerOptions, dialectPlugins, passPlugins, limits, isTrusted, compiler)
IRSCOPE_FIELDS(Record, origin, audit, unrecordedPipeline, question, stackQuestion)
IRSCOPE_FIELDS(Profile, origin)
IRSCOPE_FIELDS(Symbolize, frames)
IRSCOPE_FIELDS(OverrideUsed, index)
IRSCOPE_FIELDS(Evaluate, kind, sessions, request, needed)
IRSCOPE_FIELDS(Play, session, request, limits)
IRSCOPE_FIELDS(Reduce, origin, cases, symptom, call)
IRSCOPE_FIELDS(Repair, origin, crashedOn, settings)
IRSCOPE_FIELDS(Experiment, origin, subject, settings)
IRSCOPE_FIELDS(Time, session, request, optimization, findsShares)
IRSCOPE_FIELDS(Enabler, setting, firstPass)
IRSCOPE_FIELDS(FindInvalidStep, session)
IRSCOPE_FIELDS(Request, options, task)

IRSCOPE_FIELDS(SessionChunks, chunks)
IRSCOPE_FIELDS(Progress, activity, step, trials)
IRSCOPE_FIELDS(SmallerCase, reduced, ops)
IRSCOPE_FIELDS(RepairedPipeline, pipeline, change, schedule)
IRSCOPE_FIELDS(NoRepair, obstacle)
IRSCOPE_FIELDS(InvalidStep, step)
IRSCOPE_FIELDS(AuditDifference, description)
IRSCOPE_FIELDS(WorkerError::Diagnostic, file, line, column, severity, message)
IRSCOPE_FIELDS(WorkerError, kind, message, diagnostics)
IRSCOPE_FIELDS(Finished, outcome, error, frames)

namespace {

constexpr size_t kSizeBytes = sizeof(uint64_t);
constexpr std::streamsize kLongestCopied = 1 << 16;
/// No chunk of a session is larger.
constexpr uint64_t kLargestReply = uint64_t{1} << 32;

struct ViewBuffer : std::streambuf {
  explicit ViewBuffer(std::span<char> bytes) {
    setg(bytes.data(), bytes.data(), bytes.data() + bytes.size());
  }
};

[[noreturn]] void refuse() {
  throw session::FormatError("a message of the worker's protocol is damaged");
}

template <class Message> Message decode(std::istream &stream, uint64_t size) {
  cereal::messageSize = size;
  Message message;
  try {
    Input archive(stream);
    archive(message);
  } catch (const cereal::Exception &) {
    refuse();
  }
  return message;
}

} // namespace

template <class Message> void Encoded::encode(const Message &message) {
  copied_.front().resize(kSizeBytes);
  std::ostream stream(this);
  Output archive(stream);
  archive(message);
  endPiece();
  std::memcpy(copied_.front().data(), &size_, kSizeBytes);
}

Encoded::Encoded(const Request &request) { encode(request); }
Encoded::Encoded(const Reply &reply) { encode(reply); }

std::streamsize Encoded::xsputn(const char *bytes, std::streamsize size) {
  size_ += size;
  if (size <= kLongestCopied) {
    copied_.back().append(bytes, size);
  } else {
    endPiece();
    pieces_.emplace_back(bytes, size);
  }
  return size;
}

void Encoded::endPiece() {
  pieces_.emplace_back(copied_.back());
  copied_.emplace_back();
}

Request readRequest(std::istream &stream) {
  uint64_t size = 0;
  stream.read(reinterpret_cast<char *>(&size), kSizeBytes);
  return decode<Request>(stream, size);
}

void ReplyReader::read(std::string_view more, const Send &receive) {
  pending_ += more;
  std::span<char> rest = pending_;
  while (rest.size() >= kSizeBytes) {
    uint64_t size = 0;
    std::memcpy(&size, rest.data(), kSizeBytes);
    if (size > kLargestReply)
      refuse();
    if (rest.size() - kSizeBytes < size)
      break;
    ViewBuffer buffer(rest.subspan(kSizeBytes, size));
    std::istream stream(&buffer);
    rest = rest.subspan(kSizeBytes + size);
    receive(decode<Reply>(stream, size));
  }
  pending_.erase(0, pending_.size() - rest.size());
}

} // namespace protocol
} // namespace irscope
