#pragma once

#include "input/Catalog.h"
#include "input/PassList.h"

#include <QComboBox>
#include <QFormLayout>
#include <QListWidget>
#include <QScrollArea>
#include <QWidget>
#include <functional>

namespace irscope::views {

/// A pipeline as a list of passes, each of which can be switched off, moved and given options.
class PassListEditor : public QWidget {
public:
  /// Each with whether it is on.
  using Passes = std::vector<std::pair<input::ListedPass, bool>>;

  PassListEditor();

  [[nodiscard]] const Passes &passes() const { return passes_; }
  void setPasses(Passes passes);
  /// Of those that are on.
  [[nodiscard]] static std::string spell(const Passes &passes);
  /// Shows what the catalog says of the passes, once that is there.
  void showCatalog();

  /// The user has changed the list.
  std::function<void()> onEdited;

private:
  void list(int current);
  void showOptions();
  void addOption(QFormLayout &form, const input::Catalog::Option &option);
  void addPass();
  void moveBy(int rows);

  Passes passes_;
  QListWidget *list_;
  QComboBox *name_;
  QScrollArea *options_;
};

} // namespace irscope::views
