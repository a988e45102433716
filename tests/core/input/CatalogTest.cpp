#include "input/Catalog.h"
#include "client/Worker.h"
#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

class CatalogTest : public QObject {
  Q_OBJECT

private slots:
  void passesComeWithTheirOptionsAndOpsWithTheirNames() {
    const input::Catalog catalog = input::catalogOf(client::listPasses({}, {}));
    const auto &options = catalog.passes.at("one-shot-bufferize").options;
    const auto layout = std::ranges::find(options, "function-boundary-type-conversion",
                                          &input::Catalog::Option::key);
    QVERIFY(layout != options.end() && std::ranges::count(layout->values, "identity-layout-map"));
    QVERIFY(std::ranges::count(catalog.ops, "tensor.insert") &&
            !catalog.passes.contains("tensor.insert"));
  }
};

IRSCOPE_TEST(CatalogTest)
#include "CatalogTest.moc"
