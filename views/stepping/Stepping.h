#pragma once

#include "views/commands/CommandTable.h"
#include "views/widgets/Panel.h"

namespace irscope::views {

class Project;

// Each is a file in this folder.

Panel *makeStepsPanel(Workspace &workspace);
View *makeTimeline(Workspace &workspace);
/// `actions` go under its text. With them it names findings too, and leaves details to the panels.
View *makeHeadline(Workspace &workspace, QWidget *actions = nullptr);
/// The buttons for what can be done about the step.
View *makeStepActions(Project &project, const std::function<void(CommandId)> &trigger);

} // namespace irscope::views
