#pragma once

#include <QVariantMap>

#include <functional>

namespace irscope::views {

/// How far a student has come in one lesson.
struct Progress {
  int furthestStop = 0;
  bool isSolved = false;
  /// What the exercise's fields hold; empty until they were edited.
  QString answer;
  QString pipeline;
};

/// The progress in all lessons. A lesson is known by its title and its input, wherever its file is.
class ProgressBook {
public:
  static QString keyOf(std::string_view title, std::string_view input);

  [[nodiscard]] Progress of(const QString &key) const;
  void update(const QString &key, const std::function<void(Progress &)> &edit);

  /// For the settings.
  QVariantMap entries;
  std::function<void(const QString &key)> onChanged;
};

} // namespace irscope::views
