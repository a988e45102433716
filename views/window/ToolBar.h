#pragma once

namespace irscope::views {

class Commands;
class FileCommands;
class PanelLayout;
class Project;

/// The buttons, the timeline and the search box.
void fillToolBar(PanelLayout &panels, Project &project, Commands &commands, FileCommands &files);

} // namespace irscope::views
