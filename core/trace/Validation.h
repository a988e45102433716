#pragma once

#include "trace/Batch.h"

#include <stdexcept>

namespace irscope {

/// Thrown for rows that no recorder would have written.
struct DamagedTrace : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Checks the batches of one recording, in turn.
class Validator {
public:
  /// Throws DamagedTrace, and changes nothing, if a row refers to something that does not exist.
  void admit(const Batch &batch);

private:
  class Check;

  /// The first ids that are not yet in use.
  struct Ends {
    size_t strings = 1;
    size_t types = 1;
    size_t forms = 1;
    size_t ops = 1;
    size_t values = 1;
    size_t passes = 1;
    size_t steps = 1;
    size_t blocks = 1;
  };

  Ends ends_;
  /// The step or the form of each table's last row.
  std::array<uint32_t, kTableCount> reached_{};
};

} // namespace irscope
