#pragma once

#include "trace/Trace.h"

namespace irscope::analysis {

/// An allocation that some pass took out of an op whose iterations each need their own.
struct UnsafeHoist {
  enum class Hazard : uint8_t {
    Parallel, ///< Its iterations run at the same time, and write it.
    Tasks,    ///< `witness` may still run when the next iteration writes it.
    Freed,    ///< By `witness`, in each iteration.
    Stored,   ///< By `witness`, in each iteration.
    Carried,  ///< By `witness`, into the next iteration.
  };

  StepIndex step = 0;
  OpId function{};
  OpId op{};
  OpId crossed{};
  Hazard hazard{};
  OpId witness{};
};

/// Each is judged when its pass has ended, since the pass may move the frees too.
std::vector<UnsafeHoist> unsafeHoistsOf(const Trace &trace);

} // namespace irscope::analysis
