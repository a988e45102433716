#pragma once

#include "session/BlobStore.h"
#include "session/Recording.h"

namespace irscope::session {

// Each of these returns one whole chunk.
/// A long input is left for the store.
std::string encode(const Origin &origin);
std::string encode(const Outcome &outcome);
std::string encode(const Annotations &annotations);

// Each of these takes a chunk's payload and throws FormatError.
Origin decodeOrigin(std::string_view payload, const std::shared_ptr<const BlobStoreReader> &store);
/// For the payload of an Origin chunk.
bool mayHaveTextDumps(std::string_view payload);
Outcome decodeOutcome(std::string_view payload);
Annotations decodeAnnotations(std::string_view payload);

} // namespace irscope::session
