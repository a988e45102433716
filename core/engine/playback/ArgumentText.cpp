#include "playback/ArgumentText.h"

#include "check/Evaluate.h"
#include "check/Program.h"
#include "session/Playback.h"
#include "support/Text.h"

#include <mlir/AsmParser/AsmParser.h>
#include <mlir/IR/TypeUtilities.h>

namespace irscope::interpreter {
namespace {

using llvm::StringRef;

/// Each function throws BadRequest.
class Reader {
public:
  Reader(mlir::Type type, const std::string &subject)
      : type_(type), element_(mlir::getElementTypeOrSelf(type)), subject_(subject) {}

  Argument argument(StringRef text);

private:
  [[noreturn]] void refuse(const std::string &why) const {
    throw BadRequest(concat(subject_, " is ", llvm::to_string(type_), ", ", why));
  }
  [[nodiscard]] mlir::Attribute attribute(StringRef text, mlir::Type type) const;
  [[nodiscard]] mlir::Attribute number(StringRef text) const;
  void list(StringRef &text, size_t depth);
  mlir::Attribute elements(StringRef text);
  [[nodiscard]] Strided strided(mlir::Attribute elements, StringRef text) const;

  mlir::Type type_;
  mlir::Type element_;
  const std::string &subject_;
  Shape sizes_;
  std::optional<size_t> rank_;
  std::vector<mlir::Attribute> numbers_;
};

mlir::Attribute Reader::attribute(StringRef text, mlir::Type type) const {
  const mlir::ScopedDiagnosticHandler quiet(type_.getContext(), [](mlir::Diagnostic &) {});
  size_t length = 0;
  const mlir::Attribute value = mlir::parseAttribute(text, type_.getContext(), type, &length);
  if (!value || length < text.size())
    refuse(concat("and '", text, "' is no such value"));
  return value;
}

mlir::Attribute Reader::number(StringRef text) const {
  // MLIR would not take "1" for a float.
  if (double real = 0; isa<mlir::FloatType>(element_) && !text.getAsDouble(real))
    return mlir::FloatAttr::get(element_, real);
  const auto value = dyn_cast<mlir::TypedAttr>(attribute(text, element_));
  if (!isa_and_present<mlir::IntegerAttr, mlir::FloatAttr>(value) || value.getType() != element_)
    refuse(concat("and '", text, "' is no ", llvm::to_string(element_)));
  return value;
}

void Reader::list(StringRef &text, size_t depth) {
  text = text.ltrim();
  if (!text.consume_front("[")) {
    const StringRef word = text.take_until([](char c) { return c == ',' || c == ']'; });
    text = text.drop_front(word.size());
    numbers_.push_back(number(word.trim()));
    if (rank_.value_or(depth) != depth)
      refuse("and the rows of its list are not all alike");
    rank_ = depth;
    return;
  }
  if (depth == kMostPlayedRank)
    refuse("and its list nests too deeply");
  if (sizes_.size() == depth)
    sizes_.push_back(-1);
  int64_t count = 0;
  for (; !(text = text.ltrim()).consume_front("]"); ++count) {
    if (text.empty() || (count > 0 && !text.consume_front(",")))
      refuse("and its list lacks a comma or a closing bracket");
    list(text, depth + 1);
  }
  if (sizes_[depth] >= 0 && sizes_[depth] != count)
    refuse("and the rows of its list are not all alike");
  sizes_[depth] = count;
}

mlir::Attribute Reader::elements(StringRef text) {
  const auto shaped = cast<mlir::ShapedType>(type_);
  if (text.starts_with("dense")) {
    const bool isTyped = text.contains(':') || !shaped.hasStaticShape();
    const auto value = dyn_cast<mlir::ElementsAttr>(attribute(
        text, isTyped ? mlir::Type() : mlir::RankedTensorType::get(shaped.getShape(), element_)));
    if (!value || value.getElementType() != element_)
      refuse("and the attribute has other elements");
    sizes_.assign(value.getShapedType().getShape().begin(), value.getShapedType().getShape().end());
    return value;
  }
  if (!element_.isIntOrIndexOrFloat())
    refuse("which takes an attribute such as dense<…>");
  list(text, 0);
  if (!text.trim().empty() || rank_.value_or(sizes_.size()) != sizes_.size())
    refuse("and its text is not one list of numbers");
  if (sizes_.empty() && shaped.hasStaticShape())
    sizes_.assign(shaped.getShape().begin(), shaped.getShape().end());
  return mlir::DenseElementsAttr::get(mlir::RankedTensorType::get(sizes_, element_), numbers_);
}

Strided Reader::strided(mlir::Attribute elements, StringRef text) const {
  const auto memref = dyn_cast<mlir::MemRefType>(type_);
  const auto layout = dyn_cast<mlir::StridedLayoutAttr>(attribute(text, {}));
  llvm::SmallVector<int64_t> strides;
  int64_t offset = 0;
  const auto allows = [](int64_t fixed, int64_t given) {
    return mlir::ShapedType::isDynamic(fixed) || fixed == given;
  };
  if (!memref || !layout || !layout.hasStaticLayout() ||
      failed(memref.getStridesAndOffset(strides, offset)) || !allows(offset, layout.getOffset()) ||
      !std::ranges::equal(strides, layout.getStrides(), allows) ||
      !CellRange{layout.getOffset(), {sizes_.begin(), sizes_.end()}, layout.getStrides().vec()}
           .isModest())
    refuse(concat("which does not allow the layout ", text));
  return {elements, layout};
}

Argument Reader::argument(StringRef text) {
  const auto shaped = dyn_cast<mlir::ShapedType>(type_);
  if (!shaped)
    return number(text.trim());
  const size_t layoutStart = std::min(text.find("strided<"), text.size());
  const mlir::Attribute value = elements(text.take_front(layoutStart).trim());
  if (shaped.hasRank() && failed(mlir::verifyCompatibleShape(shaped.getShape(), sizes_)))
    refuse(sizes_.empty() ? "so it needs a list of numbers"
                          : "but its list has the sizes " + listed(sizes_));
  // At a step where it is still a tensor, it has no layout.
  if (layoutStart == text.size() || isa<mlir::TensorType>(type_))
    return value;
  return strided(value, text.drop_front(layoutStart).trim());
}

void write(Indices sizes, int64_t &position, llvm::function_ref<int64_t(int64_t)> numberAt,
           std::string &text) {
  if (sizes.empty()) {
    text += std::to_string(numberAt(position++));
    return;
  }
  text += '[';
  for (int64_t index = 0; index < sizes.front(); ++index) {
    text += index ? ", " : "";
    write(sizes.drop_front(), position, numberAt, text);
  }
  text += ']';
}

} // namespace

Argument argumentOf(StringRef text, mlir::Type type, const std::string &subject) {
  return Reader(type, subject).argument(text);
}

std::string nestedList(Indices sizes, llvm::function_ref<int64_t(int64_t)> numberAt) {
  std::string text;
  int64_t position = 0;
  write(sizes, position, numberAt, text);
  return text;
}

} // namespace irscope::interpreter
