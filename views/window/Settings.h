#pragma once

namespace irscope::views {

class FileCommands;
class PanelLayout;

/// The theme, the zoom, the window's size and layout, and the recent files. Those are saved from
/// then on, whenever they change.
void restoreSettings(PanelLayout &panels, FileCommands &files);
void saveSettings(const PanelLayout &panels);

} // namespace irscope::views
