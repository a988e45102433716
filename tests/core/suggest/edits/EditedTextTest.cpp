#include "suggest/edits/EditedText.h"

#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;
using suggest::EditedText;

class EditedTextTest : public QObject {
  Q_OBJECT

private slots:
  void anUnchangedTextHasNoDiff() { QCOMPARE(EditedText("a\nb\n").diffFrom("a\nb\n"), ""); }

  void changesThatLieApartGetAHunkEach() {
    const std::string original = "a\nb\nc\nd\ne\nf\ng\nh\n";
    const EditedText edited = EditedText(original).with({{0, 0, "new\n"}, {14, 15, "H"}});
    QCOMPARE(edited.text(), "new\na\nb\nc\nd\ne\nf\ng\nH\n");
    QCOMPARE(edited.diffFrom(original),
             "@@ -1,2 +1,3 @@\n+new\n a\n b\n@@ -6,3 +7,3 @@\n f\n g\n-h\n+H\n");
  }

  void editsOfEditsAreOneDiff() {
    const std::string original = "a\nb\nc\n";
    const EditedText edited = EditedText(original).with({{2, 4, ""}}).with({{4, 4, "b\n"}});
    QCOMPARE(edited.diffFrom(original), "@@ -1,3 +1,3 @@\n a\n-b\n c\n+b\n");
  }
};

IRSCOPE_TEST(EditedTextTest)
#include "EditedTextTest.moc"
