#pragma once

#include "record/mirror/Source.h"
#include "record/mirror/Tables.h"

namespace irscope::record {

/// Writes locations. They share their parts, so printing each in full could take exponential room.
/// A long part is therefore a string of its own, to which the others refer: see `kLocationMark`.
class Locations {
public:
  explicit Locations(Tables &tables) : tables_(tables) {}

  StringId textOf(mlir::Location location);
  /// As `statedPosition`, in constant time once its parts are known.
  Position positionOf(mlir::Location location);

private:
  struct Part {
    std::string text; ///< Without the `loc(` and `)`.
    Position position;
  };

  Part partOf(mlir::Location location);
  Part read(mlir::Location location);

  Tables &tables_;
  llvm::DenseMap<mlir::Location, Part> parts_;
};

} // namespace irscope::record
