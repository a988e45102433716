#include "session/BlobStore.h"

#include "session/Wire.h"
#include "support/Hex.h"

#include <algorithm>
#include <cstring>

namespace irscope::session {
namespace {

constexpr size_t kPieceBytes = 4 << 20;
/// A piece is made of groups of this many bytes, and one of hexadecimal digits is stored in half.
constexpr size_t kGroup = 64;

enum class Group : uint8_t { Plain, Upper, Lower };

Group kindOf(std::string_view group) {
  if (group.size() < kGroup)
    return Group::Plain;
  uint8_t notUpper = 0;
  uint8_t notLower = 0;
  for (size_t index = 0; index < kGroup; ++index) {
    const auto isOutside = [&](char first, uint8_t count) {
      return static_cast<uint8_t>(static_cast<uint8_t>(group[index] - first) >= count);
    };
    notUpper |= isOutside('0', 10) & isOutside('A', 6);
    notLower |= isOutside('0', 10) & isOutside('a', 6);
  }
  return !notUpper ? Group::Upper : !notLower ? Group::Lower : Group::Plain;
}

std::string encodePiece(uint32_t number, std::string_view bytes) {
  std::string kinds;
  std::string packed(bytes.size(), '\0');
  char *end = packed.data();
  for (size_t at = 0; at < bytes.size(); at += kGroup) {
    const std::string_view group = bytes.substr(at, kGroup);
    const Group kind = kindOf(group);
    kinds += static_cast<char>(kind);
    if (kind == Group::Plain) {
      end += group.copy(end, kGroup);
    } else {
      writeBytes({group.data(), kGroup}, end);
      end += kGroup / 2;
    }
  }
  Builder builder(kPieceBytes + kPieceBytes / 16);
  const auto data = createBytes(builder, {packed.data(), end});
  return finish(ChunkType::Piece, builder,
                wire::CreatePiece(builder, number, createBytes(builder, kinds), data));
}

void requireStored(bool isThere) {
  if (!isThere)
    throw FormatError("the session is damaged: a part of its input or its weights is missing");
}

std::string decodePiece(uint32_t number, std::string_view chunk) {
  requireStored(ChunkHeader::read(chunk).has_value());
  const std::string payload = Chunk{ChunkType::Piece, chunk}.payload();
  const auto &root = verified<wire::Piece>(payload);
  std::string_view packed = bytesOf(root.packed());
  const std::string_view kinds = bytesOf(root.kinds());
  requireStored(root.number() == number && kinds.size() <= kPieceBytes / kGroup);
  std::string bytes(kinds.size() * kGroup, '\0');
  char *end = bytes.data();
  for (const char each : kinds) {
    const Group kind{static_cast<uint8_t>(each)};
    const std::string_view group = packed.substr(0, kind == Group::Plain ? kGroup : kGroup / 2);
    if (kind == Group::Plain) {
      end += group.copy(end, kGroup);
    } else {
      writeHex(group, end, kind == Group::Lower ? 'a' : 'A');
      end += 2 * group.size();
    }
    packed.remove_prefix(group.size());
  }
  bytes.resize(end - bytes.data());
  return bytes;
}

} // namespace

std::string encode(std::span<const StoredWeight> weights) {
  std::vector<wire::Weight> entries;
  for (const auto &[text, extent] : weights)
    entries.emplace_back(raw(text), extent.isHex, extent.offset, extent.size);
  Builder builder;
  return finish(ChunkType::Weights, builder,
                wire::CreateWeights(builder, builder.CreateVectorOfStructs(entries)));
}

std::vector<StoredWeight> decodeWeights(std::string_view payload) {
  const auto *entries = verified<wire::Weights>(payload).entries();
  std::vector<StoredWeight> weights;
  for (uint32_t index = 0; entries && index < entries->size(); ++index) {
    // The verifier does not look at the alignment of structs.
    wire::Weight entry;
    std::memcpy(&entry, entries->Data() + index * sizeof entry, sizeof entry);
    weights.push_back({StringId{entry.text()}, {entry.offset(), entry.size(), entry.is_hex()}});
  }
  return weights;
}

Extent BlobStoreWriter::append(std::string_view bytes,
                               const std::function<void(std::string_view)> &output) {
  const Extent extent{pieces_ * kPieceBytes, bytes.size()};
  for (size_t at = 0; at < bytes.size(); at += kPieceBytes)
    output(encodePiece(pieces_++, bytes.substr(at, kPieceBytes)));
  return extent;
}

void BlobStoreReader::add(std::function<std::string()> readChunk) {
  const std::scoped_lock lock(mutex_);
  pieces_.push_back(std::move(readChunk));
  wasRead_.push_back(false);
}

void BlobStoreReader::verify() const {
  const std::scoped_lock lock(mutex_);
  for (uint32_t number = 0; number < pieces_.size(); ++number)
    if (!wasRead_[number])
      decodePiece(number, pieces_[number]());
}

void BlobStoreReader::visit(const Extent &extent,
                            const std::function<void(std::string_view)> &take) const {
  const std::scoped_lock lock(mutex_);
  for (uint64_t done = 0; done < extent.size;) {
    const uint64_t number = (extent.offset + done) / kPieceBytes;
    const size_t start = (extent.offset + done) % kPieceBytes;
    requireStored(number < pieces_.size());
    if (number != lastNumber_) {
      last_ = decodePiece(number, pieces_[number]());
      lastNumber_ = number;
      wasRead_[number] = true;
    }
    requireStored(start < last_.size());
    const std::string_view part = std::string_view(last_).substr(start, extent.size - done);
    take(part);
    done += part.size();
  }
}

void BlobStoreReader::makeRoom(const Extent &extent, size_t scale, std::string &text) const {
  const std::scoped_lock lock(mutex_);
  requireStored(extent.size <= pieces_.size() * kPieceBytes);
  text.reserve(text.size() + scale * extent.size);
}

void BlobStoreReader::read(const Extent &extent, std::string &text) const {
  makeRoom(extent, 1, text);
  visit(extent, [&](std::string_view part) { text += part; });
}

void BlobStoreReader::readAsHex(const Extent &extent, std::string &text) const {
  makeRoom(extent, extent.isHex ? 1 : 2, text);
  const size_t start = text.size();
  visit(extent, [&](std::string_view part) {
    if (extent.isHex)
      text += part;
    else
      appendHex(text, part);
  });
  if (extent.isHex)
    for (char &digit : std::span(text).subspan(start))
      digit = upperDigit(digit);
}

} // namespace irscope::session
