#pragma once

class QStatusBar;

namespace irscope::views {

class Commands;
class Project;

/// Tells what is open and what is under way, and shows the workspace's messages.
QStatusBar *makeStatusBar(Project &project, Commands &commands);

} // namespace irscope::views
