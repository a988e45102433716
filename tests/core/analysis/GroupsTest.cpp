#include "analysis/bufferization/Remedies.h"
#include "support/InProcess.h"

using namespace irscope;
using namespace irscope::analysis;
using namespace irscope::test;

namespace {

/// "constant %zero 2" for each group that has copies.
QStringList copyingGroupsOf(const Trace &trace) {
  QStringList all;
  for (const Group &group : groupsOf(trace, ledgerOf(trace))) {
    if (!group.copies)
      continue;
    QStringList words{qt(nameOf(group.kind))};
    for (const Root &root : group.roots)
      if (exists(root.value))
        words << qt(trace.valueName(root.value));
    all << words.join(' ') + ' ' + QString::number(group.copies);
  }
  return all;
}

QList<RemedyKind> remediesOf(const Trace &trace) {
  QList<RemedyKind> all;
  for (const Group &group : groupsOf(trace, ledgerOf(trace)))
    if (group.copies)
      all << remedyFor(trace, group).kind;
  return all;
}

QByteArray writesIntoConstants(int count) {
  QString text = "func.func @f(%x: f32, %i: index) {\n";
  for (int index = 1; index <= count; ++index)
    text += QString("%k%1 = arith.constant dense<%1.0> : tensor<4xf32>\n"
                    "%t%1 = tensor.insert %x into %k%1[%i] : tensor<4xf32>\n"
                    "%r%1 = tensor.extract %t%1[%i] : tensor<4xf32>\nvector.print %r%1 : f32\n")
                .arg(index);
  return (text + "return }").toUtf8();
}

} // namespace

class GroupsTest : public QObject {
  Q_OBJECT

private slots:
  void aRootIsWhatOneWouldChange() {
    const Trace trace = recordedCase("copies/roots", preset("default")).trace;
    QCOMPARE(copyingGroupsOf(trace), QStringList({"argument-layout %cache 1", "constant %zero 2",
                                                  "shared-destination %fill 1", "insertion 1"}));
    using enum RemedyKind;
    QCOMPARE(remediesOf(trace),
             QList({RequireContiguous, FillNewTensor, RemakeDestination, ComputeInPlace}));
  }

  void aTileOfTheOuterTensorLeadsToTheLoopsArgument() {
    const Trace trace = recordedCase("copies/tile-of-outer-tensor", preset("default")).trace;
    QCOMPARE(copyingGroupsOf(trace), QStringList("outer-tensor %out 1"));
    const std::vector<Group> groups = groupsOf(trace, ledgerOf(trace));
    QCOMPARE(groups.front().cost().exact(), 4 * 32);
    QCOMPARE(trace.valueName(remedyFor(trace, groups.front()).other), "%acc");
    QCOMPARE(groups.size(), 1);

    const Trace parallel = recordedCase("forall-writes-outer-tensor", preset("default")).trace;
    QCOMPARE(copyingGroupsOf(parallel), QStringList("shared-by-threads %dest 1"));
    QCOMPARE(remediesOf(parallel), QList({RemedyKind::UseLoopArgument}));
  }

  void manyRootsOfOneKindShareAGroup() {
    QCOMPARE(copyingGroupsOf(recorded(writesIntoConstants(2), kBufferize).trace),
             QStringList({"constant %k1 1", "constant %k2 1"}));
    QCOMPARE(copyingGroupsOf(recorded(writesIntoConstants(4), kBufferize).trace),
             QStringList("constant %k1 %k2 %k3 %k4 4"));
  }

  void aRemedyIsNamedOnlyWhereItApplies() {
    // The constant's elements differ, so no fill can stand for it.
    QCOMPARE(remediesOf(recordedCase("conflict", kBufferize).trace),
             QList({RemedyKind::ReadFirst, RemedyKind::None}));
    // The read needs what the write gives.
    QCOMPARE(remediesOf(recorded(R"(
      func.func @f(%t: tensor<8xindex>, %i: index, %j: index) -> index {
        %new = tensor.insert %i into %t[%i] : tensor<8xindex>
        %k = tensor.extract %new[%j] : tensor<8xindex>
        %old = tensor.extract %t[%k] : tensor<8xindex>
        return %old : index
      })",
                                 kBufferize)
                            .trace),
             QList({RemedyKind::None}));
  }

  void aViewIsNeverMovedInPlaceOfItsReader() {
    const Trace trace = recorded(R"(
      func.func @f(%t: tensor<8xf32>, %x: f32, %i: index) -> (tensor<8xf32>, f32) {
        %new = tensor.insert %x into %t[%i] : tensor<8xf32>
        %view = tensor.expand_shape %t [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
        %y = tensor.extract %new[%i] : tensor<8xf32>
        %other = tensor.insert %y into %view[%i, %i] : tensor<2x4xf32>
        %z = tensor.extract %other[%i, %i] : tensor<2x4xf32>
        return %new, %z : tensor<8xf32>, f32
      })",
                                 kBufferize)
                            .trace;
    QCOMPARE(copyingGroupsOf(trace), QStringList("shared-destination %t 1"));
    QCOMPARE(remediesOf(trace), QList({RemedyKind::None}));
  }

  void aNewBufferIsNotTakenForAnEmptyTensor() {
    const Trace trace = recordedCase("edits/tile-read-again", preset("default")).trace;
    QCOMPARE(remediesOf(trace), QList({RemedyKind::None, RemedyKind::None}));
  }

  void eachSurvivorIsInOneGroup() {
    for (const char *name : {"calls", "hoisting", "forall-writes-outer-tensor", "copies/roots"}) {
      const Trace trace = recordedCase(name, preset("default")).trace;
      const std::vector<Entry> ledger = ledgerOf(trace);
      std::vector<OpId> survivors;
      for (const Entry &entry : ledger)
        if (entry.survives)
          survivors.push_back(entry.op);
      std::vector<OpId> grouped;
      for (const Group &group : groupsOf(trace, ledger))
        for (const Group::Member &member : group.members)
          grouped.push_back(member.entry.op);
      std::ranges::sort(grouped);
      QVERIFY2(grouped == survivors, name);
    }
  }
};

IRSCOPE_TEST(GroupsTest)
#include "GroupsTest.moc"
