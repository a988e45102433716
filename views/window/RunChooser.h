#pragma once

class QWidget;

namespace irscope::views {

class FileCommands;
class Project;

/// Lists the sessions of the open folder in order, and opens the one that is chosen.
QWidget *makeRunChooser(Project &project, FileCommands &files);

} // namespace irscope::views
