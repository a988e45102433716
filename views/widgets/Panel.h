#pragma once

#include "views/state/Workspace.h"

#include <QBoxLayout>
#include <QMenu>
#include <QToolButton>
#include <QWidget>

namespace irscope::views {

class ElidedLabel;

/// A vertical layout for `owner`, with no margins and no gaps.
QVBoxLayout *tightColumn(QWidget *owner);

/// A view of the workspace. It catches up once for any number of changes, and only while it can be
/// seen.
class View : public QWidget {
public:
  View(Workspace &workspace, int interests);

  /// Catches up now.
  void refreshNow();

protected:
  /// `changes` are Workspace::Change bits, of those that it has an interest in.
  virtual void refresh(int changes) = 0;
  /// Asks for a refresh.
  void invalidate(int changes);
  void showEvent(QShowEvent *event) override;

  Workspace &workspace_;

private:
  int pending_ = Workspace::Everything;
  bool isScheduled_ = false;
};

/// A view with a title, and with controls for the header of its card.
class Panel : public View {
public:
  /// `name` is what notes and lessons call it.
  Panel(Workspace &workspace, const QString &name, const QString &title, int interests);

  [[nodiscard]] QWidget *controls() const { return controls_; }

protected:
  void resizeEvent(QResizeEvent *event) override;
  /// A few words in the header, such as a count.
  void setNote(const QString &text);
  /// Covers the panel while a lesson asks what comes next, since it would tell.
  void coverDuringQuestions();
  QToolButton *addControl(const QString &text, const QString &tip);
  /// A control with a menu.
  QMenu *addMenu(const QString &text, const QString &tip);
  /// Fills the panel, below what was added before.
  template <class Widget> Widget *add(Widget *widget, int stretch = 1) {
    body_->addWidget(widget, stretch);
    return widget;
  }

private:
  QVBoxLayout *body_ = tightColumn(this);
  QWidget *controls_ = new QWidget(this);
  ElidedLabel *note_;
  QWidget *cover_ = nullptr;
};

/// A part of a panel's list. It asks for no more height than its content needs.
class Section : public Panel {
public:
  using Panel::Panel;

  /// With nothing to say, it has no heading either.
  [[nodiscard]] virtual bool applies() const { return true; }
};

/// A key that works in the whole window and is in no menu. With a `label`, the list of keys has it.
void addKey(QWidget *owner, const QString &keys, const QString &label,
            const std::function<void()> &act);

} // namespace irscope::views
