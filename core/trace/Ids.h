#pragma once

#include <cstdint>
#include <limits>

namespace irscope {

// Ids count from 1, in order of creation, and are never reused within a session.
enum class StringId : uint32_t { None };
enum class TypeId : uint32_t { None };
enum class FormId : uint32_t { None };
enum class OpId : uint32_t { None, Root };
enum class ValueId : uint32_t { None };
enum class BlockId : uint32_t { None };
enum class PassId : uint32_t { None };

/// Step 0 is the input; step N is the IR after the Nth rewrite.
using StepIndex = uint32_t;
inline constexpr StepIndex kNever = std::numeric_limits<StepIndex>::max();

/// No walk goes deeper than this, whatever a session claims.
inline constexpr unsigned kMaxDepth = 4096;

template <class Id> constexpr uint32_t raw(Id id) { return static_cast<uint32_t>(id); }
template <class Id> constexpr bool exists(Id id) { return raw(id) != 0; }

} // namespace irscope
