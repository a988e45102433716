// The tasks that look into a run that went wrong.

#include "host/Tasks.h"
#include "record/Invalidity.h"
#include "reduce/Reducer.h"
#include "repair/Experiment.h"
#include "repair/Repair.h"
#include "session/Reader.h"

#include <mlir/IR/MLIRContext.h>

namespace irscope::host {

void perform(const protocol::Reduce &task, const TaskContext &context) {
  reduce::reduce(task, context.registry, context.send);
}

void perform(const protocol::Repair &task, const TaskContext &context) {
  repair::repair(task, context.registry, context.send);
}

void perform(const protocol::Experiment &task, const TaskContext &context) {
  if (const std::optional<protocol::Enabler> enabler = repair::experiment(task, context.registry))
    context.send(*enabler);
}

void perform(const protocol::FindInvalidStep &task, const TaskContext &context) {
  const Recording recording = session::readSession(task.session.bytes);
  mlir::MLIRContext mlir(context.registry, mlir::MLIRContext::Threading::DISABLED);
  mlir.allowUnregisteredDialects(recording.origin.allowUnregisteredDialects);
  context.send(protocol::InvalidStep{record::firstOfInvalidSteps(recording.trace, mlir)});
}

} // namespace irscope::host
