#pragma once

#include "check/Extents.h"
#include "check/Hints.h"
#include "explain/verdicts/Verdicts.h"
#include "interpreter/Interpreter.h"

namespace irscope::interpreter {

/// An argument that serves for the function at any step: seeded, or the text of an attribute.
using Input = std::variant<Seeded, std::string>;
using Inputs = std::vector<Input>;

/// The user's own, each with its type spelled out. Throws BadRequest.
Inputs givenInputs(const Callee &function, const std::vector<std::string> &texts);
std::vector<Argument> argumentsOf(const Inputs &inputs, mlir::MLIRContext *context);

/// Makes one set of arguments after another, each in another style, since only a run tells on which
/// of them a function is well defined.
class InputMaker {
public:
  /// `isBuffer` says for each argument whether callers chose its memory, and so its layout and what
  /// it overlaps.
  InputMaker(mlir::FunctionOpInterface function, uint64_t seed, Hints hints = {},
             std::vector<bool> isBuffer = {});

  /// Whether the arguments decide how much work a run is: there are integers or dynamic sizes.
  [[nodiscard]] bool steersControl() const { return steersControl_; }
  [[nodiscard]] Inputs make(unsigned attempt);
  /// Changes ordinary inputs so that they are unusual in that way; nothing if they cannot be.
  [[nodiscard]] std::optional<Inputs> makeUnusual(Inputs inputs, explain::Unusual kind,
                                                  unsigned attempt) const;

private:
  enum class Style : uint8_t { Fitted, Uniform, Free };

  /// Returns the size for the style Uniform.
  int64_t drawSizes(unsigned attempt, Random &random);
  [[nodiscard]] Seeding seedingFor(mlir::Value argument, unsigned attempt, Random &random) const;
  Input integerFor(mlir::Value argument, Style style, int64_t size, const Seeding &seeding,
                   Random &random) const;
  Shape sizesFor(mlir::Value argument, Style style, int64_t size, Random &random) const;
  int64_t someConstant(Random &random) const;
  bool shareMemory(Inputs &inputs, unsigned attempt) const;

  mlir::FunctionOpInterface function_;
  uint64_t seed_;
  Hints hints_;
  std::vector<bool> isBuffer_;
  bool steersControl_;
  int64_t largestSize_;
  std::optional<Extents> extents_;
};

} // namespace irscope::interpreter
