// What irscope says about copies, casts, aliases and hoists.

#include "query/Aliases.h"
#include "query/Breakpoints.h"
#include "query/Buffers.h"
#include "query/Lineage.h"
#include "support/Support.h"
#include "trace/Changes.h"

#include <QRegularExpression>

#include <set>

using namespace irscope;
using namespace irscope::test;

namespace {

QJsonObject reportOf(const QString &path, const QStringList &options = {}) {
  return cli({"report", sessionOf(path, options), "--json"}).object();
}

/// For each item that has the `wanted` fields, its `shown` fields joined by spaces.
QStringList rows(const QJsonValue &items, const QStringList &shown,
                 const QJsonObject &wanted = {}) {
  QStringList found;
  for (const QJsonValue item : items.toArray()) {
    if (std::ranges::any_of(wanted.keys(),
                            [&](const QString &key) { return item[key] != wanted[key]; }))
      continue;
    QStringList fields;
    for (const QString &key : shown)
      fields << item[key].toVariant().toString();
    found << fields.join(' ');
  }
  return found;
}

QStringList survivors(const QJsonObject &report, const QStringList &shown,
                      QJsonObject wanted = {}) {
  wanted["survives"] = true;
  return rows(report["inserted"], shown, wanted);
}

QStringList setsAtTheEnd(const QString &text) {
  const QString session =
      sessionOf(written("sets.mlir", text.toUtf8()), {"-p", "builtin.module()"});
  return cli({"aliases", session}).out.simplified().section(" ≡ same", 0, 0).split(" @");
}

} // namespace

class Explanations : public QObject {
  Q_OBJECT

private slots:
  void conflict() {
    const QJsonObject report = reportOf(casePath("conflict"));
    QCOMPARE(survivors(report, {"cause", "bytes", "explanation"},
                       {{"name", "memref.copy"}, {"function", "read_after_write"}}),
             QStringList(
                 "conflict 32 tensor.extract on line 4 still reads the old contents of %t, which "
                 "tensor.insert on line 3 would overwrite if it wrote in place."));
    QCOMPARE(
        survivors(report, {"cause"}, {{"name", "memref.copy"}, {"function", "write_to_constant"}}),
        QStringList("not-writable"));
  }

  void gather_data() {
    QTest::addColumn<QString>("loop");
    QTest::newRow("default") << "scf.for";
    QTest::newRow("parallel") << "scf.parallel";
    QTest::newRow("affine") << "affine.for";
  }
  void gather() {
    QFETCH(const QString, loop);
    const Trace trace =
        recordingOf(casePath("gather"), {"--preset", QTest::currentDataTag()}).trace;
    const Changes load = changesOf(trace, firstStep(trace, StepKind::Bufferize, "tensor.extract"));
    QCOMPARE(load.erased.size(), 1);
    QCOMPARE(
        std::ranges::count(load.inserted, "memref.load", [&](OpId op) { return trace.opName(op); }),
        1);

    const auto loops = trace.at(&Batch::loops, firstStep(trace, StepKind::Lower));
    QCOMPARE(loops.size(), 2);
    QCOMPARE(qt(trace.opName(loops[1].loop)), loop);
    const Snapshot last(trace, trace.stepCount());
    const ValueId second = last.arguments(last.entry(loops[1].loop, 0)).back().value;
    QVERIFY(loops[1].indexReplacement == second && second != loops[0].induction);
    QVERIFY(query::follow(last, valueNamed(trace, "%col")) == second);
    QCOMPARE(trace.valueName(loops[0].bound), "%rows");
  }

  void materializations() {
    const QJsonObject report = reportOf(casePath("materializations"), {"--preset", "fold"});
    QCOMPARE(rows(report["materializations"], {"function", "outcome"}),
             QStringList({"same_type nothing", "needs_cast cast", "needs_copy copy"}));
    VERIFY_CONTAINS(report["materializations"][2]["explanation"].toString(),
                    "the layout (strided<[?], offset: ?> against identity)");
    QCOMPARE(survivors(report, {"name", "cause"}),
             QStringList({"memref.cast layout-mismatch", "memref.alloc layout-mismatch",
                          "memref.copy layout-mismatch"}));
    QCOMPARE(rows(report["findings"], {"kind", "function"}),
             QStringList({"leftover-materialization lone_to_buffer",
                          "leftover-materialization lone_to_tensor"}));
    VERIFY_CONTAINS(report["findings"][1]["explanation"].toString(),
                    "func.call on line 31 was not bufferized");
  }

