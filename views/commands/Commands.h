#pragma once

#include "views/commands/CommandTable.h"

#include <QObject>

#include <functional>
#include <map>

class QAction;
class QMainWindow;
class QMenu;

namespace irscope::views {

class Notices;
class Project;

/// The actions and menus of the command table. An action's object name is its id.
class Commands : public QObject {
public:
  Commands(QMainWindow &window, Project &project, Notices &notices);

  /// Gives a command its handler. What that throws becomes a notice.
  void bind(CommandId id, std::function<void()> handler);
  /// For a command with `backKeys`. The direction is 1 or -1.
  void bindBothWays(CommandId id, const std::function<void(int direction)> &go);
  /// `fill` gets the submenu, empty, each time that it opens.
  void bindSubmenu(CommandId id, std::function<void(QMenu &)> fill);
  enum class Page : uint8_t { Panels, Lesson, StopEditor };
  /// Leaves only the commands that make sense on this page.
  void setPage(Page page);

  [[nodiscard]] QAction *action(CommandId id) const { return actions_.at(id.row->id); }
  void trigger(CommandId id) const;
  /// The menu that holds the command.
  [[nodiscard]] QMenu *menuOf(CommandId id) const;

private:
  QMenu *menuAt(const QString &path);
  QAction *createAction(const CommandRow &row);

  void updateEnabled();

  QMainWindow &window_;
  Project &project_;
  Notices &notices_;
  std::map<QString, QMenu *> menus_;
  std::map<std::string_view, QAction *> actions_;
  Page page_ = Page::Panels;
};

} // namespace irscope::views
