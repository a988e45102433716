#pragma once

#include "jobs/Files.h"

#include <QWidget>

#include <functional>

namespace irscope::views {

class ProgressBook;

struct StartActions {
  std::function<void()> browse;
  std::function<void()> startScratch;
  std::function<void(const jobs::Path &path)> open;
};

/// What the window shows with nothing open: the lessons and the recent files.
QWidget *makeStartPage(const std::vector<jobs::Path> &recentFiles, const ProgressBook &progress,
                       const StartActions &actions);

} // namespace irscope::views
