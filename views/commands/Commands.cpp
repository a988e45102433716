#include "views/commands/Commands.h"

#include "views/state/Project.h"
#include "views/widgets/Notices.h"
#include "views/widgets/Panel.h"

#include <QMainWindow>
#include <QMenuBar>

namespace irscope::views {
namespace {

bool worksOn(Commands::Page page, const QString &id) {
  const auto isAmong = [&](std::initializer_list<const char *> starts) {
    return std::ranges::any_of(starts, [&](const char *start) { return id.startsWith(start); });
  };
  return page == Commands::Page::Panels ||
         isAmong({"file.", "edit.settings", "picture.", "view.commands", "text.", "help."}) ||
         (page == Commands::Page::Lesson && isAmong({"step.next-rewrite", "step.previous-rewrite",
                                                     "note.write", "lesson.", "tour."}));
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
  connect(&project.undoStack, &QUndoStack::indexChanged, this, &Commands::updateEnabled);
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
  constexpr std::array kNeeds = {"",
                                 "needs an open file",
                                 "needs a recording",
                                 "needs a selection",
                                 "needs a check",
                                 "nothing to undo",
                                 "nothing to redo"};
  action->setWhatsThis(kNeeds.at(static_cast<size_t>(row.needs)));
  action->setCheckable(row.kind != CommandRow::Action);

  // The keys work while the menu bar is hidden, too.
  window_.addAction(action);
  return action;
}

void Commands::bind(CommandId id, std::function<void()> handler) {
  connect(action(id), &QAction::triggered, this,
          [this, handler = std::move(handler)] { notices_.attempt(handler); });
}

void Commands::bindBothWays(CommandId id, const std::function<void(int direction)> &go) {
  const bool turnsByShift = id.row->backKeys.starts_with("Shift+");
  bind(id, [go, turnsByShift] {
    go(turnsByShift && QGuiApplication::keyboardModifiers() == Qt::ShiftModifier ? -1 : 1);
  });
  addKey(&window_, qt(id.row->backKeys), qt(id.row->label).section(';', 0, 0) + ", backwards",
         [this, id, go] {
           if (action(id)->isEnabled())
             notices_.attempt([&] { go(-1); });
         });
}

void Commands::bindSubmenu(CommandId id, std::function<void(QMenu &)> fill) {
  QMenu *menu = action(id)->menu();
  connect(menu, &QMenu::aboutToShow, this, [this, menu, fill = std::move(fill)] {
    menu->clear();
    notices_.attempt([&] { fill(*menu); });
  });
}

void Commands::trigger(CommandId id) const { action(id)->trigger(); }

QMenu *Commands::menuOf(CommandId id) const { return menus_.at(qt(id.row->menu)); }

void Commands::setPage(Page page) {
  page_ = page;
  updateEnabled();
}

void Commands::updateEnabled() {
  const Workspace &workspace = project_.workspace;
  const std::array has{true,
                       project_.hasSource(),
                       workspace.isOpen(),
                       exists(workspace.opOf(workspace.selection())),
                       workspace.evaluation().check.has_value(),
                       project_.undoStack.canUndo(),
                       project_.undoStack.canRedo()};
  action("edit.undo")->setText("Undo " + project_.undoStack.undoText());
  action("edit.redo")->setText("Redo " + project_.undoStack.redoText());
  for (QAction *action : window_.actions())
    action->setEnabled(has.at(action->data().toUInt()) && worksOn(page_, action->objectName()));
}

} // namespace irscope::views
