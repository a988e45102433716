#pragma once

#include "session/Recording.h"

namespace irscope::explain {

enum class ExportKind : uint8_t { Session, WebPage, Slides, LitTest, Reproducer };

/// For a save that kept notes of the file that it replaced; empty if it kept none.
std::string notesCarriedOver(size_t carried, size_t moved);

/// What such a file gives away to its reader, as in "It includes the input model.mlir, …".
std::string contentsOf(ExportKind kind, const Recording &recording);

} // namespace irscope::explain
