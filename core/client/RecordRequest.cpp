#include "client/RecordRequest.h"

#include "client/Files.h"
#include "input/OldSyntax.h"
#include "input/RunLines.h"
#include "input/ScheduleFiles.h"
#include "input/SourceText.h"
#include "logs/LogState.h"
#include "support/Text.h"

namespace irscope::client {
namespace {

template <class Parts>
const auto &pick(const Parts &parts, uint32_t number, std::string_view what) {
  if (number > parts.size())
    throw UserError(
        concat("there is no ", what, ' ', number, ": the file has ", counted(parts.size(), what)));
  return parts[number - 1];
}

} // namespace

bool RecordRequest::isUsersOwn() const {
  return !isPipelineFromFile && !input::runsSchedule(origin.pipeline);
}

RecordRequest requestLike(const Origin &origin) { return {{origin}, true}; }

input::Offer runLineOf(std::string_view text, const std::string &path, uint32_t number) {
  const std::vector<input::Offer> offers = input::offeredPipelines(text, path);
  if (number > offers.size())
    throw UserError(concat("there is no RUN line ", number, ": the file offers ",
                           counted(offers.size(), "pipeline")));
  return offers[number - 1];
}

void takeOffer(const input::Offer &offer, RecordRequest &request) {
  if (!offer.unsupported.empty())
    refuseFlag(concat(offer.unsupported, " in ", offer.source));
  request.origin.pipeline = offer.pipeline;
  request.origin.allowUnregisteredDialects |= offer.allowUnregisteredDialects;
  request.origin.verifiesEach &= offer.verifiesEach;
  request.isPipelineFromFile = true;
}

void refuseFlag(std::string_view flag) {
  throw UserError(concat(flag, " changes the result, and only irscope-opt can honour it. That "
                               "takes all of mlir-opt's flags, and saves a session"));
}

std::string select(std::string text, const Selection &selection) {
  if (selection.part)
    text = pick(input::partsOf(text), selection.part, "part").inPlace();
  if (selection.dump) {
    const std::vector<logs::Dump> dumps = logs::dumpsOf(text);
    const logs::Dump &first = pick(dumps, selection.dump, "dump");
    text = selection.toDump ? logs::textAfter(dumps, selection.dump) : first.inPlace();
  }
  if (selection.upgrade && !input::isBytecode(text))
    text = input::upgrade(text).text;
  return text;
}

void takeInput(std::string text, const Selection &selection, bool hasChosenPasses,
               RecordRequest &request) {
  Origin &origin = request.origin;
  request.mayOnlyScan = !hasChosenPasses && !selection.toDump;
  if (selection.toDump) {
    request.isPipelineFromFile = true;
    const std::vector<logs::Dump> dumps = logs::dumpsOf(text);
    pick(dumps, selection.toDump, "dump");
    origin.pipeline = selection.dump && selection.dump < selection.toDump
                          ? logs::pipelineBetween(dumps, selection.dump, selection.toDump)
                          : "";
    if (origin.pipeline.empty())
      throw UserError(concat("the log shows no pass from dump ", selection.dump, " to dump ",
                             selection.toDump));
  }
  origin.input = select(std::move(text), selection);
  origin.inputKind = InputKind::Mlir;
  const std::vector<logs::Dump> dumps = logs::dumpsOf(origin.input);
  if (dumps.size() == 1 && hasChosenPasses) {
    // Its header is a comment, unless other output stands around it.
    if (!logs::isOnlyIr(origin.input, dumps.front()))
      origin.input = dumps.front().inPlace();
  } else if (!dumps.empty()) {
    origin.inputKind = InputKind::Log;
    origin.pipeline.clear();
    origin.input = logs::withoutOtherOutput(origin.input);
  }
}

} // namespace irscope::client
