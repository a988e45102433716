#pragma once

#include "views/commands/Commands.h"
#include "views/state/Project.h"

namespace irscope::views {

class FileCommands;
class PanelLayout;

// Each of these binds one group of the table's commands, and is a file in this folder.

void bindExportCommands(Commands &commands, Project &project, PanelLayout &panels);
void bindRunCommands(Commands &commands, Project &project, PanelLayout &panels);
void bindCheckCommands(Commands &commands, Project &project, PanelLayout &panels);
void bindStepCommands(Commands &commands, Project &project, PanelLayout &panels);
void bindSelectionCommands(Commands &commands, Workspace &workspace, PanelLayout &panels);
void bindEditCommands(Commands &commands, Project &project, PanelLayout &panels);
void bindViewCommands(Commands &commands, PanelLayout &panels);
void bindLessonCommands(Commands &commands, Project &project, PanelLayout &panels,
                        FileCommands &files);
void bindHelpCommands(Commands &commands, QWidget &window);

} // namespace irscope::views
