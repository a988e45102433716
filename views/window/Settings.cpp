#include "views/window/Settings.h"

#include "views/commands/FileCommands.h"
#include "views/lesson/LessonMode.h"
#include "views/look/Appearance.h"
#include "views/window/Docks.h"
#include "views/window/PanelLayout.h"

#include <QScreen>
#include <QSettings>

namespace irscope::views {

void restoreSettings(PanelLayout &panels, FileCommands &files) {
  constexpr QSize kRoomForFrame{8, 40};
  const QSettings settings;
  Appearance::instance().set(static_cast<Appearance::Mode>(settings.value("theme").toInt()),
                             settings.value("zoom", 1).toDouble());
  QWidget &window = panels.window();
  if (!window.restoreGeometry(settings.value("geometry").toByteArray()))
    window.resize(window.size().boundedTo(window.screen()->availableSize() - kRoomForFrame));
  panels.docks().setState(settings.value("docks").toMap());
  panels.presentationZoom = settings.value("presentationZoom").toDouble();
  ProgressBook &progress = panels.lessonMode().progress;
  progress.entries = settings.value("lessons").toMap();
  // Another window may have made progress in another lesson.
  progress.onChanged = [&progress](const QString &key) {
    QSettings now;
    QVariantMap all = now.value("lessons").toMap();
    all[key] = progress.entries[key];
    now.setValue("lessons", all);
  };

  // As bytes, since a name need not be UTF-8. QSettings reads a list of one string as that string.
  const QVariant recent = settings.value("recent");
  for (const QVariant &path :
       recent.typeId() == QMetaType::QString ? QVariantList{recent} : recent.toList())
    files.recentFiles.emplace_back(path.toByteArray().toStdString());
  files.onRecentFilesChanged = [&files] {
    QVariantList paths;
    for (const Path &path : files.recentFiles)
      paths << QByteArray::fromStdString(path);
    QSettings().setValue("recent", paths);
  };
}

void saveSettings(const PanelLayout &panels) {
  QSettings settings;
  settings.setValue("geometry", panels.window().saveGeometry());
  settings.setValue("docks", panels.docks().state());
  settings.setValue("presentationZoom", panels.presentationZoom);
  settings.setValue("theme", static_cast<int>(Appearance::instance().mode()));
  settings.setValue("zoom", theme().zoom);
}

} // namespace irscope::views
