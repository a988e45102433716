#pragma once

#include "views/state/Project.h"

#include <QWidget>

namespace irscope::views {

class ElidedLabel;
class SourceEditor;

/// The file that an op's location names, such as the Python of a kernel. It is read from this
/// machine's disk when it is shown, and is never part of a session.
class LocatedSource : public QWidget {
public:
  explicit LocatedSource(const Project &project);

  /// Shows the innermost place of the op's location whose file is here. With none, it hides.
  void showPlaceOf(OpId op);
  void restyle();

private:
  [[nodiscard]] std::optional<Path> findFile(const std::string &name) const;

  const Project &project_;
  ElidedLabel *title_;
  SourceEditor *editor_;
  Path shown_;
};

} // namespace irscope::views
