#pragma once

#include "protocol/Messages.h"

#include <mlir/IR/DialectRegistry.h>

namespace irscope::host {

/// What every task is given.
struct TaskContext {
  const protocol::WorkerOptions &options;
  const mlir::DialectRegistry &registry;
  /// Any thread may call it.
  protocol::Send send;
  /// A debugger has the terminal, and is to get the signals.
  bool isDebugged = false;
};

// Each throws protocol::Refused, or another exception whose message is for the user.
void perform(protocol::Record &task, const TaskContext &context);
void perform(const protocol::Profile &task, const TaskContext &context);
void perform(const protocol::Symbolize &task, const TaskContext &context);
void perform(const protocol::ListPasses &task, const TaskContext &context);
void perform(const protocol::Evaluate &task, const TaskContext &context);
void perform(const protocol::Play &task, const TaskContext &context);
void perform(const protocol::Reduce &task, const TaskContext &context);
void perform(const protocol::Repair &task, const TaskContext &context);
void perform(const protocol::Experiment &task, const TaskContext &context);
void perform(const protocol::Time &task, const TaskContext &context);
void perform(const protocol::FindInvalidStep &task, const TaskContext &context);

} // namespace irscope::host
