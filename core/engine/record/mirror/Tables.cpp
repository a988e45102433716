#include "record/mirror/Tables.h"

#include "record/meaning/Types.h"
#include "support/Hex.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Endian.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/IR/BuiltinTypes.h>

namespace irscope::record {
namespace {

using namespace mlir;

constexpr size_t kLongestSharedText = 4096;
constexpr size_t kSmallestWeight = 8192;
/// More than any view shows of an attribute.
constexpr size_t kPrintedBytes = 256;

std::string quoted(StringRef text) {
  std::string result = "\"";
  llvm::raw_string_ostream stream(result);
  llvm::printEscapedString(text, stream);
  return result + '"';
}

Attribute layoutSpecOf(Operation *op) {
  if (op->getNumRegions() == 0)
    return {};
  if (auto module = dyn_cast<ModuleOp>(op))
    return module.getDataLayoutSpec();
  auto owner = dyn_cast<DataLayoutOpInterface>(op);
  return owner ? owner.getDataLayoutSpec() : Attribute();
}

std::string shapeOf(ShapedType type) {
  if (!type.hasRank())
    return "*";
  return llvm::join(llvm::map_range(type.getShape(),
                                    [](int64_t size) {
                                      return ShapedType::isDynamic(size) ? "?"
                                                                         : std::to_string(size);
                                    }),
                    "x");
}

class ResourceWriter : public AsmResourceBuilder {
public:
  /// Gets a key, and a value as some text, some bytes, and more text.
  using Write = function_ref<void(StringRef, StringRef, ArrayRef<char>, StringRef)>;

  explicit ResourceWriter(Write write) : write_(write) {}

  void buildBool(StringRef key, bool data) override {
    write_(key, data ? "true" : "false", {}, "");
  }
  void buildString(StringRef key, StringRef data) override { write_(key, quoted(data), {}, ""); }
  void buildBlob(StringRef key, ArrayRef<char> data, uint32_t alignment) override {
    std::string header(sizeof alignment, '\0');
    llvm::support::endian::write32le(header.data(), alignment);
    write_(key, "\"0x" + llvm::toHex(header), data, "\"");
  }

private:
  Write write_;
};

} // namespace

bool isWeight(Attribute attribute) {
  const auto dense = dyn_cast_if_present<DenseIntOrFPElementsAttr>(attribute);
  return dense && dense.getRawData().size() >= kSmallestWeight;
}

std::string keywordOrString(StringRef text) {
  const auto continues = [](char c) { return llvm::isAlnum(c) || StringRef("_$.").contains(c); };
  const bool bare =
      !text.empty() && (llvm::isAlpha(text[0]) || text[0] == '_') && llvm::all_of(text, continues);
  return bare ? text.str() : quoted(text);
}

Tables::Tables(MLIRContext *context) : state_(context) {}

void Tables::findLayouts(Operation *root) {
  root->walk([&](Operation *op) { hasInnerLayouts_ |= op != root && layoutSpecOf(op); });
  scope_ = &layoutAround(root);
}

const Tables::Layout &Tables::layoutAround(Operation *op) {
  for (; op; op = op->getParentOp())
    if (const Attribute spec = layoutSpecOf(op)) {
      std::unique_ptr<Layout> &known = layouts_[spec];
      if (!known)
        known = std::make_unique<Layout>(spec, DataLayout::closest(op));
      return *known;
    }
  return defaultLayout_;
}

Attribute Tables::useLayoutAround(Operation *op) {
  if (hasInnerLayouts_)
    scope_ = &layoutAround(op);
  return scope_->spec;
}

StringId Tables::append(std::string text) {
  rows.strings.push_back(std::move(text));
  texts_.emplace_back();
  return StringId{static_cast<uint32_t>(texts_.size() - 1)};
}

StringId Tables::appendWeight(StringRef before, ArrayRef<char> bytes, StringRef after) {
  const std::string_view all(bytes.data(), bytes.size());
  const bool isLarge = all.size() >= kSmallestWeight;
  std::string text = before.str();
  appendHex(text, isLarge ? all.substr(0, kPrintedBytes) : all);
  const StringId id = append(text.append(isLarge ? kWeightMark : "").append(after));
  if (isLarge)
    rows.weights.push_back({id, all.substr(kPrintedBytes)});
  return id;
}

StringId Tables::string(StringRef text) {
  if (text.empty())
    return StringId::None;
  const auto [entry, isNew] = strings_.try_emplace(text);
  if (isNew) {
    entry->second = append(text.str());
    texts_.back() = &*entry;
  }
  return entry->second;
}

TypeId Tables::type(Type type) {
  if (const auto found = types_.find({type, scope_->spec}); found != types_.end())
    return found->second;
  const auto printed = [this](auto item) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    item.print(stream, state_);
    return string(text);
  };
  TypeRow row{printed(type), kindOf(type)};
  if (row.kind != TypeKind::Other && !isa<ShapedType>(type)) {
    row.element = row.text;
    row.elementBytes = elementBytes(type, scope_->layout);
  } else if (row.kind != TypeKind::Other) {
    const auto shaped = cast<ShapedType>(type);
    row.shape = string(shapeOf(shaped));
    row.element = printed(shaped.getElementType());
    row.elementBytes = elementBytes(shaped.getElementType(), scope_->layout);
    if (const auto memref = dyn_cast<MemRefType>(type); memref && !memref.getLayout().isIdentity())
      row.layout = printed(Attribute(memref.getLayout()));
    if (const auto memref = dyn_cast<BaseMemRefType>(type); memref && memref.getMemorySpace())
      row.memorySpace = printed(memref.getMemorySpace());
  }
  return types_[{type, scope_->spec}] = addType(row);
}

