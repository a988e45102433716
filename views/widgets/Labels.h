#pragma once

#include "views/look/SentenceLayout.h"
#include "views/state/Workspace.h"

#include <QLabel>

namespace irscope::views {

/// One line of muted plain text that gives way when there is no room.
class ElidedLabel : public QLabel {
public:
  ElidedLabel();
  [[nodiscard]] QSize minimumSizeHint() const override {
    return {0, QLabel::minimumSizeHint().height()};
  }

protected:
  void paintEvent(QPaintEvent *event) override;
  bool event(QEvent *event) override;
};

/// Plain text that wraps.
QLabel *wrappedLabel(const QString &text, bool isMuted = false);

/// A sentence whose names can be clicked.
class SentenceLabel : public QWidget {
public:
  enum class Role : uint8_t { Title, Body };

  SentenceLabel(Workspace &workspace, Role role, int mostLines);

  void setSentence(Sentence sentence);
  [[nodiscard]] const Sentence &sentence() const { return sentence_; }
  [[nodiscard]] std::optional<QPoint> placeOf(const Target &target) const {
    return layoutFor(width()).placeOf(target);
  }

protected:
  void paintEvent(QPaintEvent *event) override;
  void resizeEvent(QResizeEvent *event) override;
  void mouseMoveEvent(QMouseEvent *event) override;
  void mousePressEvent(QMouseEvent *event) override;
  bool event(QEvent *event) override;

private:
  [[nodiscard]] SentenceLayout layoutFor(int width) const;
  void fit();

  Workspace &workspace_;
  Role role_;
  int mostLines_;
  Sentence sentence_;
};

} // namespace irscope::views
