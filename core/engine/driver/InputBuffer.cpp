#include "driver/InputBuffer.h"

#include <mlir/IR/BuiltinAttributes.h>
#include <mlir/IR/BuiltinTypes.h>

namespace irscope::record {
namespace {

using namespace mlir;

// A context keeps its strings in slabs of 4 KiB, and finds them through eight hash tables.
constexpr size_t kSlab = 4000;
constexpr size_t kRoomForName = 3072;
constexpr unsigned kTables = 8;

class NamedBuffer : public llvm::MemoryBuffer {
public:
  explicit NamedBuffer(const Origin &origin) : name_(origin.inputName) {
    const std::string &text = origin.input;
    init(text.data(), text.data() + text.size(), true);
  }
  [[nodiscard]] StringRef getBufferIdentifier() const override { return name_; }
  [[nodiscard]] BufferKind getBufferKind() const override { return MemoryBuffer_Malloc; }

private:
  StringRef name_;
};

/// Surrounds the name with other strings, so that they begin and end at fixed addresses and each
/// table gets one.
void intern(StringRef name, MLIRContext &context) {
  std::array<char, kSlab> filler{};
  const auto tableOf = [&](StringRef text) {
    using Key = std::pair<StringRef, Type>;
    return DenseMapInfo<Key>::getHashValue({text, NoneType::get(&context)}) % kTables;
  };
  const auto add = [&](size_t size, std::optional<unsigned> table) {
    const StringRef text(filler.data(), size);
    filler[0] = 0;
    while (table && tableOf(text) != table && filler[0] < CHAR_MAX)
      ++filler[0];
    StringAttr::get(&context, text);
  };
  // A table is allocated when it gets its first string.
  for (unsigned table = 0; table < kTables; ++table)
    add(3, table);
  // The second begins a new slab.
  add(kSlab, std::nullopt);
  add(kSlab - kRoomForName - 512, std::nullopt);
  // The lowest bit of a string's hash is the same for all, so only four tables are in use.
  const unsigned own = tableOf(name);
  StringAttr::get(&context, name);
  add(kRoomForName - std::min(llvm::alignTo(name.size() + 1, 8), kRoomForName - 16), own ^ 2U);
  // A string with a dot inside is also listed under the dialect that it may name.
  const auto [stem, rest] = name.split('.');
  filler[1] = stem.empty() || rest.empty() ? '.' : '\0';
  add(4, own ^ 4U);
  filler[1] = '\0';
  add(2, own ^ 6U);
}

} // namespace

std::unique_ptr<llvm::MemoryBuffer> bufferFor(const Origin &origin, MLIRContext &context) {
  intern(origin.inputName, context);
  return std::make_unique<NamedBuffer>(origin);
}

} // namespace irscope::record
