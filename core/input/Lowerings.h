#pragma once

#include "input/PassList.h"

namespace irscope::input {

// The usual way from each op to the LLVM dialect. It says what to try first, and is never a result.

/// The kind of an op is its name, with this after it if the op could also be on buffers or scalars.
inline constexpr std::string_view kOnTensors = " on tensors";
std::string kindOfOp(std::string_view name, bool isOnTensors);

struct Lowering {
  enum class Form : uint8_t { Any, OnTensors, NotOnTensors };

  std::string_view prefixes; ///< Of the names of its ops, with spaces between them.
  /// A pass with its nesting and options, or the name of a transform op.
  std::string_view remedy;
  Form form = Form::NotOnTensors;
  /// For a transform op: the lines that apply it to %ops, which are in %root.
  std::string_view script;

  [[nodiscard]] bool isTransform() const { return !script.empty(); }
  /// Lower for what has to come earlier in a pipeline.
  [[nodiscard]] size_t stage() const;
  /// Of a transform op, the interpreter with the entry point that `scheduleOf` gives it.
  [[nodiscard]] ListedPass pass() const;
  [[nodiscard]] std::string name() const;
};

/// The likeliest first.
std::vector<const Lowering *> loweringsOf(std::string_view kind);
/// Null for a pass that is no usual lowering.
const Lowering *loweringBy(std::string_view pass);
std::vector<const Lowering *> transformLowerings();
/// The text of a schedule file with a sequence for each of these transform ops.
std::string scheduleOf(const std::vector<const Lowering *> &lowerings);

/// Whether a pass is named as one that turns ops into others.
bool isLowering(std::string_view pass);
/// Whether the pipeline is meant to end with IR that `mlir-translate --mlir-to-llvmir` takes.
bool aimsAtLlvm(std::string_view pipeline);
/// Whether MLIR has a translation to LLVM IR for the op's dialect.
bool translatesToLlvm(std::string_view op);

} // namespace irscope::input
