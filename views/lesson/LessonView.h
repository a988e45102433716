#pragma once

#include "client/RecordRequest.h"
#include "lessons/Staging.h"
#include "views/picture/Player.h"
#include "views/widgets/Panel.h"

namespace irscope::views {

struct Drawing;
class IrView;
class Pane;
class PictureView;
class SourceEditor;

/// The code and the one picture of a stop. What the stop does not need takes no room.
class LessonView : public View {
public:
  /// It moves `workspace` to the steps that it shows.
  explicit LessonView(Workspace &workspace);

  /// Without `mayRun`, it leaves out a picture whose runs the session does not have.
  void present(lessons::Staging staging, lessons::PictureRuns runs, MomentIndex moment,
               bool mayRun);

  void present(const Note &stop, bool isAnswered, bool mayRun);
  /// Set for an export, which lays its graphs out beforehand.
  const Drawing *drawing = nullptr;

protected:
  void resizeEvent(QResizeEvent *event) override;
  void refresh(int changes) override;

private:
  void showPanel();
  void showPicture(MomentIndex moment, bool mayRun);
  void changeArguments();

  void arrange();
  /// Makes the code as large as fits, so that it can be read from the back of a room.
  void scaleCode();
  void markLine(uint32_t line);

  lessons::Staging staging_;
  lessons::PictureRuns runs_;
  SourceEditor *source_;
  IrView *ir_;
  PictureView *picture_;
  Pane *sourcePane_;
  Pane *irPane_;
  Pane *picturePane_;
  Pane *panelPane_ = nullptr;
  QToolButton *changeArguments_;
  View *headline_;
  QBoxLayout *row_ = new QHBoxLayout;
  QWidget *codeBox_ = new QWidget;
  QBoxLayout *code_ = new QHBoxLayout(codeBox_);
  Player player_{workspace_};
};

} // namespace irscope::views
