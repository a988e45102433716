#include "views/ir/LocatedSource.h"

#include "analysis/provenance/Locations.h"
#include "client/TextFiles.h"
#include "support/Text.h"
#include "views/ir/SourceEditor.h"
#include "views/widgets/Labels.h"
#include "views/widgets/Panel.h"

namespace irscope::views {

LocatedSource::LocatedSource(const Project &project)
    : project_(project), title_(new ElidedLabel), editor_(new SourceEditor) {
  setObjectName("located source");
  title_->setContentsMargins(8, 4, 8, 4);
  editor_->setReadOnly(true);
  editor_->setAccessibleName("The file that the location names");
  auto *column = tightColumn(this);
  column->addWidget(title_);
  column->addWidget(editor_, 1);
  hide();
}

void LocatedSource::restyle() { editor_->restyle(); }

std::optional<Path> LocatedSource::findFile(const std::string &name) const {
  const Path input = project_.workspace.recording().origin.inputName;
  for (const Path &beside : {project_.sourcePath(), project_.sessionPath(), input, Path()})
    if (std::error_code absent;
        std::filesystem::is_regular_file(beside.parent_path() / name, absent))
      return beside.parent_path() / name;
  return std::nullopt;
}

void LocatedSource::showPlaceOf(OpId op) {
  constexpr uint32_t kLargestMegabytes = 2;
  for (const auto &[name, line] : analysis::sourcePositionsOf(project_.workspace.trace(), op)) {
    const std::optional<Path> file = findFile(name);
    if (!file || name == project_.workspace.recording().origin.inputName)
      continue;
    try {
      if (*file != shown_)
        editor_->setPlainText(qt(client::decodeText(client::readFile(*file, kLargestMegabytes))));
    } catch (const client::UserError &) {
      continue;
    }
    shown_ = *file;
    title_->setText(qt(concat(name, ", line ", line, " (read from disk)")));
    show();
    editor_->setMarks({}, {}, static_cast<int>(line));
    editor_->showLine(static_cast<int>(line));
    return;
  }
  shown_.clear();
  hide();
}

} // namespace irscope::views
