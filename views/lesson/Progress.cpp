#include "views/lesson/Progress.h"

#include "support/Text.h"

#include <QCryptographicHash>

namespace irscope::views {

QString ProgressBook::keyOf(std::string_view title, std::string_view input) {
  constexpr int kDigits = 16;
  const QByteArray both = QByteArray::fromStdString(concat(title, '\n', input));
  return QCryptographicHash::hash(both, QCryptographicHash::Sha256).toHex().left(kDigits);
}

Progress ProgressBook::of(const QString &key) const {
  const QVariantList entry = entries.value(key).toList();
  return {entry.value(0).toInt(), entry.value(1).toBool(), entry.value(2).toString(),
          entry.value(3).toString()};
}

void ProgressBook::update(const QString &key, const std::function<void(Progress &)> &edit) {
  Progress progress = of(key);
  edit(progress);
  entries[key] =
      QVariantList{progress.furthestStop, progress.isSolved, progress.answer, progress.pipeline};
  if (onChanged)
    onChanged(key);
}

} // namespace irscope::views
