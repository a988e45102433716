#include "views/stepping/StepSlider.h"

#include "explain/stepping/Headline.h"
#include "support/Text.h"
#include "trace/Changes.h"

#include <QAccessibleWidget>

namespace irscope::views {

class StepSlider::Accessible : public QAccessibleWidget, public QAccessibleValueInterface {
public:
  explicit Accessible(StepSlider &slider)
      : QAccessibleWidget(&slider, QAccessible::Slider), workspace_(slider.workspace_) {}

  void *interface_cast(QAccessible::InterfaceType type) override {
    return type == QAccessible::ValueInterface ? static_cast<QAccessibleValueInterface *>(this)
                                               : QAccessibleWidget::interface_cast(type);
  }
  [[nodiscard]] QString text(QAccessible::Text kind) const override {
    return kind == QAccessible::Value         ? qt(place())
           : kind == QAccessible::Description ? qt(phases())
                                              : QAccessibleWidget::text(kind);
  }

  [[nodiscard]] QVariant currentValue() const override { return workspace_.step(); }
  void setCurrentValue(const QVariant &value) override { workspace_.jumpTo(value.toUInt()); }
  [[nodiscard]] QVariant minimumValue() const override { return 0; }
  [[nodiscard]] QVariant maximumValue() const override { return workspace_.trace().stepCount(); }
  [[nodiscard]] QVariant minimumStepSize() const override { return 1; }

private:
  [[nodiscard]] std::string place() const {
    const explain::Outline &outline = workspace_.outline();
    const StepIndex step = workspace_.step();
    const bool hasPhase = step > 0 && step <= outline.stepCount();
    return concat("Step ", step, " of ", workspace_.lastStep(), hasPhase ? ", in " : "",
                  hasPhase ? passName(workspace_.trace(), step) : "", ": ",
                  explain::titleOf(workspace_.trace(), step).text());
  }

  [[nodiscard]] std::string phases() const {
    std::vector<std::string> all;
    for (const explain::Outline::Stretch &stretch :
         workspace_.outline().stretches(workspace_.trace()))
      all.push_back(concat(stretch.title, " from step ", stretch.first));
    return joined(all, ", ");
  }

  Workspace &workspace_;
};

StepSlider::StepSlider(Workspace &workspace, int interests) : View(workspace, interests) {
  QAccessible::installFactory([](const QString &, QObject *object) -> QAccessibleInterface * {
    auto *slider = dynamic_cast<StepSlider *>(object);
    return slider ? new Accessible(*slider) : nullptr;
  });
  setFocusPolicy(Qt::TabFocus);
}

void StepSlider::announceStep() {
  QAccessibleValueChangeEvent change(this, workspace_.step());
  QAccessible::updateAccessibility(&change);
}

} // namespace irscope::views
