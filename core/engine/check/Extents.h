#pragma once

#include <llvm/ADT/IntEqClasses.h>
#include <mlir/Interfaces/FunctionInterfaces.h>

#include <random>

namespace mlir::linalg {
class LinalgOp;
}

namespace irscope::interpreter {

/// The engine is specified bit for bit, and the standard's distributions are not.
using Random = std::mt19937_64;
inline int64_t between(Random &random, int64_t lowest, int64_t highest) {
  return lowest + static_cast<int64_t>(random() % static_cast<uint64_t>(highest - lowest + 1));
}

/// Guesses at sizes and indices that fit each other in a function: the inner sizes of a product
/// agree, a slice lies inside its source. They are only guesses, which a run then tries.
class Extents {
public:
  explicit Extents(mlir::FunctionOpInterface function);

  /// Chooses anew. Sizes that nothing constrains come from `size`.
  void draw(Random &random, llvm::function_ref<int64_t()> size);
  /// For a dimension of an argument.
  [[nodiscard]] int64_t sizeOf(mlir::Value argument, int64_t dimension) const;
  /// For an integer argument that serves as a size, an index or a bound.
  [[nodiscard]] std::optional<int64_t> numberOf(mlir::Value argument) const;
  /// For an unranked argument that is cast to a rank, its sizes. For one that lists the sizes of a
  /// reshape, its elements.
  [[nodiscard]] std::optional<llvm::SmallVector<int64_t>> shapeFor(mlir::Value argument) const;
  /// The integer constants and static sizes that the function mentions.
  [[nodiscard]] const std::vector<int64_t> &constants() const { return constants_; }

private:
  /// A dimension of a value, or an integer.
  using Node = unsigned;
  struct Range {
    Node node;
    int64_t lowest;
    int64_t highest;
  };
  /// `node` must exceed `last`, whose dimensions stand for `inputs`.
  struct Need {
    Node node;
    mlir::AffineExpr last;
    llvm::SmallVector<Node> inputs;
    bool isExact = false; ///< It must exceed it by one.
  };

  /// `parts` add up to `total`. The last that is free takes what the others leave.
  struct Sum {
    int64_t total;
    std::array<Node, 3> parts;
  };

  Node fresh(std::optional<int64_t> fixed = std::nullopt);
  Node dimension(mlir::Value value, int64_t index);
  Node number(mlir::OpFoldResult value);
  Node small(mlir::OpFoldResult value, int64_t lowest, int64_t highest);
  void alike(mlir::Value a, mlir::Value b);
  void visit(mlir::Operation *op);
  void visitCall(mlir::Operation *op);
  void visitLinalg(mlir::linalg::LinalgOp op);
  void visitTosa(mlir::Operation *op);
  void visitLoop(mlir::Operation *op);
  template <class Collapse, class Expand> void visitReshape(mlir::Operation *op);
  void addProducts(mlir::Value wide, mlir::Value narrow, mlir::ArrayAttr groups);
  void visitSlice(mlir::Operation *op);
  void visitSizes(mlir::Operation *op);
  void visitPad(mlir::Operation *op);
  void visitShapes(mlir::Operation *op);
  void meet(const Sum &sum, Random &random, std::vector<bool> &isFixed);
  [[nodiscard]] int64_t valueOf(Node node) const { return values_[classes_.findLeader(node)]; }

  llvm::DenseMap<std::pair<mlir::Value, int64_t>, Node> nodes_;
  llvm::IntEqClasses classes_;
  Node count_ = 0;
  std::vector<Range> ranges_;
  std::vector<std::pair<Node, int64_t>> fixed_;
  std::vector<Need> needs_;
  std::vector<Sum> sums_;
  llvm::DenseMap<mlir::Value, llvm::SmallVector<Node>> shapes_;
  std::vector<int64_t> values_; ///< By leader.
  std::vector<int64_t> constants_;
  llvm::DenseSet<mlir::Operation *> visited_;
  std::vector<mlir::Operation *> callees_;
};

} // namespace irscope::interpreter
