#include "views/widgets/ItemList.h"
#include "views/window/Panels.h"

namespace irscope::views {
namespace {

class FindingsPanel : public Panel {
public:
  explicit FindingsPanel(Workspace &workspace)
      : Panel(workspace, "findings", "Findings", Workspace::Analyzed | Workspace::Selected),
        list_(add(new ItemList(workspace, "Findings",
                               "Unsafe hoists, leaks, leftover casts and passes that did nothing "
                               "appear here. There are none so far."))) {
    coverDuringQuestions();
    demonstrate_ = addControl(
        "Run it", "Demonstrate the unsafe finding, by running the IR before and after it (F8)");
    connect(demonstrate_, &QToolButton::clicked, &workspace, &Workspace::demonstrationRequested);
    // The count is in the tab, which is seen while the panel is not.
    const auto count = [this] {
      setWindowTitle(workspace_.showsQuestion()
                         ? "Findings"
                         : QString("Findings (%1)").arg(workspace_.analyses().findings.size()));
    };
    connect(&workspace, &Workspace::changed, this, count);
    connect(&workspace, &Workspace::askingChanged, this, count);
  }

protected:
  void refresh(int changes) override {
    const std::shared_ptr<const Analyses> analyses = workspace_.document()->analyses;
    const std::vector<explain::Finding> &all = analyses->findings;
    if (changes != Workspace::Selected)
      list_->setItems(all.size(), [this, analyses](size_t row) {
        const explain::Finding &each = analyses->findings[row];
        Item item{qt(each.kind), each.isUnsafe ? Tone::Bad : Tone::Warning};
        if (exists(each.function))
          item.title << explain::Namer(workspace_.trace()).symbol(each.function);
        item.detail = each.explanation;
        item.target = each.op;
        item.step =
            each.isAboutResult && !each.isUnsafe ? workspace_.trace().stepCount() : each.step;
        item.linkStep = item.step;
        return item;
      });
    demonstrate_->setVisible(std::ranges::any_of(all, [](auto &each) { return each.isUnsafe; }));
    const auto found = std::ranges::find(all, workspace_.selectedOp(), &explain::Finding::op);
    if (found == all.end() || !list_->currentIndex().isValid() ||
        all[list_->currentIndex().row()].op != found->op)
      list_->highlightRow(all, found);
  }

private:
  ItemList *list_;
  QToolButton *demonstrate_ = nullptr;
};

} // namespace

Panel *makeFindingsPanel(Workspace &workspace) { return new FindingsPanel(workspace); }

} // namespace irscope::views
