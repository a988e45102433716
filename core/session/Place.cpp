#include "session/Place.h"

#include "session/Wire.h"

namespace irscope::session {

std::optional<Place> placeIn(std::string_view bytes) {
  std::optional<Place> place;
  for (const Chunk &chunk : chunksOf(bytes))
    if (chunk.type == ChunkType::Place) {
      const std::string payload = chunk.payload();
      const auto &root = verified<wire::Place>(payload);
      place = {root.step(), OpId{root.op()}, ValueId{root.value()}};
    }
  return place;
}

std::string withPlace(std::string_view bytes, const Place &place) {
  std::string result = withoutChunks(bytes, ChunkType::Place);
  if (Builder builder; place != Place())
    result += finish(ChunkType::Place, builder,
                     wire::CreatePlace(builder, place.step, raw(place.op), raw(place.value)));
  return result;
}

} // namespace irscope::session
