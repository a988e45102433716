#include "record/mirror/Locations.h"

#include "support/Text.h"

namespace irscope::record {
namespace {

constexpr size_t kLongestRepeatedPart = 200;

std::string referenceTo(StringId text) { return concat(kLocationMark, raw(text)); }

} // namespace

using namespace mlir;

StringId Locations::textOf(Location location) {
  return tables_.string(concat("loc(", partOf(location).text, ')'));
}

Position Locations::positionOf(Location location) {
  return isa<FileLineColRange, UnknownLoc>(location) ? statedPosition(location)
                                                     : partOf(location).position;
}

Locations::Part Locations::partOf(Location location) {
  if (const auto known = parts_.find(location); known != parts_.end())
    return known->second;
  Part part = read(location);
  if (part.text.size() > kLongestRepeatedPart)
    part.text = referenceTo(tables_.string(part.text));
  return parts_[location] = part;
}

Locations::Part Locations::read(Location location) {
  Part whole;
  const auto add = [&](StringRef before, Location inner) {
    const Part part = partOf(inner);
    whole.text.append(before).append(part.text);
    whole.position = whole.position.line ? whole.position : part.position;
  };
  const auto nameOf = [this](Attribute attribute) {
    const StringId id = tables_.attribute(attribute, false);
    const StringRef text = tables_.text(id);
    return text.empty() || text.size() > kLongestRepeatedPart ? referenceTo(id) : text.str();
  };
  if (const auto call = dyn_cast<CallSiteLoc>(location)) {
    add("callsite(", call.getCallee());
    add(" at ", call.getCaller());
    whole.text += ')';
  } else if (const auto fused = dyn_cast<FusedLoc>(location)) {
    whole.text =
        fused.getMetadata() ? concat("fused<", nameOf(fused.getMetadata()), ">[") : "fused[";
    for (const auto [index, inner] : llvm::enumerate(fused.getLocations()))
      add(index ? ", " : "", inner);
    whole.text += ']';
  } else if (const auto named = dyn_cast<NameLoc>(location);
             named && !isa<UnknownLoc>(named.getChildLoc())) {
    add(nameOf(named.getName()) + '(', named.getChildLoc());
    whole.text += ')';
  } else {
    const std::string text = tables_.print(LocationAttr(location));
    whole = {StringRef(text).drop_front(StringRef("loc(").size()).drop_back().str(),
             statedPosition(location)};
  }
  return whole;
}

} // namespace irscope::record
