#include "window/Application.h"

#include <QApplication>
#include <QDir>
#include <QFontDatabase>

namespace irscope::cli {

std::unique_ptr<QCoreApplication> paintingApplication(int &count, char **words) {
  auto application = std::make_unique<QApplication>(count, words);
  // The portable archive brings its own fonts.
  for (const QFileInfo &font :
       QDir(QCoreApplication::applicationDirPath() + "/../share/irscope/fonts")
           .entryInfoList(QDir::Files))
    QFontDatabase::addApplicationFont(font.filePath());
  return application;
}

} // namespace irscope::cli
