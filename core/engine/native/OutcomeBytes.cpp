#include "native/OutcomeBytes.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <mlir/AsmParser/AsmParser.h>
#include <mlir/IR/BuiltinTypes.h>
#include <sstream>

namespace irscope::interpreter {

namespace {

/// For reading the type of a Datum.
mlir::MLIRContext *typeContext = nullptr;

template <class Item> auto bytesIn(Item *items, size_t count = 1) {
  static_assert(std::is_trivially_copyable_v<Item>);
  return cereal::binary_data(static_cast<void *>(items),
                             count * sizeof(Item)); // NOLINT(bugprone-sizeof-expression)
}

} // namespace

// cereal finds these by their arguments' namespace.
// NOLINTBEGIN(misc-use-internal-linkage)

template <class Archive> void save(Archive &archive, const Datum &datum) {
  const Array dense = datum.array().clone();
  dense.buffer->materialize();
  archive(datum.element().name, std::vector(dense.sizes.begin(), dense.sizes.end()),
          bytesIn(dense.buffer->data(), dense.buffer->bytes()));
}

template <class Archive> void load(Archive &archive, Datum &datum) {
  std::string name;
  std::vector<int64_t> sizes;
  archive(name, sizes);
  const Array dense = Array::make(cellOf(name == "opaque" ? mlir::NoneType::get(typeContext)
                                                          : mlir::parseType(name, typeContext)),
                                  sizes);
  dense.buffer->discard();
  archive(bytesIn(dense.buffer->data(), dense.buffer->bytes()));
  datum = Datum(dense);
}

template <class Archive> void serialize(Archive &archive, Event &event) {
  archive(bytesIn(&event.op), event.callee, event.arguments);
}

template <class Archive> void serialize(Archive &archive, OpFault &fault) {
  archive(fault.kind, bytesIn(&fault.op), fault.explanation);
}

template <class Archive> void serialize(Archive &archive, Outcome &outcome) {
  Printed &printed = outcome.printed;
  size_t numbers = printed.numbers.size();
  archive(outcome.ending, outcome.message, outcome.isAborted, outcome.results, outcome.events,
          outcome.globals, outcome.faults, outcome.seededCalls, printed.text, printed.outline,
          numbers);
  printed.numbers.resize(numbers);
  archive(bytesIn(printed.numbers.data(), numbers));
}

// NOLINTEND(misc-use-internal-linkage)

std::string bytesOf(const Outcome &outcome) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive archive(stream);
  archive(outcome);
  return std::move(stream).str();
}

void addFromBytes(const std::string &bytes, mlir::MLIRContext *context, Outcome &outcome) {
  typeContext = context;
  std::istringstream stream(bytes);
  cereal::BinaryInputArchive archive(stream);
  archive(outcome);
}

} // namespace irscope::interpreter
