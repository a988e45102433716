#pragma once

#include "check/Extents.h"
#include "interpreter/Interpreter.h"

namespace irscope::interpreter {

/// An argument that serves for the function at any step: seeded, or the text of an attribute.
using Input = std::variant<Seeded, std::string>;
using Inputs = std::vector<Input>;

/// The user's own, each with its type spelled out. Throws BadRequest.
Inputs givenInputs(mlir::FunctionOpInterface function, const std::vector<std::string> &texts);
std::vector<Argument> argumentsOf(const Inputs &inputs, mlir::MLIRContext *context);

/// Makes one set of arguments after another, each in another style, since only a run tells on which
/// of them a function is well defined.
class InputMaker {
public:
  InputMaker(mlir::FunctionOpInterface function, uint64_t seed);

  /// Whether the arguments decide how much work a run is: there are integers or dynamic sizes.
  [[nodiscard]] bool steersControl() const { return steersControl_; }
  [[nodiscard]] Inputs make(unsigned attempt);

private:
  enum class Style : uint8_t { Fitted, Uniform, Free };

  Input integerFor(mlir::Value argument, Style style, int64_t size, const Seeding &seeding,
                   Random &random) const;
  Shape sizesFor(mlir::Value argument, Style style, int64_t size, Random &random) const;
  int64_t someConstant(Random &random) const;

  mlir::FunctionOpInterface function_;
  uint64_t seed_;
  bool steersControl_;
  int64_t largestSize_;
  std::optional<Extents> extents_;
};

} // namespace irscope::interpreter
