#pragma once

#include "explain/stepping/Search.h"
#include "views/state/Workspace.h"

#include <QLineEdit>

class QCheckBox;

namespace irscope::views {

class ItemList;

/// Finds ops, values and patterns, and lists them below itself.
class SearchBox : public QLineEdit {
public:
  /// The list floats over `window`.
  SearchBox(Workspace &workspace, QWidget *window);

protected:
  void keyPressEvent(QKeyEvent *event) override;

private:
  void search();
  void present(std::vector<explain::Match> matches);
  void choose(int row);

  Workspace &workspace_;
  QFrame *popup_;
  QCheckBox *allSteps_;
  ItemList *list_;
  std::vector<explain::Match> matches_;
  client::Tasks tasks_;
};

} // namespace irscope::views
