#include "support/Support.h"

#include <QRegularExpression>

using namespace irscope;
using namespace irscope::test;

namespace {

QJsonObject reportOn(const QString &path, const QStringList &options = {}) {
  return reportOf(sessionOf(path, options));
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

} // namespace

class ReportTest : public QObject {
  Q_OBJECT

private slots:
  void conflict() {
    const QJsonObject report = reportOn(casePath("conflict"));
    QCOMPARE(survivors(report, {"cause", "bytes", "explanation"},
                       {{"name", "memref.copy"}, {"function", "read_after_write"}}),
             QStringList(
                 "conflict 32 tensor.extract on line 4 still reads the old contents of %t, which "
                 "tensor.insert on line 3 would overwrite if it wrote in place."));
    QCOMPARE(
        survivors(report, {"cause"}, {{"name", "memref.copy"}, {"function", "write_to_constant"}}),
        QStringList("not-writable"));
  }

  void groupsComeCostliestFirst() {
    const QJsonObject report = reportOn(casePath("copies/roots"));
    QCOMPARE(rows(report["groups"], {"cause", "copies", "allocations", "bytes"}).first(2),
             QStringList({"layout-mismatch 1 1 1024", "not-writable 2 2 512"}));
    QCOMPARE(report["groups"][1]["ops"].toArray().size(), 4);
    VERIFY_CONTAINS(report["groups"][1]["explanation"].toString(),
                    "2 linalg.matmul ops write into the constant %zero");
  }

  void aLongReportKeepsItsListsBehindAFlag() {
    const QString session =
        sessionOf(chainOfInserts(40), {"-p", "one-shot-bufferize{copy-before-write}"});
    const QString brief = cli({"report", session}).out;
    VERIFY_CONTAINS(brief, "1. 40 tensor.insert ops get copies because no analysis ran");
    VERIFY_CONTAINS(brief, "--all also lists 80 inserted ops");
    QVERIFY(brief.count('\n') < 25);
    QCOMPARE(cli({"report", session, "--all"}).out.count("\n  copy "), 40);
  }

  void whyListsTheSourcesAndTheLifeOfTheBuffer() {
    const QString session = sessionOf(casePath("history/elementwise"), {"--preset", "full"});
    const QJsonArray loops = reportOf(session)["loops"].toArray();
    const QString loop = QString::number(loops[0]["loop"].toInt());
    QCOMPARE(rows(cli({"why", session, loop, "--json"}).object()["sources"], {"line"}),
             QStringList({"5", "10", "15"}));
    QCOMPARE(rows(cli({"why", session, "%b", "--json"}).object()["buffer"], {"event"}),
             QStringList({"tensors", "argument", "read"}));
  }

  void materializations() {
    const QJsonObject report = reportOn(casePath("materializations"), {"--preset", "fold"});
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
    const QJsonObject report = reportOn(casePath("calls"));
    VERIFY_CONTAINS(report["functions"][0]["explanation"].toString(),
                    "result 1 is equivalent to argument 0");
    VERIFY_CONTAINS(report["functions"][1]["explanation"].toString(), "result 0 is a new buffer");
    QCOMPARE(survivors(report, {"cause"}, {{"name", "memref.cast"}, {"function", "caller"}}),
             QStringList("call-boundary"));
  }

  void callWithoutBody() {
    const QStringList copies = survivors(reportOn(casePath("call-without-body")),
                                         {"cause", "explanation"}, {{"name", "memref.copy"}});
    QCOMPARE(copies.size(), 1);
    QVERIFY(copies[0].startsWith("conflict"));
    VERIFY_CONTAINS(copies[0], "@opaque has no body, so it is assumed to write");
  }

