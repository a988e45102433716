// Reads the same bytes as a request to the worker, and as its replies.

#include "protocol/Codec.h"
#include "session/Chunks.h"

#include <sstream>

using namespace irscope;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  // A message begins with its size, which the fuzzer would seldom get right.
  const uint64_t header = size;
  const std::string bytes = std::string(reinterpret_cast<const char *>(&header), sizeof header)
                                .append(reinterpret_cast<const char *>(data), size);
  const auto refuses = [](const auto &read) {
    try {
      read();
      return false;
    } catch (const session::FormatError &) {
      return true;
    }
  };
  std::istringstream stream(bytes);
  refuses([&] { protocol::readRequest(stream); });
  refuses([&] { protocol::ReplyReader().read(bytes, [](const protocol::Reply &) {}); });
  return 0;
}
