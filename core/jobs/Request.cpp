#include "jobs/Request.h"

#include "input/LogState.h"
#include "input/OldSyntax.h"
#include "input/RunLines.h"
#include "input/SourceText.h"
#include "jobs/Files.h"
#include "trace/Text.h"

namespace irscope::jobs {
namespace {

template <class Parts>
const auto &pick(const Parts &parts, uint32_t number, std::string_view what) {
  if (number > parts.size())
    throw UserError(
        concat("there is no ", what, ' ', number, ": the file has ", counted(parts.size(), what)));
  return parts[number - 1];
}

} // namespace

Request requestLike(const Origin &origin, const Request &own) {
  Request request{origin, own.limits};
  request.origin.dialectPlugins = own.origin.dialectPlugins;
  request.origin.passPlugins = own.origin.passPlugins;
  return request;
}

input::Offer runLineOf(std::string_view text, const std::string &path, uint32_t number) {
  const std::vector<input::Offer> offers = input::offeredPipelines(text, path);
  if (number > offers.size())
    throw UserError(concat("there is no RUN line ", number, ": the file offers ",
                           counted(offers.size(), "pipeline")));
  return offers[number - 1];
}

void takeOffer(const input::Offer &offer, Request &request) {
  if (!offer.unsupported.empty())
    refuseFlag(concat(offer.unsupported, " in ", offer.source));
  request.origin.pipeline = offer.pipeline;
  request.origin.allowUnregisteredDialects |= offer.allowUnregisteredDialects;
  request.verifiesEach &= offer.verifiesEach;
}

void refuseFlag(std::string_view flag) {
  throw UserError(concat(flag, " changes the result, and only irscope-opt can honour it. That "
                               "takes all of mlir-opt's flags, and saves a session"));
}

std::string select(std::string text, const Selection &selection) {
  if (selection.part)
    text = pick(input::partsOf(text), selection.part, "part").inPlace();
  if (selection.dump) {
    const std::vector<input::Dump> dumps = input::dumpsOf(text);
    const input::Dump &first = pick(dumps, selection.dump, "dump");
    text = selection.toDump ? input::textAfter(dumps, selection.dump) : first.inPlace();
  }
  if (selection.upgrade && !input::isBytecode(text))
    text = input::upgrade(text).text;
  return text;
}

void takeInput(std::string text, const Selection &selection, bool hasChosenPasses, Origin &origin) {
  if (selection.toDump) {
    const std::vector<input::Dump> dumps = input::dumpsOf(text);
    pick(dumps, selection.toDump, "dump");
    origin.pipeline = selection.dump && selection.dump < selection.toDump
                          ? input::pipelineBetween(dumps, selection.dump, selection.toDump)
                          : "";
    if (origin.pipeline.empty())
      throw UserError(concat("the log shows no pass from dump ", selection.dump, " to dump ",
                             selection.toDump));
  }
  origin.input = select(std::move(text), selection);
  origin.inputKind = InputKind::Mlir;
  const std::vector<input::Dump> dumps = input::dumpsOf(origin.input);
  if (dumps.size() == 1 && hasChosenPasses) {
    // Its header is a comment, unless other output stands around it.
    if (!input::isOnlyIr(origin.input, dumps.front()))
      origin.input = dumps.front().inPlace();
  } else if (!dumps.empty()) {
    origin.inputKind = InputKind::Log;
    origin.pipeline.clear();
  }
}

} // namespace irscope::jobs
