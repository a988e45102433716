#pragma once

#include "views/look/SentenceLayout.h"
#include "views/state/Workspace.h"

#include <QLabel>

namespace irscope::views {

/// One line of plain text that gives way when there is no room. Unlike a QLabel, it does not have
/// the window laid out again when its text changes.
class ElidedLabel : public QWidget {
  Q_OBJECT

public:
  explicit ElidedLabel(Qt::Alignment alignment = Qt::AlignLeft, bool isMuted = true);

  [[nodiscard]] const QString &text() const { return text_; }
  void setText(const QString &text);
  [[nodiscard]] QSize sizeHint() const override { return {0, fontMetrics().height()}; }

protected:
  void paintEvent(QPaintEvent *event) override;
  bool event(QEvent *event) override;

private:
  QString text_;
  Qt::Alignment alignment_;
  bool isMuted_;
};

/// Plain text that wraps.
QLabel *wrappedLabel(const QString &text, bool isMuted = false);

/// A sentence whose names can be clicked.
class SentenceLabel : public QWidget {
public:
  enum class Role : uint8_t { Title, Body };

  SentenceLabel(Workspace &workspace, Role role, int mostLines);

  void setSentence(Sentence sentence, std::optional<Tone> tone = std::nullopt);

protected:
  void paintEvent(QPaintEvent *event) override;
  void resizeEvent(QResizeEvent *event) override;
  void mouseMoveEvent(QMouseEvent *event) override;
  void mousePressEvent(QMouseEvent *event) override;
  bool event(QEvent *event) override;

private:
  [[nodiscard]] const SentenceLayout &lines() const;
  void fit();

  Workspace &workspace_;
  Role role_;
  int mostLines_;
  Sentence sentence_;
  std::optional<Tone> tone_;
  mutable std::optional<SentenceLayout> lines_;
};

} // namespace irscope::views