  void calls() {
    const QJsonObject report = reportOf(casePath("calls"));
    VERIFY_CONTAINS(report["functions"][0]["explanation"].toString(),
                    "result 1 is equivalent to argument 0");
    VERIFY_CONTAINS(report["functions"][1]["explanation"].toString(), "result 0 is a new buffer");
    QCOMPARE(survivors(report, {"cause"}, {{"name", "memref.cast"}, {"function", "caller"}}),
             QStringList("call-boundary"));
  }

  void callWithoutBody() {
    const QStringList copies = survivors(reportOf(casePath("call-without-body")),
                                         {"cause", "explanation"}, {{"name", "memref.copy"}});
    QCOMPARE(copies.size(), 1);
    QVERIFY(copies[0].startsWith("conflict"));
    VERIFY_CONTAINS(copies[0], "@opaque has no body, so it is assumed to write");
  }

  void forallWritesOuterTensor() {
    QCOMPARE(survivors(reportOf(casePath("forall-writes-outer-tensor")), {"cause", "runs"},
                       {{"name", "memref.alloc"}}),
             QStringList("parallel-region 4"));
  }

  void aWriteThatIsReadOnlyByItsOwnThreadIsStillParallel() {
    const QString path =
        written("private.mlir", R"(func.func @f(%t: tensor<4xf32>, %x: f32, %m: memref<4xf32>) {
  scf.forall (%i) in (4) {
    %a = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
    %b = tensor.extract %a[%i] : tensor<4xf32>
    memref.store %b, %m[%i] : memref<4xf32>
  }
  return
})");
    QCOMPARE(survivors(reportOf(path), {"cause"}), QStringList("parallel-region"));
  }

  void forallWritesSharedOut() {
    const QJsonObject report = reportOf(casePath("forall-writes-shared-out"));
    QCOMPARE(survivors(report, {"name"}), QStringList("memref.copy"));
    QCOMPARE(rows(report["findings"], {"kind", "op"}),
             QStringList("self-copy " + survivors(report, {"op"})[0]));
  }

  void viewsAtTwoResultsOfEqualOpsAreNoSelfCopy() {
    const QString path = written("offsets.mlir", R"(!view = memref<4xf32, strided<[1], offset: ?>>
func.func @f(%m: memref<?xf32>, %x: memref<?x?xf32>) {
  %a:6 = memref.extract_strided_metadata %x : memref<?x?xf32> -> memref<f32>, index, index, index, index, index
  %b:6 = memref.extract_strided_metadata %x : memref<?x?xf32> -> memref<f32>, index, index, index, index, index
  %p = memref.subview %m[%a#2] [4] [1] : memref<?xf32> to !view
  %q = memref.subview %m[%b#3] [4] [1] : memref<?xf32> to !view
  memref.copy %p, %q : !view to !view
  return
})");
    QCOMPARE(reportOf(path, {"-p", "builtin.module()"})["findings"], QJsonArray());
  }

  void twoGetsOfAGlobalAliasFromEitherEnd() {
    const QString path = written("global.mlir", R"(memref.global @g : memref<4xf32>
func.func @f() {
  %a = memref.get_global @g : memref<4xf32>
  %b = memref.get_global @g : memref<4xf32>
  return
})");
    const Trace trace = recordingOf(path, {"-p", "builtin.module()"}).trace;
    const std::vector both{valueNamed(trace, "%a"), valueNamed(trace, "%b")};
    query::Aliases aliases(Snapshot(trace, 0));
    QCOMPARE(aliases.within().at(0).equivalent.at(0), both);
    for (const ValueId seed : both)
      QCOMPARE(aliases.around({seed}).at(0).equivalent.at(0), both);
  }

  void hoisting() {
    const QJsonObject report = reportOf(casePath("hoisting"), {"-p", kHoist});
    QCOMPARE(rows(report["hoisting"], {"function", "moved", "cause"},
                  {{"pass", "buffer-loop-hoisting"}}),
             QStringList({"out_of_two_loops true function-entry",
                          "stops_at_scf_parallel true parallel-barrier",
                          "stops_at_scf_forall false parallel-barrier",
                          "inside_affine_parallel true function-entry",
                          "size_depends_on_loop false size-dependency",
                          "escapes_through_yield false escapes"}));
    QCOMPARE(rows(report["findings"], {"function"}, {{"kind", "hoisted-past-parallel"}}),
             QStringList("inside_affine_parallel"));
    VERIFY_CONTAINS(report["hoisting"][1]["explanation"].toString(),
                    "%buf leaves scf.for on line 7 and scf.for on line 6");
  }

  void unsafeHoists() {
    QCOMPARE(rows(reportOf(casePath("hoist-past-dealloc"))["findings"], {"kind"}),
             QStringList("hoisted-past-dealloc"));
    QVERIFY(rows(reportOf(casePath("hoist-stored-buffer"))["findings"], {"kind"})
                .contains("hoisted-escaping-buffer"));
  }

  void aLoopOfOneIterationSharesNothing() {
    const QByteArray once = contentsOf(casePath("hoist-past-dealloc")).replace("to %c3", "to %c1");
    const QJsonObject report = reportOf(written("once.mlir", once), {"-p", kHoist});
    QCOMPARE(rows(report["hoisting"], {"cause"}, {{"moved", true}}), QStringList("function-entry"));
    QCOMPARE(rows(report["findings"], {"kind"}), QStringList());
  }

  void leak() {
    const QJsonObject report = reportOf(casePath("leak"));
    QCOMPARE(rows(report["findings"], {"kind", "function"}), QStringList("leak doubling"));
    VERIFY_CONTAINS(report["findings"][0]["explanation"].toString(), "func.call on line 11");
    QCOMPARE(rows(reportOf(casePath("leak"), {"--preset", "full"})["findings"], {"kind"}),
             QStringList());
  }

  void laterPassesKeepTheCauses_data() {
    QTest::addColumn<QString>("passes");
    QTest::addColumn<QStringList>("expected");
    QTest::newRow("stack") << "func.func(promote-buffers-to-stack)"
                           << QStringList{"memref.alloca conflict", "memref.copy conflict"};
    QTest::newRow("cse") << "drop-equivalent-buffer-results,cse,buffer-deallocation-pipeline"
                         << QStringList{"memref.alloc conflict", "memref.copy conflict"};
  }
  void laterPassesKeepTheCauses() {
    QFETCH(const QString, passes);
    QFETCH(const QStringList, expected);
    const QString path =
        written("local.mlir",
                R"(func.func @f(%t: tensor<8xf32>, %v: f32, %i: index, %j: index) -> (f32, f32) {
  %new = tensor.insert %v into %t[%i] : tensor<8xf32>
  %old = tensor.extract %t[%j] : tensor<8xf32>
  %now = tensor.extract %new[%j] : tensor<8xf32>
  return %old, %now : f32, f32
})");
    QStringList found =
        survivors(reportOf(path, {"--audit", "-p",
                                  "one-shot-bufferize{bufferize-function-boundaries}," + passes}),
                  {"name", "cause"});
    found.sort();
    QCOMPARE(found, expected);
  }

  void outParametersAndDeallocationHaveTheirOwnCauses() {
    const QString bufferize = "one-shot-bufferize{bufferize-function-boundaries "
                              "function-boundary-type-conversion=identity-layout-map},";
    QStringList causes = survivors(
        reportOf(casePath("calls"), {"--audit", "-p", bufferize + "buffer-results-to-out-params"}),
        {"cause"});
    QVERIFY(causes.contains("call-boundary") && !causes.contains("unknown"));
    causes = survivors(
        reportOf(casePath("calls"), {"--audit", "-p", bufferize + "buffer-deallocation-pipeline"}),
        {"name", "cause"});
    QVERIFY(causes.contains("bufferization.clone ownership"));
  }

  void withoutAnalysisEveryWriteCopies() {
    const QJsonObject report = reportOf(
        casePath("conflict"),
        {"--audit", "-p", "one-shot-bufferize{bufferize-function-boundaries copy-before-write}"});
    QCOMPARE(survivors(report, {"cause"}, {{"name", "memref.copy"}}),
             QStringList(2, "copy-before-write"));
  }

  void aFunctionThatTheAnalysisLeftOutCopiesToBeSafe() {
    const QJsonObject report = reportOf(
        casePath("conflict"),
        {"--audit", "-p",
         "one-shot-bufferize{bufferize-function-boundaries dialect-filter=tensor,bufferization}"});
    const QStringList causes = survivors(report, {"cause"}, {{"name", "memref.copy"}});
    QCOMPARE(QSet(causes.begin(), causes.end()), QSet<QString>{"copy-before-write"});
  }

  void unusualReasons() {
    const QString session =
        sessionOf(casePath("unusual-reasons"), {"--audit", "--preset", "bufferize"});
    const QJsonObject report = cli({"report", session, "--json"}).object();
    const auto about = [&](const char *list, const char *function, QJsonObject wanted = {}) {
      wanted["function"] = function;
      return rows(report[list], {"explanation"}, wanted).join('\n');
    };
    VERIFY_CONTAINS(about("functions", "sw"), "for unaliased, but it may be argument 0 (%t)");
    VERIFY_CONTAINS(about("functions", "constant"), "result 0 aliases no argument");
    VERIFY_CONTAINS(about("inserted", "cf", {{"cause", "layout-mismatch"}}), "that cf.br on line");
    // Both reads conflict, and which one MLIR meets first depends on addresses.
    VERIFY_CONTAINS(about("inserted", "multi"), QRegularExpression("still returns %r#[01], which"));
    VERIFY_CONTAINS(about("inserted", "trips", {{"cause", "parallel-region"}}), "share %t,");
    QVERIFY(!cli({"report", session}).out.contains("%null"));
    const Trace trace = recordingOf(casePath("unusual-reasons"), {"--preset", "bufferize"}).trace;
    const QString loop = QString::number(raw(opNamed(Snapshot(trace, 0), "scf.while")));
    VERIFY_CONTAINS(cli({"why", session, loop}).out, "scf.while (%a = ");
  }

  void unusualLeaks() {
    QStringList found =
        rows(reportOf(casePath("unusual-leaks"), {"-p", kHoist})["findings"], {"kind", "function"});
    found.sort();
    QCOMPARE(found, QStringList({"hoisted-past-dealloc callee_frees", "leak cfloop", "leak last",
                                 "leak omp"}));
  }

  void eachNestedModuleHasItsOwnFunctions() {
    const QJsonObject report = reportOf(
        casePath("nested-modules"),
        {"-p",
         "builtin.module(builtin.module(one-shot-bufferize{bufferize-function-boundaries}))"});
    QCOMPARE(rows(report["functions"], {"assumed"}), QStringList(3, "false"));
  }

  void anInlinedCloneKeepsItsCause() {
    const QStringList causes = survivors(
        reportOf(casePath("calls"),
                 {"--audit", "-p",
                  "one-shot-bufferize{bufferize-function-boundaries},inline{default-pipeline=''}"}),
        {"cause"}, {{"function", "caller"}, {"name", "memref.alloc"}});
    QVERIFY(causes.contains("new-tensor") && !causes.contains("unknown"));
  }

  void whatIsLoweredIsNotCalledRemoved() {
    const QString lowered =
        sessionOf(casePath("conflict"),
                  {"-p", "one-shot-bufferize{bufferize-function-boundaries},convert-to-llvm"});
    VERIFY_CONTAINS(cli({"report", lowered}).out, "leaves out 4 lowered to other dialects");
    const QString plain = sessionOf(casePath("conflict"), {"--preset", "bufferize"});
    QCOMPARE(cli({"compare", plain, lowered, "--json"}).object()["differences"], QJsonArray());
  }

  void buffersAliasThroughViewsLoopsBranchesAndCalls() {
    QCOMPARE(
        setsAtTheEnd(
            R"(func.func @id(%p: memref<8xf32>) -> memref<8xf32> { return %p : memref<8xf32> }
func.func @f(%a: memref<8xf32>, %b: memref<8xf32>, %c: memref<8xf32>, %k: i1, %n: index) {
  %view = memref.subview %a[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>
  %back = call @id(%a) : (memref<8xf32>) -> memref<8xf32>
  %r = scf.for %i = %n to %n step %n iter_args(%x = %back) -> memref<8xf32> { scf.yield %x : memref<8xf32> }
  cf.cond_br %k, ^end(%b : memref<8xf32>), ^end(%c : memref<8xf32>)
^end(%either: memref<8xf32>):
  return
})"),
        QStringList({"@id A %p", "f A %a ≡ %back ≡ %r ≡ %x ≈ %view", "f B %b ≈ %c ≈ %either"}));
  }

  void aBufferKeepsItsLetterFromTensorToMemref() {
    const Trace trace = recordingOf(testFile("../resources/example.mlir")).trace;
    const query::Buffers buffers(trace);
    const auto numberOf = [&](const char *name) {
      return buffers.numberOf(valueNamed(trace, name));
    };
    QVERIFY(numberOf("%new") == numberOf("%t_copy") && numberOf("%new") == numberOf("%t_copy_buf"));
    QVERIFY(numberOf("%e") == numberOf("%tmp") && numberOf("%e") == numberOf("%tmp_buf"));
    QCOMPARE((std::set{0U, numberOf("%t"), numberOf("%new"), numberOf("%e")}).size(), 4);
  }

  void aFinalCopyLeadsBackToItsDecision() {
    const QString session = sessionOf(casePath("conflict"));
    const QString copy = survivors(cli({"report", session, "--json"}).object(), {"op"},
                                   {{"name", "memref.copy"}, {"function", "read_after_write"}})[0];
    const QJsonObject why = cli({"why", session, copy, "--json"}).object();
    QCOMPARE(why["source"], QJsonObject({{"line", 3}, {"column", 10}}));
    const QStringList events = rows(why["history"], {"name", "event"});
    QCOMPARE(events.mid(0, 2), QStringList({"tensor.insert source", "tensor.insert out-of-place"}));
    QVERIFY(events.indexOf("bufferization.alloc_tensor inserted") > 0);
    QVERIFY(events.indexOf("memref.copy inserted") >
            events.indexOf("bufferization.alloc_tensor inserted"));
  }

  void breakpointsStopWhereTheirEventIs() {
    const Trace trace = recordingOf(testFile("../resources/example.mlir")).trace;
    const auto hits = [&](const Breakpoint &breakpoint) {
      return query::hitsOf(trace, query::ledgerOf(trace), breakpoint);
    };
    const auto id = [&](const char *name) { return raw(valueNamed(trace, name)); };
    using Steps = std::vector<StepIndex>;
    const StepIndex copied = firstStep(trace, StepKind::Bufferize, "bufferization.alloc_tensor");
    QCOMPARE(hits({BreakOn::OpName, "memref.copy"}), Steps{copied});
    QCOMPARE(hits({BreakOn::Pass, "buffer-loop-hoisting"}),
             Steps{firstStep(trace, StepKind::Hoist)});
    QCOMPARE(hits({BreakOn::Cause, "conflict"}),
             (Steps{firstStep(trace, StepKind::Analysis, "tensor.insert"), copied}));
    QCOMPARE(hits({BreakOn::Alias, "", id("%tmp"), id("%e")}),
             Steps{firstStep(trace, StepKind::Analysis, "linalg.exp") + 1});
    QCOMPARE(hits({BreakOn::Alias, "", id("%t"), id("%new")}), Steps{});
    QCOMPARE(hits({BreakOn::ValueChange, "", id("%t")}),
             Steps{firstStep(trace, StepKind::Bufferize, "func.func")});
    QCOMPARE(hits({BreakOn::Line, "", 5}).front(),
             firstStep(trace, StepKind::Analysis, "tensor.insert"));
  }
};

QTEST_GUILESS_MAIN(Explanations)
#include "Explanations.moc"
