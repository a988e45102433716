#pragma once

class QMainWindow;

namespace irscope::views {

class Commands;
class FileCommands;
class Project;

/// The row of buttons with the search box, and the timeline below it.
void addToolBars(QMainWindow &window, Project &project, Commands &commands, FileCommands &files);

} // namespace irscope::views
