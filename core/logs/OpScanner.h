#pragma once

#include "logs/DumpLog.h"
#include "logs/DumpTree.h"

#include <span>

namespace irscope::logs {

/// Reads IR that MLIR cannot parse. Each op gets its results, name, operands, regions and location,
/// which can be told without its dialect. It gets no types and no meaning.
class OpScanner {
public:
  explicit OpScanner(Definitions &definitions) : definitions_(definitions) {}

  /// Gives a module: the dump's own if that is all there is, and else one around its ops.
  std::unique_ptr<DumpOp> scan(std::span<const LogLine> lines);

private:
  class Builder;

  FormId formOf(const FormRow &row, const std::vector<TokenRow> &tokens, size_t results);
  TypeId typeOf(std::string_view text);

  Definitions &definitions_;
  std::unordered_map<std::string, FormId> forms_;
  std::unordered_map<StringId, TypeId> types_;
};

} // namespace irscope::logs
