#pragma once

#include "client/Files.h"

#include <QWidget>

#include <functional>

namespace irscope::views {

class ProgressBook;

struct StartActions {
  std::function<void()> browse;
  std::function<void()> startScratch;
  std::function<void(const client::Path &path)> open;
  std::function<void(const QString &name, const std::string &text)> openExample;
};

/// What the window shows with nothing open: examples, lessons and the recent files.
QWidget *makeStartPage(const std::vector<client::Path> &recentFiles, const ProgressBook &progress,
                       const StartActions &actions);

} // namespace irscope::views
