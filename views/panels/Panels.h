#pragma once

#include "views/widgets/Panel.h"

namespace irscope::views {

class Project;

// Each is a file in this folder. MainWindow.cpp says where it goes.
Panel *makeStepsPanel(Workspace &workspace);
Panel *makeBreakpointsPanel(Workspace &workspace);
Panel *makeAliasPanel(Workspace &workspace);
Panel *makeFunctionsPanel(Workspace &workspace);
Panel *makeLedgerPanel(Workspace &workspace);
Panel *makeHoistingPanel(Workspace &workspace);
Panel *makeMemoryPanel(Workspace &workspace);
Panel *makeFindingsPanel(Workspace &workspace);
Panel *makeHistoryPanel(Workspace &workspace);
Panel *makeNotesPanel(Workspace &workspace);
/// `fork` opens a pipeline beside the current run.
Panel *makeSuggestionsPanel(Project &project,
                            std::function<void(const std::string &pipeline)> fork);
View *makeHeadline(Workspace &workspace);
View *makeTimeline(Workspace &workspace);

} // namespace irscope::views
