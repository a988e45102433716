#include "explain/findings/Harm.h"
#include "views/overview/Sections.h"
#include "views/widgets/ItemList.h"

namespace irscope::views {
namespace {

/// One row for each kind of finding, the most harmful first. It opens to those of its kind.
class FindingsSection : public Section {
public:
  explicit FindingsSection(Workspace &workspace)
      : Section(workspace, "findings", "Findings", Workspace::Analyzed),
        list_(add(new ItemList(workspace, "Findings", ""))),
        demonstrate_(addControl(
            "Run it",
            "Demonstrate the unsafe finding, by running the IR before and after it (F8)")) {
    connect(demonstrate_, &QToolButton::clicked, &workspace, &Workspace::demonstrationRequested);
    list_->onActivated = [this](const QModelIndex &index) {
      const auto [group, finding] = rows_.at(index.row());
      if (finding) {
        workspace_.jumpTo(stepOf(*finding));
        workspace_.reveal(finding->op);
        return;
      }
      if (!opened_.erase(group->title))
        opened_.insert(group->title);
      invalidate(Workspace::Analyzed);
    };
  }

  [[nodiscard]] bool applies() const override { return !workspace_.analyses().findings.empty(); }

protected:
  void refresh(int changes) override {
    if (changes & Workspace::Opened)
      opened_.clear();
    analyses_ = workspace_.document()->analyses;
    groups_ = explain::groupsOf(analyses_->findings);
    rows_.clear();
    for (const explain::FindingGroup &group : groups_) {
      if (group.members.size() > 1)
        rows_.emplace_back(&group, nullptr);
      if (group.members.size() == 1 || opened_.contains(group.title))
        for (const explain::Finding *finding : group.members)
          rows_.emplace_back(&group, finding);
    }
    list_->setItems(rows_.size(),
                    [this](size_t row) { return itemOf(*rows_[row].first, rows_[row].second); });
    demonstrate_->setVisible(!groups_.empty() && groups_.front().isUnsafe);
  }

private:
  [[nodiscard]] StepIndex stepOf(const explain::Finding &finding) const {
    return finding.isAboutResult && !finding.isUnsafe ? workspace_.trace().stepCount()
                                                      : finding.step;
  }

  /// With no `finding`, the row of the whole group.
  [[nodiscard]] Item itemOf(const explain::FindingGroup &group,
                            const explain::Finding *finding) const {
    const bool isMember = finding && group.members.size() > 1;
    Item item{.depth = isMember ? 1 : 0, .isAlarming = group.isUnsafe, .isBold = !isMember};
    if (!isMember) {
      std::tie(item.badge, item.tone) =
          group.isUnsafe ? std::pair("unsafe", Tone::Bad) : std::pair("", Tone::Warning);
      item.title << (finding ? "" : opened_.contains(group.title) ? "▾ " : "▸ ") << group.title;
    }
    if (!finding) {
      item.note = qt(counted(group.members.size(), "time"));
      return item;
    }
    if (exists(finding->function))
      item.title << (isMember ? "In " : " in ")
                 << explain::Namer(workspace_.trace()).symbol(finding->function);
    item.note = QString("step %1").arg(finding->step);
    item.detail = finding->explanation;
    item.target = finding->op;
    item.linkStep = stepOf(*finding);
    return item;
  }

  ItemList *list_;
  QToolButton *demonstrate_;
  std::shared_ptr<const Analyses> analyses_;
  std::vector<explain::FindingGroup> groups_;
  std::vector<std::pair<const explain::FindingGroup *, const explain::Finding *>> rows_;
  std::set<std::string> opened_;
};

} // namespace

Section *makeFindingsSection(Workspace &workspace) { return new FindingsSection(workspace); }

} // namespace irscope::views
