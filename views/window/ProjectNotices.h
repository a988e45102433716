#pragma once

namespace irscope::views {

class Commands;
class PanelLayout;
class Project;

/// From now on, tells of the project's errors and of the choices that its file offers.
void postNoticesOf(Project &project, PanelLayout &panels, Commands &commands);

} // namespace irscope::views
