#include "record/whynot/Reason.h"

namespace irscope::record {

AttemptRow rowOf(Stepper &stepper, OpId op, const Reason &reason) {
  const Mirror &mirror = stepper.mirror();
  Tables &tables = stepper.tables();
  return {.pass = stepper.pass(),
          .op = op,
          .pattern = tables.string(reason.pattern),
          .obstacle = reason.obstacle,
          .other = mirror.idOf(reason.other),
          .witness = mirror.idOf(reason.witness),
          .value = mirror.idOf(reason.value),
          .number = reason.number,
          .text = tables.string(reason.text),
          .detail = tables.string(reason.detail)};
}

void write(Stepper &stepper, AttemptRow row) {
  row.step = stepper.lastStep();
  stepper.rows().attempts.push_back(row);
}

void write(Stepper &stepper, OpId op, const Reasons &reasons) {
  for (const Reason &reason : reasons)
    write(stepper, rowOf(stepper, op, reason));
}

} // namespace irscope::record
