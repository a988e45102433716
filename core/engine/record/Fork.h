#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <string>
#include <vector>

namespace irscope::record {

/// What a fork says of its work as it goes, so that a crash loses none of it.
struct Message {
  enum class Tag : uint8_t {
    Text,    ///< IR.
    Next,    ///< One more piece of work is reached.
    Pass,    ///< The one that begins.
    Options, ///< That pass with all its options.
    OpName,
    Position,
    Error,
    Invalid,   ///< The error is the verifier's.
    Wrong,     ///< The program does something else after the pipeline.
    Cycle,     ///< A driver keeps returning to the same IR.
    Offender,  ///< An op's name.
    Neighbour, ///< An op's name.
    OpCounts,  ///< A line of "count name" for each kind of op.
    Outcome,   ///< Of a run of native code.
    Stack,
    Untranslatable, ///< Why the result is no LLVM IR.
    Effective,      ///< The last piece of work had the effect that is looked for.

  };

  Tag tag{};
  std::string text;
};

struct ForkResult {
  enum class Cause : uint8_t { Returned, Crashed, Killed };

  Cause cause = Cause::Returned;
  std::vector<Message> messages;
  /// Of a crash: the functions nearest to it, within the pass. Those with no name are addresses,
  /// which all forks of a process share.
  std::vector<std::string> frames;

  /// The last message with this tag, or null.
  [[nodiscard]] const std::string *find(Message::Tag tag) const;
  [[nodiscard]] std::string textOf(Message::Tag tag) const;
};

void limitMemoryOfForks(uint32_t megabytes);

/// Runs `work` in a fork of this process. The work may change and break anything, and is killed
/// once it has used `seconds` of processor time since its last message.
ForkResult inFork(double seconds, llvm::function_ref<void()> work);
/// Only for the work of `inFork`.
void tell(Message::Tag tag, std::string_view text = {});

} // namespace irscope::record
