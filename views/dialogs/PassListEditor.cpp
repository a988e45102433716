#include "views/dialogs/PassListEditor.h"

#include "client/Files.h"
#include "support/Text.h"
#include "views/look/Markup.h"
#include "views/state/CatalogLoader.h"
#include "views/widgets/Labels.h"

#include <QCompleter>
#include <QLineEdit>
#include <QPushButton>

namespace irscope::views {
namespace {

QString labelOf(const input::ListedPass &listed) {
  return qt(concat(listed.pass.name, listed.anchors.empty() ? "" : "   on ",
                   joined(listed.anchors, " ")));
}

} // namespace

PassListEditor::PassListEditor()
    : list_(new QListWidget), name_(new QComboBox), options_(new QScrollArea) {
  list_->setAccessibleName("Passes");
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  name_->setAccessibleName("The pass to add");
  name_->setEditable(true);
  name_->setInsertPolicy(QComboBox::NoInsert);
  name_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  name_->lineEdit()->setPlaceholderText("A pass to add");
  name_->completer()->setFilterMode(Qt::MatchContains);
  name_->completer()->setCompletionMode(QCompleter::PopupCompletion);
  options_->setWidgetResizable(true);
  options_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  auto *buttons = new QHBoxLayout;
  buttons->addWidget(name_, 1);
  const auto addButton = [&](const char *label, const std::function<void()> &act) {
    auto *button = new QPushButton(label);
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, act);
    buttons->addWidget(button);
  };
  addButton("Add", [this] { addPass(); });
  addButton("Up", [this] { moveBy(-1); });
  addButton("Down", [this] { moveBy(1); });
  addButton("Remove", [this] {
    if (const int row = list_->currentRow(); row >= 0) {
      passes_.erase(passes_.begin() + row);
      list(row);
      onEdited();
    }
  });
  auto *grid = new QGridLayout(this);
  grid->setContentsMargins(0, 0, 0, 0);
  grid->addWidget(list_, 0, 0);
  grid->addLayout(buttons, 1, 0);
  grid->addWidget(options_, 0, 1, 2, 1);
  grid->setColumnStretch(0, 1);
  grid->setColumnStretch(1, 1);
  connect(list_, &QListWidget::currentRowChanged, this, &PassListEditor::showOptions);
  connect(list_, &QListWidget::itemChanged, this, [this](const QListWidgetItem *item) {
    passes_.at(list_->row(item)).second = item->checkState() == Qt::Checked;
    onEdited();
  });
}

std::string PassListEditor::spell(const Passes &passes) {
  input::PassList on;
  for (const auto &[pass, isOn] : passes)
    if (isOn)
      on.push_back(pass);
  return input::spell(on);
}

void PassListEditor::setPasses(Passes passes) {
  passes_ = std::move(passes);
  list(list_->currentRow());
}

void PassListEditor::showCatalog() {
  const QString typed = name_->currentText();
  for (const std::string &name : std::views::keys(CatalogLoader::catalog().passes))
    name_->addItem(qt(name));
  name_->setEditText(typed);
  showOptions();
}

void PassListEditor::list(int current) {
  {
    const QSignalBlocker quiet(list_);
    list_->clear();
    for (const auto &[listed, isOn] : passes_)
      (new QListWidgetItem(labelOf(listed), list_))
          ->setCheckState(isOn ? Qt::Checked : Qt::Unchecked);
    list_->setCurrentRow(std::min(std::max(current, 0), list_->count() - 1));
  }
  showOptions();
}

void PassListEditor::showOptions() {
  auto *page = new QWidget;
  auto *form = new QFormLayout(page);
  form->setRowWrapPolicy(QFormLayout::WrapLongRows);
  if (const int row = list_->currentRow(); row >= 0) {
    input::ListedPass &listed = passes_.at(row).first;
    const auto &known = CatalogLoader::catalog().passes;
    const auto found = known.find(listed.pass.name);
    const input::Catalog::Pass pass = found == known.end() ? input::Catalog::Pass() : found->second;
    form->addRow(wrappedLabel(qt(pass.summary), true));
    auto *anchors = new QLineEdit(qt(joined(listed.anchors, " ")));
    anchors->setAccessibleName("Runs on");
    anchors->setPlaceholderText("the module; or such as func.func");
    form->addRow("Runs on", anchors);
    connect(anchors, &QLineEdit::textEdited, this, [this, row](const QString &text) {
      std::vector<std::string> &names = passes_.at(row).first.anchors = {};
      for (const QString &name : text.split(' ', Qt::SkipEmptyParts))
        names.push_back(name.toStdString());
      const QSignalBlocker quiet(list_);
      list_->item(row)->setText(labelOf(passes_.at(row).first));
      onEdited();
    });
    for (const input::Catalog::Option &option : pass.options)
      addOption(*form, option);
  }
  options_->setWidget(page);
}

void PassListEditor::addOption(QFormLayout &form, const input::Catalog::Option &option) {
  const int row = list_->currentRow();
  auto *field = new QComboBox;
  field->setObjectName(qt(option.key));
  field->setToolTip(plainTip(qt(option.summary)));
  field->setEditable(true);
  field->setInsertPolicy(QComboBox::NoInsert);
  field->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  field->setMinimumContentsLength(8);
  field->lineEdit()->setPlaceholderText("default");
  field->addItem("");
  for (const std::string &value : option.values)
    field->addItem(qt(value));
  field->setEditText(qt(input::optionOf(passes_.at(row).first.pass, option.key).value_or("")));
  connect(field, &QComboBox::editTextChanged, this,
          [this, row, key = option.key](const QString &text) {
            const std::string value = text.trimmed().toStdString();
            input::setOption(passes_.at(row).first.pass, key,
                             value.empty() ? std::nullopt : std::optional<std::string_view>(value));
            onEdited();
          });
  form.addRow(qt(option.key), field);
}

void PassListEditor::addPass() {
  const std::string name = name_->currentText().trimmed().toStdString();
  if (name.empty())
    return;
  const int row = list_->currentRow();
  passes_.insert(passes_.begin() + row + 1, {{{}, {name}}, true});
  name_->clearEditText();
  list(row + 1);
  onEdited();
}

void PassListEditor::moveBy(int rows) {
  const int row = list_->currentRow();
  if (row < 0 || row + rows < 0 || row + rows >= list_->count())
    return;
  std::swap(passes_.at(row), passes_.at(row + rows));
  list(row + rows);
  onEdited();
}

} // namespace irscope::views
