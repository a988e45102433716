#pragma once

#include "views/widgets/Panel.h"

namespace irscope::views {

// Each is a file in this folder.

/// The loops of a lowering, the types of a materialization, or the regions of a hoist.
Section *makeRewriteSection(Workspace &workspace);
Section *makeHistorySection(Workspace &workspace);
Section *makeBufferSection(Workspace &workspace);
Section *makeWhyNotSection(Workspace &workspace);
Section *makeCallsSection(Workspace &workspace);
Section *makeAliasSection(Workspace &workspace, bool showsLifetimes = false);
Section *makeLedgerSection(Workspace &workspace);
Section *makeHoistingSection(Workspace &workspace);

} // namespace irscope::views
