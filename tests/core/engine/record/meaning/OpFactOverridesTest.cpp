#include "support/InProcess.h"
#include "support/Text.h"

using namespace irscope;
using namespace irscope::test;

namespace {

/// What the recorder says of the last op of that name, beyond what every op has.
QString factsOf(const Trace &trace, std::string_view name) {
  constexpr std::array kRoles = {"source", "target", "stored", "captured", "address",
                                 "size",   "bytes",  "if",     "free-if"};
  using enum FormFlag;
  const std::map<FormFlag, const char *> flags{{Loop, "loop"},
                                               {Parallel, "parallel"},
                                               {Allocates, "allocates"},
                                               {OnStack, "stack"},
                                               {Frees, "frees"},
                                               {Materializes, "materializes"},
                                               {Converts, "converts"},
                                               {GetsGlobal, "gets"},
                                               {AllocatesTensor, "new-tensor"},
                                               {AllocatesPointer, "pointer"},
                                               {Reshapes, "reshapes"},
                                               {Conditional, "conditional"},
                                               {Asynchronous, "async"},
                                               {Awaits, "awaits"},
                                               {ExclusiveOr, "xor"},
                                               {Subscript, "subscript"}};
  const Snapshot ir = lastOf(trace);
  const OpId op = opNamed(ir, name);
  QStringList words;
  for (const auto &[flag, word] : flags)
    if (ir.is(op, flag))
      words << word;
  for (const OperandRoleRow &row : ir.facts<OperandRoleRow>(op))
    words << qt(
        concat(kRoles.at(raw(row.role)), ':', trace.valueName(ir.operand(op, row.operand))));
  for (const FlowRow &row : ir.facts<FlowRow>(op))
    if (row.kind == FlowKind::ViewAsResult)
      words << qt(concat("views:", trace.valueName(ir.operand(op, row.operand))));
  return exists(op) ? words.join(' ') : "no such op";
}

} // namespace

class OpFactOverridesTest : public QObject {
  Q_OBJECT

private slots:
  void initTestCase() { trace_ = recordedCase("facts/gaps").trace; }

  void anOpMeansWhatTheTableSays_data() {
    QTest::addColumn<QString>("expected");
    for (const auto &[op, facts] : std::initializer_list<std::pair<const char *, const char *>>{
             {"affine.apply", "subscript"},
             {"affine.dma_start", "source:%a target:%fast"},
             {"affine.parallel", "loop parallel"},
             {"arith.xori", "xor"},
             {"async.await", "awaits"},
             {"async.await_all", "awaits"},
             {"async.call", "async"},
             {"async.execute", "async"},
             {"bufferization.alloc_tensor", "new-tensor size:%n"},
             {"bufferization.clone", "allocates source:%a"},
             {"bufferization.dealloc", "frees free-if:%p address:%b"},
             {"bufferization.to_buffer", "materializes"},
             {"bufferization.to_tensor", "materializes"},
             {"builtin.unrealized_conversion_cast", "converts captured:%a"},
             {"cf.cond_br", "if:%p"},
             {"gpu.alloc", "allocates size:%n"},
             {"gpu.dealloc", "frees"},
             {"gpu.launch", "parallel"},
             {"gpu.memcpy", "source:%a target:%b"},
             {"linalg.copy", "source:%a target:%b"},
             {"llvm.alloca", "stack pointer"},
             {"llvm.call", "source:%from target:%to bytes:%size"},
             {"llvm.cond_br", "if:%q"},
             {"llvm.intr.memcpy", "source:%from target:%to bytes:%size"},
             {"llvm.intr.memmove", "source:%from target:%to bytes:%size"},
             {"memref.alloc", "allocates size:%n"},
             {"memref.alloca", "allocates stack size:%n"},
             {"memref.copy", "source:%a target:%b"},
             {"memref.dma_start", "source:%a target:%fast"},
             {"memref.extract_aligned_pointer_as_index", "address:%a"},
             {"memref.get_global", "gets"},
             {"memref.realloc", "allocates frees size:%n"},
             {"memref.store", "stored:%a"},
             {"memref.transpose", "views:%a"},
             {"omp.loop_nest", "loop"},
             {"omp.parallel", "parallel"},
             {"omp.teams", "parallel"},
             {"scf.if", "conditional if:%p"},
             {"tensor.collapse_shape", "reshapes"},
             {"tensor.empty", "new-tensor size:%n"},
             {"tensor.reshape", "reshapes"},
         })
      QTest::newRow(op) << facts;
  }
  void anOpMeansWhatTheTableSays() {
    QFETCH(const QString, expected);
    QCOMPARE(factsOf(trace_, QTest::currentDataTag()), expected);
  }

  void whatLoweringCallsIsKnown() {
    const auto calls = [](const char *passes) {
      const Trace trace = recorded(R"(func.func @f(%s: memref<8xf32, strided<[2]>>) {
  %a = memref.alloc() : memref<8xf32>
  memref.copy %s, %a : memref<8xf32, strided<[2]>> to memref<8xf32>
  memref.dealloc %a : memref<8xf32>
  return
})",
                                   passes)
                              .trace;
      const Snapshot ir = lastOf(trace);
      QString known;
      ir.walk(OpId::Root, [&](OpId op) {
        if (ir.is(op, FormFlag::Call))
          known += ir.is(op, FormFlag::AllocatesPointer)             ? 'a'
                   : ir.is(op, FormFlag::Frees)                      ? 'f'
                   : exists(ir.operand(op, OperandRole::CopySource)) ? 'c'
                                                                     : '?';
        return true;
      });
      return known;
    };
    QCOMPARE(calls("finalize-memref-to-llvm"), "acf");
    QCOMPARE(calls("finalize-memref-to-llvm{use-aligned-alloc}"), "acf");
    QCOMPARE(calls("finalize-memref-to-llvm{use-generic-functions}"), "acf");
    QCOMPARE(calls("finalize-memref-to-llvm{use-generic-functions use-aligned-alloc}"), "acf");
  }

private:
  Trace trace_;
};

IRSCOPE_TEST(OpFactOverridesTest)
#include "OpFactOverridesTest.moc"
