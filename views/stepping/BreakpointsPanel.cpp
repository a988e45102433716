#include "explain/stepping/Breakpoints.h"
#include "support/Text.h"
#include "views/dialogs/Dialogs.h"
#include "views/widgets/ItemList.h"
#include "views/window/Panels.h"

#include <QMenu>

namespace irscope::views {
namespace {

class BreakpointsPanel : public Panel {
public:
  explicit BreakpointsPanel(Workspace &workspace)
      : Panel(workspace, "breakpoints", "Breakpoints", Workspace::Annotated),
        list_(add(new ItemList(
            workspace, "Breakpoints",
            "Breakpoints and watchpoints appear here. Add one, or click the gutter of a line."))) {
    connect(addControl("Add", "Add a breakpoint"), &QToolButton::clicked, this,
            [this] { askForBreakpoint(workspace_, this); });
    list_->onActivated = [this](const QModelIndex &index) { flip(index.row()); };
    list_->onMenu = [this](const QModelIndex &index, QPoint position) {
      auto *menu = new QMenu(this);
      menu->setAttribute(Qt::WA_DeleteOnClose);
      menu->addAction("Turn on or off", this, [this, row = index.row()] { flip(row); });
      menu->addAction("Remove", this,
                      [this, each = all_.at(index.row())] { workspace_.toggle(each); });
      menu->popup(position);
    };
  }

protected:
  void refresh(int /*changes*/) override {
    all_ = workspace_.annotations().breakpoints;
    const analysis::Hits &hits = workspace_.hits();
    std::vector<Item> items;
    items.reserve(all_.size());
    for (const Breakpoint &each : all_)
      items.push_back(
          {.badge = each.enabled ? "on" : "off",
           .tone = each.enabled ? Tone::Bad : Tone::Neutral,
           .title = explain::describe(workspace_.trace(), each),
           .note = hits.breakpoints == all_ ? qt(counted(hits.counts[items.size()], "hit")) : "…",
           .isFaint = !each.enabled});
    list_->setItems(std::move(items));
  }

private:
  void flip(size_t row) {
    workspace_.annotate([row](Annotations &all) {
      if (row < all.breakpoints.size())
        all.breakpoints[row].enabled = !all.breakpoints[row].enabled;
    });
  }

  ItemList *list_;
  std::vector<Breakpoint> all_;
};

} // namespace

Panel *makeBreakpointsPanel(Workspace &workspace) { return new BreakpointsPanel(workspace); }

} // namespace irscope::views
