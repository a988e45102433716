#include "input/Lowerings.h"

#include "support/Strings.h"
#include "support/Text.h"

namespace irscope::input {

namespace {

using Form = Lowering::Form;

constexpr auto kLowerings = std::to_array<Lowering>({
    {"quant.qcast quant.dcast", "func.func(lower-quant-ops)"},
    {"quant.", "strip-func-quant-types"},
    {"tosa.cond_if tosa.while_loop tosa.scatter tosa.yield", "func.func(tosa-to-scf)"},
    {"tosa.transpose_conv2d", "func.func(tosa-optional-decompositions)"},
    {"tosa.conv tosa.depthwise tosa.matmul tosa.max_pool tosa.avg_pool tosa.transpose",
     "func.func(tosa-to-linalg-named)"},
    {"tosa.", "func.func(tosa-to-linalg)"},
    {"tosa.reshape tosa.slice tosa.pad tosa.concat tosa.const_shape", "func.func(tosa-to-tensor)"},
    {"tosa.const tosa.apply_scale", "func.func(tosa-to-arith{include-apply-rescale})"},
    {"linalg.softmax", "transform.structured.decompose_interface", Form::Any,
     "%parts = transform.structured.decompose_interface %ops : (!transform.any_op) -> "
     "!transform.any_op"},
    {"linalg.pack", "transform.structured.lower_pack", Form::Any,
     "%packs = transform.cast %ops : !transform.any_op to !transform.op<\"linalg.pack\">\n"
     "%parts:3 = transform.structured.lower_pack %packs : (!transform.op<\"linalg.pack\">) -> "
     "(!transform.op<\"tensor.pad\">, !transform.op<\"tensor.expand_shape\">, "
     "!transform.op<\"linalg.transpose\">)"},
    {"linalg.unpack", "transform.structured.lower_unpack", Form::Any,
     "%unpacks = transform.cast %ops : !transform.any_op to !transform.op<\"linalg.unpack\">\n"
     "%parts:4 = transform.structured.lower_unpack %unpacks : (!transform.op<\"linalg.unpack\">) "
     "-> (!transform.op<\"tensor.empty\">, !transform.op<\"linalg.transpose\">, "
     "!transform.op<\"tensor.collapse_shape\">, !transform.op<\"tensor.extract_slice\">)"},
    {"linalg.winograd_filter_transform linalg.winograd_input_transform "
     "linalg.winograd_output_transform",
     "transform.structured.decompose_winograd_op", Form::Any,
     "transform.foreach %ops : !transform.any_op {\n^bb0(%op: !transform.any_op):\n"
     "  %parts = transform.structured.decompose_winograd_op %op : (!transform.any_op) -> "
     "!transform.any_op\n}"},
    {"vector.scan", "transform.apply_patterns.vector.lower_scan", Form::Any,
     "%functions = transform.get_parent_op %ops {isolated_from_above, deduplicate} : "
     "(!transform.any_op) -> !transform.any_op\n"
     "transform.apply_patterns to %functions {\n  transform.apply_patterns.vector.lower_scan\n} : "
     "!transform.any_op"},
    {"arith. math. complex.", "convert-elementwise-to-linalg", Form::OnTensors},
    {"vector.mask", "func.func(lower-vector-mask)", Form::Any},
    {"tensor. bufferization.alloc_tensor bufferization.materialize bufferization.to_",
     "one-shot-bufferize{bufferize-function-boundaries}"},
    {"arith.constant arith.select func. cf. linalg. scf. vector. ml_program.",
     "one-shot-bufferize{bufferize-function-boundaries}", Form::OnTensors},
    {"bufferization.dealloc", "bufferization-lower-deallocations"},
    {"bufferization.clone", "convert-bufferization-to-memref"},
    {"linalg.", "convert-linalg-to-loops"},
    {"vector.multi_reduction", "func.func(lower-vector-multi-reduction)"},
    {"vector.transfer_ vector.print", "convert-vector-to-scf"},
    {"memref.realloc", "expand-realloc"},
    {"memref.reshape", "memref-expand"},
    {"memref.subview memref.expand_shape memref.collapse_shape", "expand-strided-metadata"},
    {"affine.delinearize_index affine.linearize_index", "func.func(affine-expand-index-ops)"},
    {"affine.", "lower-affine"},
    {"math.ipowi math.fpowi", "convert-math-to-funcs"},
    {"scf.", "convert-scf-to-cf"},
    {"complex.", "convert-complex-to-standard"},
    {"arith.ceildiv arith.floordiv", "arith-expand"},
    {"vector.", "convert-vector-to-llvm"},
    {"math.", "convert-math-to-llvm"},
    {"math.", "convert-math-to-libm"},
    {"complex.", "convert-complex-to-llvm"},
    {"memref.", "finalize-memref-to-llvm"},
    {"arith.", "convert-arith-to-llvm"},
    {"index.", "convert-index-to-llvm"},
    {"ub.", "convert-ub-to-llvm"},
    {"func.", "convert-func-to-llvm"},
    {"cf.", "convert-cf-to-llvm"},
    {"func. cf. arith. memref. index. ub.", "convert-to-llvm"},
    {"builtin.unrealized_conversion_cast", "reconcile-unrealized-casts", Form::Any},
});

auto wordsOf(std::string_view text) { return splitAt(text, ' '); }

bool hasDialect(std::string_view op, std::string_view dialects) {
  return std::ranges::count(wordsOf(dialects), op.substr(0, op.find('.'))) > 0;
}

std::string entryPointOf(const Lowering &lowering) {
  return std::string(lowering.remedy.substr(lowering.remedy.rfind('.') + 1));
}

} // namespace

std::string kindOfOp(std::string_view name, bool isOnTensors) {
  return concat(name, isOnTensors && !hasDialect(name, "tensor tosa quant bufferization builtin")
                          ? kOnTensors
                          : "");
}

size_t Lowering::stage() const { return this - kLowerings.data(); }

ListedPass Lowering::pass() const {
  if (isTransform())
    return {{}, {"transform-interpreter", "entry-point=" + entryPointOf(*this)}};
  return listPasses(concat("builtin.module(", remedy, ')')).value_or(PassList(1)).front();
}

std::string Lowering::name() const {
  return isTransform() ? std::string(remedy) : pass().pass.name;
}

std::vector<const Lowering *> loweringsOf(std::string_view kind) {
  const Form form = kind.ends_with(kOnTensors) ? Form::OnTensors : Form::NotOnTensors;
  // The longer the prefix, the more a lowering is meant for the op.
  std::multimap<size_t, const Lowering *, std::greater<>> found;
  for (const Lowering &each : kLowerings)
    for (const std::string_view prefix : wordsOf(each.prefixes))
      if (kind.starts_with(prefix) && (each.form == Form::Any || each.form == form))
        found.emplace(prefix.size(), &each);
  const auto lowerings = std::views::values(found);
  return {lowerings.begin(), lowerings.end()};
}

const Lowering *loweringBy(std::string_view pass) {
  const auto *found = std::ranges::find_if(kLowerings, [&](const Lowering &each) {
    return contains(each.remedy, pass) && each.name() == pass;
  });
  return found == kLowerings.end() ? nullptr : found;
}

std::vector<const Lowering *> transformLowerings() {
  std::vector<const Lowering *> all;
  for (const Lowering &each : kLowerings)
    if (each.isTransform())
      all.push_back(&each);
  return all;
}

std::string scheduleOf(const std::vector<const Lowering *> &lowerings) {
  std::string text = "module attributes {transform.with_named_sequence} {\n";
  for (const Lowering *each : lowerings) {
    text += concat("  transform.named_sequence @", entryPointOf(*each),
                   "(%root: !transform.any_op {transform.readonly}) {\n"
                   "    %ops = transform.structured.match ops{[\"",
                   joined(wordsOf(each->prefixes), "\", \""),
                   "\"]} in %root : (!transform.any_op) -> !transform.any_op\n");
    for (const std::string_view line : linesOf(each->script))
      text += concat("    ", line, '\n');
    text += "    transform.yield\n  }\n";
  }
  return text + "}\n";
}

bool isLowering(std::string_view pass) {
  return std::ranges::any_of(std::array{"convert-", "-to-", "lower"},
                             [&](auto part) { return contains(pass, part); });
}

bool aimsAtLlvm(std::string_view pipeline) {
  const auto has = [&](std::string_view words) {
    return std::ranges::any_of(wordsOf(words), [&](auto word) { return contains(pipeline, word); });
  };
  // These lower only a part on purpose, or go elsewhere.
  if (has("spirv emitc gpu filter-dialects"))
    return false;
  // A pipeline of one conversion is a test of that pass.
  return has("convert-to-llvm") || (has("convert-func-to-llvm") && has(",")) ||
         (has("reconcile-unrealized-casts") && has("-to-llvm convert-scf-to-cf"));
}

bool translatesToLlvm(std::string_view op) {
  return op == "builtin.module" || contains(op, ".intr.") ||
         hasDialect(op, "llvm nvvm rocdl xevm omp acc ptr vcix");
}

} // namespace irscope::input
