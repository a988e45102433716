#include "session/Trials.h"

#include "session/Chunks.h"

#include <nlohmann/json.hpp>

namespace irscope {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Origin, allowUnregisteredDialects, dialectPlugins, passPlugins)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestCase, input, pipeline, suspects)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Symptom, kind, pass, name, message)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Entrance, function, arguments, seed, hasOpenOutputs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrialOrder, task, origin, cases, symptom, entrance, session,
                                   memoryMegabytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Repair, pipeline, change)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrialReport, activity, trials, reduced, ops, repairs, obstacle,
                                   invalidFrom)

namespace session {
namespace {

// CBOR, since the texts need not be UTF-8.
std::string chunkOf(ChunkType type, const nlohmann::json &json) {
  std::string payload;
  nlohmann::json::to_cbor(json, payload);
  return frameChunk(type, payload);
}

template <class Message> Message decode(std::string_view payload) {
  try {
    return nlohmann::json::from_cbor(payload).get<Message>();
  } catch (const nlohmann::json::exception &) {
    throw FormatError("a message to or from irscope-reduce cannot be read");
  }
}

} // namespace

std::string encode(const TrialOrder &order) { return chunkOf(ChunkType::TrialOrder, order); }
std::string encode(const TrialReport &report) { return chunkOf(ChunkType::TrialReport, report); }

TrialOrder decodeTrialOrder(std::string_view payload) { return decode<TrialOrder>(payload); }
TrialReport decodeTrialReport(std::string_view payload) { return decode<TrialReport>(payload); }

} // namespace session
} // namespace irscope
