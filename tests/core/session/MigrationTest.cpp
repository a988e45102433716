// Sessions and JSON that the released program wrote. Today's must say all that it said.

#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

namespace {

/// The paths at which `now` lacks or contradicts something of `then`. It may have more fields.
void addDifferences(const QJsonValue &then, const QJsonValue &now, const QString &path,
                    QStringList &found) {
  if (then.isObject() && now.isObject()) {
    for (const QString &key : then.toObject().keys())
      addDifferences(then[key], now[key], path + '/' + key, found);
  } else if (then.isArray() && now.isArray() && then.toArray().size() == now.toArray().size()) {
    for (qsizetype index = 0; index < then.toArray().size(); ++index)
      addDifferences(then[index], now[index], path + '/' + QString::number(index), found);
  } else if (then != now) {
    found << path;
  }
}

QString released(const QString &name) { return testFile("sessions/released/" + name); }

} // namespace

class MigrationTest : public QObject {
  Q_OBJECT

private slots:
  void aReleasedSessionGivesItsOldAnswers_data() {
    QTest::addColumn<QString>("name");
    for (const QFileInfo &each : QDir(released("")).entryInfoList({"*.json"}))
      QTest::newRow(qPrintable(each.baseName())) << each.baseName();
  }
  void aReleasedSessionGivesItsOldAnswers() {
    QFETCH(const QString, name);
    const QString session = released(name + ".irscope");
    const QJsonObject then = QJsonDocument::fromJson(contentsOf(released(name + ".json"))).object();
    const QJsonObject corrections =
        QJsonDocument::fromJson(contentsOf(testFile("sessions/corrections.json")))[name].toObject();
    QJsonObject now;
    for (const QString &command : then.keys()) {
      QStringList arguments{command, session, "--json"};
      if (command == "why" || command == "compare")
        arguments << (command == "why" ? "4" : released("example.irscope"));
      const QJsonDocument answer = cli(arguments).json();
      now[command] = answer.isArray() ? QJsonValue(answer.array()) : answer.object();
    }
    QStringList differences;
    addDifferences(then, now, "", differences);
    differences.sort();
    QCOMPARE(differences, corrections.keys());
    for (const QString &path : differences) {
      QJsonValue value = now;
      for (const QString &key : path.split('/', Qt::SkipEmptyParts))
        value = value.isArray() ? value[key.toInt()] : value[key];
      QStringList wrong;
      addDifferences(corrections[path], value, path, wrong);
      QCOMPARE(wrong, QStringList());
    }
  }
};

IRSCOPE_TEST(MigrationTest)
#include "MigrationTest.moc"
