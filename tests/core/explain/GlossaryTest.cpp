#include "explain/Glossary.h"
#include "support/Support.h"

using namespace irscope;
using namespace irscope::explain;
using namespace irscope::test;

class GlossaryTest : public QObject {
  Q_OBJECT

private slots:
  void termsAreFoundOnceAndNotInNames_data() {
    QTest::addColumn<QString>("prose");
    QTest::addColumn<QStringList>("terms");
    QTest::newRow("plurals") << "Tensors, copies and a tensor." << QStringList{"tensor", "copy"};
    QTest::newRow("the longest") << "A use-after-free, out of place"
                                 << QStringList{"use after free", "out of place"};
    QTest::newRow("names") << "%copy = tensor.cast @buffer memref<?xf32>" << QStringList();
    QTest::newRow("parts of words") << "stop the broadcast" << QStringList();
  }
  void termsAreFoundOnceAndNotInNames() {
    QFETCH(const QString, prose);
    QFETCH(const QStringList, terms);
    QStringList found;
    for (const TermUse &use : TermFinder().find(prose.toStdString()))
      found << qt(use.term->name);
    QCOMPARE(found, terms);
  }

  void termsAreInOrderAndEachIsFoundByItsName() {
    QVERIFY(std::ranges::is_sorted(glossary(), {},
                                   [](const Term &term) { return qt(term.name).toLower(); }));
    for (const Term &term : glossary())
      QVERIFY(TermFinder().find(term.name).at(0).term == termNamed(term.name));
  }
};

IRSCOPE_TEST(GlossaryTest)
#include "GlossaryTest.moc"
