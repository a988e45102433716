#pragma once

namespace irscope::views {

class FileCommands;
class PanelLayout;
class Project;

/// The theme, the zoom, the window's size and layout, the files' pipelines, and the recent files.
/// Those are saved from then on, whenever they change.
void restoreSettings(PanelLayout &panels, Project &project, FileCommands &files);
void saveSettings(const PanelLayout &panels, const Project &project);

} // namespace irscope::views
