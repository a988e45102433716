// Qt's painting takes longer to load than many commands take to run. So `irscope` lacks the
// commands that paint, and leaves them to `irscope-window`, which has all.

#include "cli/Command.h"

namespace irscope::cli {

Command windowCommand(CLI::App & /*program*/) { return {}; }
Command graphCommand(CLI::App & /*program*/) { return {}; }
Command exportCommand(CLI::App & /*program*/) { return {}; }

} // namespace irscope::cli
