#pragma once

#include <QWidget>

#include <functional>

namespace irscope::views {

struct StartActions {
  std::function<void()> browse;
  std::function<void(const QString &path)> open;
};

/// What the window shows with nothing open: the lessons and the recent files.
QWidget *makeStartPage(const QStringList &recentFiles, const StartActions &actions);

} // namespace irscope::views
