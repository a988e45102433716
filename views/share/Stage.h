#pragma once

#include "views/share/Replay.h"
#include "views/share/Shapes.h"
#include "views/state/Workspace.h"

#include <QWidget>

namespace irscope::views {

class GraphCanvas;
class LessonView;
class PictureView;
class SourceEditor;
class StopCard;

/// The window's own views, off the screen. The web page and the slides are what they draw.
class Stage : public QWidget {
public:
  /// Without `hasCard`, the words of the notes are left to the page around it.
  Stage(const Replay &replay, QSize size, bool hasCard);
  ~Stage() override;
  Stage(const Stage &) = delete;
  Stage &operator=(const Stage &) = delete;

  void present(const Slide &slide, const QString &place, bool isAnswered);
  /// Words above some code, as for an exercise.
  void present(const Note &words, std::string_view code);
  /// The one that can be seen, or null.
  [[nodiscard]] PictureView *picture() const;
  /// What it says, for those who cannot see it.
  [[nodiscard]] QString description() const;
  std::vector<Shape> shapes();

private:
  QWidget *makeStepView();
  void showOnly(const QWidget *view);
  void settle();

  bool isLesson_;
  bool hasCard_;
  Workspace workspace_;
  StopCard *card_;
  GraphCanvas *graph_ = nullptr;
  PictureView *picture_ = nullptr;
  QWidget *step_;
  LessonView *stop_;
  SourceEditor *code_;
};

} // namespace irscope::views
