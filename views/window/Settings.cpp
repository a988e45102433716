#include "views/window/Settings.h"

#include "views/commands/FileCommands.h"
#include "views/lesson/LessonMode.h"
#include "views/look/Appearance.h"
#include "views/state/Project.h"
#include "views/window/Docks.h"
#include "views/window/PanelLayout.h"

#include <QScreen>
#include <QSettings>

namespace irscope::views {

void restoreSettings(PanelLayout &panels, Project &project, FileCommands &files) {
  constexpr QSize kRoomForFrame{8, 40};
  const QSettings settings;
  Appearance::instance().set(static_cast<Appearance::Mode>(settings.value("theme").toInt()),
                             settings.value("zoom", 1).toDouble());
  QWidget &window = panels.window();
  if (!window.restoreGeometry(settings.value("geometry").toByteArray()))
    window.resize(window.size().boundedTo(window.screen()->availableSize() - kRoomForFrame));
  panels.docks().setState(settings.value("docks").toMap());
  panels.presentationZoom = settings.value("presentationZoom").toDouble();
  panels.stepsPerSecond =
      std::max(settings.value("stepsPerSecond", panels.stepsPerSecond).toInt(), 1);
  project.followsDisk = settings.value("followsDisk").toBool();
  panels.editorCommand = settings.value("editor").toString();
  panels.stopsAtCleanUps = settings.value("stopsAtCleanUps").toBool();
  const QVariantList pipelines = settings.value("pipelines").toList();
  for (qsizetype index = 0; index + 1 < pipelines.size(); index += 2)
    project.pipelines[pipelines[index].toByteArray().toStdString()] =
        pipelines[index + 1].toByteArray().toStdString();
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

void saveSettings(const PanelLayout &panels, const Project &project) {
  QSettings settings;
  settings.setValue("geometry", panels.window().saveGeometry());
  settings.setValue("docks", panels.docks().state());
  settings.setValue("presentationZoom", panels.presentationZoom);
  settings.setValue("stepsPerSecond", panels.stepsPerSecond);
  settings.setValue("followsDisk", project.followsDisk);
  settings.setValue("editor", panels.editorCommand);
  settings.setValue("stopsAtCleanUps", panels.stopsAtCleanUps);
  QVariantList pipelines;
  for (const auto &[file, pipeline] : project.pipelines)
    if (std::error_code absent; std::filesystem::exists(file, absent))
      pipelines << QByteArray::fromStdString(file) << QByteArray::fromStdString(pipeline);
  settings.setValue("pipelines", pipelines);
  settings.setValue("theme", static_cast<int>(Appearance::instance().mode()));
  settings.setValue("zoom", theme().zoom);
}

} // namespace irscope::views
