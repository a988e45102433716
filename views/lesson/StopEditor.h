#pragma once

#include "client/Debouncer.h"
#include "views/state/Workspace.h"

#include <QCheckBox>
#include <QPushButton>
#include <QWidget>

namespace irscope::views {

class LessonView;
class StopCard;
class StopForm;

/// A note's form, beside the stop as a student will see it.
class StopEditor : public QWidget {
public:
  /// Edits the note at `index` of the workspace, or writes a new one.
  StopEditor(Workspace &workspace, std::optional<size_t> index);
  ~StopEditor() override;
  StopEditor(const StopEditor &) = delete;
  StopEditor &operator=(const StopEditor &) = delete;

  /// Keeps what was written, if anything was.
  void finish();

  std::function<void()> onClosed;

private:
  void preview();
  void save();
  void cancel();

  Workspace &workspace_;
  /// The run that the note is on. Meanwhile another may take its place in the workspace.
  Workspace shown_;
  bool isNew_;
  Note note_;
  StopForm *form_;
  Note untouched_;
  StopCard *card_;
  LessonView *view_;
  QCheckBox *showsAnswer_ = new QCheckBox("Preview the answer");
  QPushButton *save_ = new QPushButton("Save the note");
  client::Debouncer debouncer_;
};

} // namespace irscope::views
