#include "views/commands/Commands.h"

#include "views/state/Project.h"
#include "views/widgets/Notices.h"

#include <QActionGroup>
#include <QMainWindow>
#include <QMenuBar>

namespace irscope::views {
namespace {

bool worksInLesson(const QString &id) {
  constexpr std::array kStarts{"file.",
                               "export.replay",
                               "step.next-rewrite",
                               "step.previous-rewrite",
                               "picture.",
                               "view.commands",
                               "text.",
                               "theme.",
                               "lesson.",
                               "tour.",
                               "help."};
  return id != "file.save-source" &&
         std::ranges::any_of(kStarts, [&](const char *start) { return id.startsWith(start); });
}

} // namespace

Commands::Commands(QMainWindow &window, Project &project, Notices &notices)
    : window_(window), project_(project), notices_(notices) {
  for (const CommandRow &row : kCommands)
    actions_[row.id] = createAction(row);
  connect(&project.workspace, &Workspace::changed, this, [this](int changes) {
    if (changes != Workspace::Stepped)
      updateEnabled();
  });
  connect(&project, &Project::opened, this, &Commands::updateEnabled);
  updateEnabled();
}

QMenu *Commands::menuAt(const QString &path) {
  QMenu *&menu = menus_[path];
  if (!menu)
    menu = path.contains('/') ? menuAt(path.section('/', 0, -2))->addMenu(path.section('/', -1))
                              : window_.menuBar()->addMenu(path);
  return menu;
}

QAction *Commands::createAction(const CommandRow &row) {
  QMenu *menu = menuAt(qt(row.menu));
  if (row.kind == CommandRow::Separator)
    return menu->addSeparator();
  if (row.kind == CommandRow::Submenu)
    return menu->addMenu(qt(row.label))->menuAction();
  QAction *action = menu->addAction(qt(row.label));
  action->setObjectName(qt(row.id));
  action->setData(static_cast<int>(row.needs));
  action->setShortcuts(QKeySequence::listFromString(qt(row.keys)));
  action->setToolTip(QString("%1 (%2)").arg(action->iconText(),
                                            action->shortcut().toString(QKeySequence::NativeText)));
  constexpr std::array kNeeds = {"", "needs an open file", "needs a recording", "needs a selection",
                                 "needs a check"};
  action->setWhatsThis(kNeeds.at(static_cast<size_t>(row.needs)));
  action->setCheckable(row.kind != CommandRow::Action);
  if (row.kind == CommandRow::Choice) {
    auto *group = menu->findChild<QActionGroup *>(QString(), Qt::FindDirectChildrenOnly);
    action->setActionGroup(group ? group : new QActionGroup(menu));
  }
  // The keys work while the menu bar is hidden, too.
  window_.addAction(action);
  return action;
}

void Commands::connectHandler(QAction *action, std::function<void()> handler) {
  connect(action, &QAction::triggered, this,
          [this, handler = std::move(handler)] { notices_.attempt(handler); });
}

void Commands::bind(CommandId id, std::function<void()> handler) {
  connectHandler(action(id), std::move(handler));
}

void Commands::bindSubmenu(CommandId id, std::function<void(QMenu &)> fill) {
  QMenu *menu = action(id)->menu();
  connect(menu, &QMenu::aboutToShow, this, [this, menu, fill = std::move(fill)] {
    menu->clear();
    notices_.attempt([&] { fill(*menu); });
  });
}

void Commands::add(const CommandRow &row, std::function<void()> handler) {
  connectHandler(createAction(row), std::move(handler));
  updateEnabled();
}

void Commands::trigger(CommandId id) const { action(id)->trigger(); }

QMenu *Commands::menuOf(CommandId id) const { return menus_.at(qt(id.row->menu)); }

void Commands::setInLesson(bool isInLesson) {
  isInLesson_ = isInLesson;
  updateEnabled();
}

void Commands::updateEnabled() {
  const Workspace &workspace = project_.workspace;
  const std::array has{true, project_.hasSource(), workspace.isOpen(),
                       exists(workspace.opOf(workspace.selection())),
                       workspace.evaluation().check.has_value()};
  for (QAction *action : window_.actions())
    action->setEnabled(has.at(action->data().toUInt()) &&
                       (!isInLesson_ || worksInLesson(action->objectName())));
}

} // namespace irscope::views
