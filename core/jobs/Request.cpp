#include "jobs/Request.h"

#include "input/DumpLog.h"
#include "input/Flags.h"
#include "input/OldSyntax.h"
#include "jobs/Files.h"
#include "session/Writer.h"
#include "trace/Text.h"

namespace irscope::jobs {
namespace {

template <class Parts>
std::string pick(const Parts &parts, uint32_t number, std::string_view what) {
  if (number > parts.size())
    throw UserError(
        concat("there is no ", what, ' ', number, ": the file has ", counted(parts.size(), what)));
  return parts[number - 1].inPlace();
}

} // namespace

Request requestLike(const Origin &origin, const Request &own) {
  Request request{origin, own.limits};
  request.origin.dialectPlugins = own.origin.dialectPlugins;
  request.origin.passPlugins = own.origin.passPlugins;
  return request;
}

void takeRunLine(std::string_view text, uint32_t number, Origin &origin) {
  const std::vector<input::Offer> offers = input::offeredPipelines(text);
  if (number > offers.size())
    throw UserError(concat("there is no RUN line ", number, ": the file offers ",
                           counted(offers.size(), "pipeline")));
  origin.pipeline = offers[number - 1].pipeline;
  origin.allowUnregisteredDialects |= offers[number - 1].allowUnregisteredDialects;
}

std::string select(std::string text, const Selection &selection) {
  if (selection.part)
    text = pick(input::partsOf(text), selection.part, "part");
  if (selection.dump)
    text = pick(input::dumpsOf(text), selection.dump, "dump");
  if (selection.upgrade && !input::isBytecode(text))
    text = input::upgrade(text).text;
  return text;
}

std::optional<std::string> sessionOfLog(const Origin &log) {
  const std::vector<input::Dump> dumps = input::dumpsOf(log.input);
  if (dumps.empty())
    return std::nullopt;
  std::string bytes;
  const Origin origin{
      .inputName = log.inputName, .input = log.input, .recorderVersion = IRSCOPE_VERSION};
  session::Writer writer(origin, [&](std::string_view more) { bytes += more; });
  for (const Batch &batch : input::batchesOf(dumps))
    writer.add(batch);
  writer.finish({});
  return bytes;
}

} // namespace irscope::jobs
