#pragma once

// What the codecs of all chunks need from FlatBuffers.

#include "session/Chunks.h"
#include "session_generated.h"

namespace irscope::session {

using Builder = flatbuffers::FlatBufferBuilder;
using Strings = flatbuffers::Vector<flatbuffers::Offset<flatbuffers::String>>;

using Bytes = flatbuffers::Vector<uint8_t>;

template <class Root>
std::string finish(ChunkType type, Builder &builder, flatbuffers::Offset<Root> root) {
  builder.Finish(root);
  return frameChunk(
      type, {reinterpret_cast<const char *>(builder.GetBufferPointer()), builder.GetSize()});
}

template <class Root> const Root &verified(std::string_view payload) {
  const auto *bytes = reinterpret_cast<const uint8_t *>(payload.data());
  if (payload.size() < 2 * sizeof(flatbuffers::uoffset_t) ||
      payload.size() >= FLATBUFFERS_MAX_BUFFER_SIZE ||
      !flatbuffers::Verifier(bytes, payload.size()).VerifyBuffer<Root>(nullptr))
    throw FormatError("the session is damaged: a chunk does not match its schema");
  return *flatbuffers::GetRoot<Root>(bytes);
}

inline flatbuffers::Offset<Bytes> createBytes(Builder &builder, std::string_view bytes) {
  // FlatBuffers only asserts its limit.
  constexpr size_t kLargestChunk = 2'000'000'000;
  if (builder.GetSize() + bytes.size() > kLargestChunk)
    throw FormatError("one chunk of the session would be larger than 2 GB");
  return builder.CreateVector(reinterpret_cast<const uint8_t *>(bytes.data()), bytes.size());
}

inline std::string_view bytesOf(const Bytes *bytes) {
  return bytes ? std::string_view(reinterpret_cast<const char *>(bytes->data()), bytes->size())
               : "";
}

/// By bytes, since the verifier does not see to the alignment of a vector's items.
template <class Item, class Vector> std::vector<Item> itemsOf(const Vector *vector) {
  std::vector<Item> copied(vector ? vector->size() : 0);
  if (!copied.empty())
    std::memcpy(copied.data(), vector->Data(), copied.size() * sizeof(Item));
  return copied;
}

inline std::string textOf(const flatbuffers::String *text) {
  return text ? text->str() : std::string();
}

/// Entries may point at the same string, which would let a small chunk fill all memory.
inline void requireNoOverlap(size_t decodedBytes, std::string_view payload) {
  if (decodedBytes > payload.size())
    throw FormatError("the session is damaged: its strings overlap");
}

inline std::vector<std::string> textsOf(const Strings *texts, std::string_view payload) {
  std::vector<std::string> all;
  size_t total = 0;
  for (uint32_t i = 0; texts && i < texts->size(); ++i) {
    total += texts->Get(i)->size();
    requireNoOverlap(total, payload);
    all.push_back(textOf(texts->Get(i)));
  }
  return all;
}

} // namespace irscope::session
