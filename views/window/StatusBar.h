#pragma once

class QStatusBar;

namespace irscope::views {

class Commands;
class Project;

/// Tells what is open, what is under way and what a check found, and shows the workspace's
/// messages.
QStatusBar *makeStatusBar(Project &project, Commands &commands);

} // namespace irscope::views