TypeId Tables::addType(const TypeRow &row) {
  rows.types.push_back(row);
  return TypeId{++typeCount_};
}

FormId Tables::addForm(const FormRow &row) {
  rows.forms.push_back(row);
  return FormId{++formCount_};
}

std::string Tables::print(Attribute attribute) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  attribute.print(stream, state_);
  return text;
}

StringId Tables::attribute(Attribute attribute, bool elideType) {
  const auto [entry, isNew] = attributes_.try_emplace({attribute, elideType});
  if (!isNew)
    return entry->second;
  std::string text;
  llvm::raw_string_ostream stream(text);
  if (isWeight(attribute)) {
    const auto dense = cast<DenseIntOrFPElementsAttr>(attribute);
    stream << "\">";
    if (!elideType)
      Type(dense.getType()).print(stream << " : ", state_);
    entry->second = appendWeight("dense<\"0x", dense.getRawData(), text);
  } else {
    attribute.print(stream, state_, elideType);
    entry->second = text.size() > kLongestSharedText ? append(std::move(text)) : string(text);
  }
  return entry->second;
}

void Tables::useResource(const AsmDialectResourceHandle &handle) {
  state_.getDialectResources()[handle.getDialect()].insert(handle);
}

void Tables::addResources(Operation *user) {
  for (const auto &[dialect, handles] : state_.getDialectResources()) {
    size_t &written = resourcesWritten_[dialect];
    if (written == handles.size())
      continue;
    const SetVector<AsmDialectResourceHandle> added(
        handles.begin() + static_cast<ptrdiff_t>(written), handles.end());
    written = handles.size();
    const auto write = [&](StringRef key, StringRef before, ArrayRef<char> bytes, StringRef after) {
      rows.resources.push_back({step, string(dialect->getNamespace()), string(keywordOrString(key)),
                                appendWeight(before, bytes, after)});
    };
    ResourceWriter writer(write);
    dialect->getRegisteredInterface<OpAsmDialectInterface>()->buildResources(user, added, writer);
  }
}

} // namespace irscope::record
