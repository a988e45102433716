#include "views/window/RunChooser.h"

#include "support/Text.h"
#include "views/commands/FileCommands.h"

#include <QComboBox>

namespace irscope::views {

QWidget *makeRunChooser(Project &project, FileCommands &files) {
  constexpr int kLetters = 18;
  auto *chooser = new QComboBox;
  chooser->setObjectName("run chooser");
  chooser->setAccessibleName("Run");
  chooser->setToolTip("The compiler's runs of passes, in order");
  chooser->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  chooser->setMinimumContentsLength(kLetters);
  const auto showOpenRun = [chooser, &project] {
    const std::vector<Path> &runs = project.runs();
    chooser->setCurrentIndex(std::ranges::find(runs, project.sessionPath()) - runs.begin());
  };
  QObject::connect(&project, &Project::opened, chooser, [chooser, &project, showOpenRun] {
    chooser->clear();
    for (const Path &run : project.runs()) {
      const QString name = client::displayName(run.stem());
      const bool isNumbered = name.section('-', 0, 0).toUInt() > 0 && name.contains('-');
      chooser->addItem(
          qt(concat("Run ", chooser->count() + 1, " of ", project.runs().size(), ": ")) +
          name.section('-', isNumbered ? 1 : 0));
    }
    showOpenRun();
  });
  QObject::connect(chooser, &QComboBox::activated, chooser,
                   [&project, &files, showOpenRun](int index) {
                     // The user may yet decline to leave this run.
                     showOpenRun();
                     files.open(project.runs().at(index));
                   });
  return chooser;
}

} // namespace irscope::views