  void forallWritesOuterTensor() {
    QCOMPARE(survivors(reportOn(casePath("forall-writes-outer-tensor")), {"cause", "runs"},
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
    QCOMPARE(survivors(reportOn(path), {"cause"}), QStringList("parallel-region"));
  }

  void forallWritesSharedOut() {
    const QJsonObject report = reportOn(casePath("forall-writes-shared-out"));
    QCOMPARE(survivors(report, {"name"}), QStringList("memref.copy"));
    QCOMPARE(rows(report["findings"], {"kind", "op"}),
             QStringList("self-copy " + survivors(report, {"op"})[0]));
  }

  void hoisting() {
    const QJsonObject report = reportOn(casePath("hoisting"), {"-p", kHoist});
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

  void leak() {
    const QJsonObject report = reportOn(casePath("leak"));
    QCOMPARE(rows(report["findings"], {"kind", "function"}), QStringList("leak doubling"));
    VERIFY_CONTAINS(report["findings"][0]["explanation"].toString(), "func.call on line 11");
    QCOMPARE(rows(reportOn(casePath("leak"), {"--preset", "full"})["findings"], {"kind"}),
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
        survivors(reportOn(path, {"--audit", "-p",
                                  "one-shot-bufferize{bufferize-function-boundaries}," + passes}),
                  {"name", "cause"});
    found.sort();
    QCOMPARE(found, expected);
  }

  void outParametersAndDeallocationHaveTheirOwnCauses() {
    const QString bufferize = "one-shot-bufferize{bufferize-function-boundaries "
                              "function-boundary-type-conversion=identity-layout-map},";
    QStringList causes = survivors(
        reportOn(casePath("calls"), {"--audit", "-p", bufferize + "buffer-results-to-out-params"}),
        {"cause"});
    QVERIFY(causes.contains("call-boundary") && !causes.contains("unknown"));
    causes = survivors(
        reportOn(casePath("calls"), {"--audit", "-p", bufferize + "buffer-deallocation-pipeline"}),
        {"name", "cause"});
    QVERIFY(causes.contains("bufferization.clone ownership"));
  }

  void withoutAnalysisEveryWriteCopies() {
    const QJsonObject report = reportOn(
        casePath("conflict"),
        {"--audit", "-p", "one-shot-bufferize{bufferize-function-boundaries copy-before-write}"});
    QCOMPARE(survivors(report, {"cause"}, {{"name", "memref.copy"}}),
             QStringList(2, "copy-before-write"));
  }

  void aFunctionThatTheAnalysisLeftOutCopiesToBeSafe() {
    const QJsonObject report = reportOn(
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

  void eachNestedModuleHasItsOwnFunctions() {
    const QJsonObject report = reportOn(
        casePath("nested-modules"),
        {"-p",
         "builtin.module(builtin.module(one-shot-bufferize{bufferize-function-boundaries}))"});
    QCOMPARE(rows(report["functions"], {"assumed"}), QStringList(3, "false"));
  }

  void anInlinedCloneKeepsItsCause() {
    const QStringList causes = survivors(
        reportOn(casePath("calls"),
                 {"--audit", "-p",
                  "one-shot-bufferize{bufferize-function-boundaries},inline{default-pipeline=''}"}),
        {"cause"}, {{"function", "caller"}, {"name", "memref.alloc"}});
    QVERIFY(causes.contains("new-tensor") && !causes.contains("unknown"));
  }

  void whatIsLoweredIsNotCalledRemoved() {
    const QString lowered =
        sessionOf(casePath("conflict"),
                  {"-p", "one-shot-bufferize{bufferize-function-boundaries},convert-to-llvm"});
    VERIFY_CONTAINS(cli({"report", lowered}).out, "has 2 copies and 2 allocations");
    const QString plain = sessionOf(casePath("conflict"), {"--preset", "bufferize"});
    QCOMPARE(cli({"compare", plain, lowered, "--json"}).object().value("differences"),
             QJsonArray());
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

  void anUnknownOpIsAssumedToWrite() {
    const QJsonObject report =
        reportOn(casePath("facts/unknown-op-conflict"),
                 {"--allow-unregistered-dialect",
                  "--one-shot-bufferize=bufferize-function-boundaries allow-unknown-ops"});
    QCOMPARE(rows(report["decisions"], {"cause"}, {{"in_place", false}}), QStringList("conflict"));
    VERIFY_CONTAINS(rows(report["decisions"], {"explanation"}, {{"in_place", false}}).join(' '),
                    "MLIR does not bufferize my.op here, so it assumes a write");
  }

  void aCopyIsListedWhicheverOpMakesIt() {
    const QJsonObject report =
        reportOn(casePath("facts/memcpy-op-linalg-copy"), {"--transform-interpreter"});
    QCOMPARE(report["totals"]["copies"], 1);
    QCOMPARE(survivors(report, {"cause"}, {{"name", "linalg.copy"}}).size(), 1);
    QVERIFY(!survivors(report, {"cause"}).contains("unknown"));
  }

  void aSelfCopyPromisesNothingOfPasses() {
    const QJsonObject report =
        reportOn(casePath("facts/self-copy-advice"), {"--cse", "--canonicalize"});
    QCOMPARE(rows(report["findings"], {"explanation"}),
             QStringList("memref.copy on line 5 copies %m onto %c, which is the same memory, so it "
                         "does nothing."));
  }

  void aFailedYieldShowsBothAliasSets() {
    const QJsonObject report = reportOf(sessionOf(casePath("loop-swaps-buffers"), {}, 1));
    QCOMPARE(report["status"], "failed");
    VERIFY_CONTAINS(report["message"].toString(), "not equivalent to the corresponding iter bbArg");
    VERIFY_CONTAINS(
        report["message"].toString(),
        "begins with %x and yields %y in its place, but their alias sets, {%x} and {%y}, are not");
    QCOMPARE(report["diagnostics"][0]["line"], 4);
  }

  void theMarkdownReportEscapesNames() {
    const QString report = cli({"report", sessionOf(casePath("markup")), "--markdown"}).out;
    VERIFY_CONTAINS(report, "- **copy** `%t` → `%t_copy_buf` (op 10 in `@main`, 16 B)");
    QVERIFY(!QString(report).remove(QRegularExpression("`[^`]*`")).contains("<img"));
  }
};

IRSCOPE_TEST(ReportTest)
#include "ReportTest.moc"
