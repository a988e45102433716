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
  /// `fill` gets the submenu, empty, each time that it opens.
  void bindSubmenu(CommandId id, std::function<void(QMenu &)> fill);
  /// For a command that is not in the table.
  void add(const CommandRow &row, std::function<void()> handler);

  /// Leaves only the commands that make sense on a lesson's page, or gives all back.
  void setInLesson(bool isInLesson);

  [[nodiscard]] QAction *action(CommandId id) const { return actions_.at(id.row->id); }
  void trigger(CommandId id) const;
  /// The menu that holds the command.
  [[nodiscard]] QMenu *menuOf(CommandId id) const;

private:
  QMenu *menuAt(const QString &path);
  QAction *createAction(const CommandRow &row);
  void connectHandler(QAction *action, std::function<void()> handler);
  void updateEnabled();

  QMainWindow &window_;
  Project &project_;
  Notices &notices_;
  std::map<QString, QMenu *> menus_;
  std::map<std::string_view, QAction *> actions_;
  bool isInLesson_ = false;
};

} // namespace irscope::views
