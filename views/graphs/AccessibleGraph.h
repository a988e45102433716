#pragma once

namespace irscope::views {

class GraphCanvas;

/// Has assistive technology see each GraphCanvas as a list of its nodes.
void makeGraphsAccessible();
/// Tell it that the canvas has other nodes, and that its cursor has moved.
void announceDrawing(GraphCanvas &canvas);
void announceCursor(GraphCanvas &canvas);

} // namespace irscope::views
