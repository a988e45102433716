#pragma once

namespace irscope::views {

class Commands;
class FileCommands;
class PanelLayout;
class Project;

/// The row of buttons with the search box, and the timeline below it.
void addToolBars(PanelLayout &panels, Project &project, Commands &commands, FileCommands &files);

} // namespace irscope::views
