#pragma once

#include "session/Playback.h"
#include "views/state/Workspace.h"

class QWidget;

namespace irscope::views {

/// "with %t = [1, 2, 3, 4], %i = 1"; empty if the run takes no arguments.
QString argumentsText(const Trace &trace, const Playback &run);

/// Edits the arguments of `run`, which is of the workspace's document. It returns at once; `use`
/// gets them as a PlayRequest takes them, once the worker has accepted them.
void askForArguments(Workspace &workspace, const Playback &run, const EvaluationRequest &limits,
                     QWidget *parent, std::function<void(std::vector<std::string>)> use);

} // namespace irscope::views
