#pragma once

#include "views/window/DockSizes.h"

#include <QVariantMap>

namespace irscope::views {

class Card;
class Panel;
class Project;

/// The cards around the centre of the window. Which of them can be seen follows, at any time, from
/// what the user closed or asked for, and the room that there is.
class Docks : public QObject {
public:
  enum Dock : uint8_t { StepsDock, GraphDock, DetailsDock, DockCount };

  /// `centre` is the card in the window's central widget.
  Docks(QMainWindow &window, Project &project, Card &centre,
        const std::array<QList<Panel *>, DockCount> &panels);

  /// Brings a panel of any card to the front.
  void show(const QString &name);
  void closeFocused();
  /// Back to the first places and sizes.
  void reset();
  /// Hides all docks, for a page that wants the whole window.
  void setSuspended(bool isSuspended);
  /// While presenting, only the dock of the panel that was last shown is.
  void setPresenting(bool isPresenting);
  /// For a panel in the centre that needs the room of the graph and the details.
  void setRightSideYields(bool yields);

  /// Gives the card with the focus the whole window, or puts all back.
  void toggleMaximized();
  void restore() { maximize(nullptr); }

  /// The places, the sizes and what was closed, for the settings.
  [[nodiscard]] QVariantMap state() const;
  void setState(const QVariantMap &state);

protected:
  bool eventFilter(QObject *watched, QEvent *event) override;

private:
  struct Slot {
    QDockWidget *dock = nullptr;
    Card *card = nullptr;
    bool isClosed = false;

    /// Rises with each request for one of its panels; 0 if there was none for this file.
    int askedAt = 0;
  };

  void maximize(Card *card);

  void update();
  [[nodiscard]] bool isWanted(const Slot &slot) const;
  [[nodiscard]] bool hasRoomFor(const Slot &slot) const;

  QMainWindow &window_;

  Card &centre_;
  DockSizes sizes_{window_};
  std::array<Slot, DockCount> slots_;

  Card *maximized_ = nullptr;
  const Slot *presented_ = nullptr;
  int requests_ = 0;
  bool isSuspended_ = true;
  bool isPresenting_ = false;
  bool rightSideYields_ = false;
};

} // namespace irscope::views
