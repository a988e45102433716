#include "views/dialogs/Dialogs.h"
#include "views/widgets/ItemList.h"
#include "views/window/Panels.h"

#include <QMenu>

namespace irscope::views {
namespace {

class NotesPanel : public Panel {
public:
  explicit NotesPanel(Workspace &workspace)
      : Panel(workspace, "notes", "Notes", Workspace::Annotated),
        list_(
            add(new ItemList(workspace, "Notes",
                             "Bookmarks and notes appear here. In order they make a tour, which is "
                             "saved with the session."))) {
    connect(addControl("Add", "Write a note on this step"), &QToolButton::clicked, this,
            [this] { askForNote(workspace_, std::nullopt, this); });
    list_->onActivated = [this](const QModelIndex &index) {
      emit workspace_.tourStopRequested(index.row());
    };
    list_->onMenu = [this](const QModelIndex &index, QPoint position) {
      showMenu(index.row(), position);
    };
  }

protected:
  void refresh(int /*changes*/) override {
    std::vector<Item> items;
    for (const Note &note : workspace_.annotations().notes)
      items.push_back({.badge = QString::number(items.size() + 1),
                       .tone = Tone::Info,
                       .title = Sentence(note.title),
                       .note = QString("step %1").arg(note.step)});
    list_->setItems(std::move(items));
  }

private:
  void showMenu(size_t row, QPoint position) {
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    // Its row would then be another note's.
    connect(&workspace_, &Workspace::changed, menu, [menu](int changes) {
      if (changes & Workspace::Annotated)
        menu->close();
    });
    const size_t count = workspace_.annotations().notes.size();
    const auto swapWith = [this, row](size_t other) {
      return [this, row, other] {
        workspace_.annotate(
            [=](Annotations &all) { std::swap(all.notes.at(row), all.notes.at(other)); });
      };
    };
    menu->addAction("Edit…", this, [this, row] { askForNote(workspace_, row, this); });
    menu->addAction("Move up", this, swapWith(row - 1))->setEnabled(row > 0);
    menu->addAction("Move down", this, swapWith(row + 1))->setEnabled(row + 1 < count);
    menu->addAction("Remove", this, [this, row] {
      workspace_.annotate([row](Annotations &all) {
        all.notes.erase(all.notes.begin() + static_cast<ptrdiff_t>(row));
      });
    });
    menu->popup(position);
  }

  ItemList *list_;
};

} // namespace

Panel *makeNotesPanel(Workspace &workspace) { return new NotesPanel(workspace); }

} // namespace irscope::views
