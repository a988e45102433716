#include "../Compiler.h"
#include "driver/Audit.h"
#include "record/Capture.h"

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Dialect/SCF/IR/SCF.h>
#include <mlir/Pass/Pass.h>
#include <mlir/Transforms/Passes.h>
#include <random>

using namespace irscope;
using namespace irscope::test;

namespace {

using namespace mlir;

/// Edits the IR at random, through a rewriter and behind its back, and keeps it valid.
class RandomEdits : public PassWrapper<RandomEdits, OperationPass<ModuleOp>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RandomEdits)

  explicit RandomEdits(unsigned seed) : random_(seed) {}

  void runOnOperation() override {
    for (int edit = 0; edit < 4; ++edit) {
      SmallVector<Operation *> ops;
      getOperation()->walk([&](Operation *op) {
        if (op->getNumResults() == 1)
          ops.push_back(op);
      });
      if (!ops.empty())
        change(ops[random_() % ops.size()]);
    }
  }

private:
  void change(Operation *op) {
    IRRewriter rewriter(op);
    const Value argument = op->getParentOfType<func::FuncOp>().getArgument(random_() % 2);
    switch (random_() % 9) {
    case 0:
      rewriter.replaceOp(op, rewriter.clone(*op));
      break;
    case 1:
      rewriter.replaceOpWithNewOp<arith::MulIOp>(op, argument, argument);
      break;
    case 2:
      if (isa<arith::ArithDialect>(op->getDialect()))
        op->setOperand(0, argument);
      break;
    case 3:
      op->setAttr("mark", rewriter.getI32IntegerAttr(static_cast<int>(random_() % 3)));
      break;
    case 4:
      rewriter.clone(*op);
      op->getResult(0).replaceAllUsesWith(argument);
      op->erase();
      break;
    case 5:
      if (Operation *earlier = op->getPrevNode(); earlier && earlier->use_empty())
        op->moveBefore(earlier);
      break;
    case 6: {
      Block *head = op->getBlock();
      rewriter.mergeBlocks(rewriter.splitBlock(head, op->getIterator()), head);
      break;
    }
    case 7:
      if (Operation *earlier = op->getPrevNode(); earlier && earlier->use_empty()) {
        Block *head = op->getBlock();
        Block *rest = rewriter.splitBlock(head, std::next(op->getIterator()));
        rewriter.inlineBlockBefore(rewriter.splitBlock(head, op->getIterator()), earlier);
        rewriter.mergeBlocks(rest, head);
      }
      break;
    default: {
      auto region = scf::ExecuteRegionOp::create(rewriter, op->getLoc(), op->getResultTypes());
      op->replaceAllUsesWith(region);
      Block *body = rewriter.createBlock(&region.getRegion());
      op->moveBefore(body, body->end());
      scf::YieldOp::create(rewriter, op->getLoc(), op->getResults());
    }
    }
  }

  std::mt19937 random_;
};

} // namespace

class RandomRewritesTest : public QObject {
  Q_OBJECT

private slots:
  void theMirrorFollowsRandomEdits() {
    const QString path = written("random.mlir", R"(func.func @f(%a: i32, %b: i32, %n: i32) -> i32 {
    %x = arith.addi %a, %b : i32
    %y = arith.xori %x, %a : i32
    %r = scf.for %i = %a to %n step %b iter_args(%s = %y) -> i32 : i32 {
      %t = arith.subi %s, %x : i32
      %u = arith.muli %t, %i : i32
      scf.yield %u : i32
    }
    %z = arith.ori %r, %x : i32
    return %z : i32
  })");
    for (unsigned seed = 0; seed < 24; ++seed) {
      Compiler compiler(path, "");
      for (unsigned pass = 0; pass < 8; ++pass) {
        compiler.passes.addPass(std::make_unique<RandomEdits>(seed * 8 + pass));
        if (pass == 5)
          compiler.passes.addPass(createCSEPass());
      }
      record::Audit audit;
      std::string differences;
      size_t steps = 0;
      const record::Capture capture(compiler.passes, [&](Batch &rows) {
        steps += rows.steps.size();
        differences += audit.check(rows, *compiler.module).value_or("");
      });
      QVERIFY(compiler.run());
      QCOMPARE(differences + audit.checkResult(*compiler.module).value_or(""), "");
      QVERIFY(steps >= 4);
    }
  }
};

IRSCOPE_TEST(RandomRewritesTest)
#include "RandomRewritesTest.moc"
