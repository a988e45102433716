#pragma once

#include <QBoxLayout>
#include <QWidget>

#include <functional>

namespace irscope::views {

/// Messages and offers above the work, none of which blocks it.
class Notices : public QWidget {
public:
  struct Offer {
    QString label;
    std::function<void()> take;
    /// Makes the button a menu of these instead.
    std::vector<Offer> choices;
  };

  Notices();

  /// Replaces the notice with the same key. Taking an offer dismisses it.
  void post(const QString &key, const QString &text, bool isError,
            const std::vector<Offer> &offers = {});
  void postError(const QString &message);
  /// Runs `work`, and posts what it throws. Returns whether it threw nothing.
  bool attempt(const std::function<void()> &work);
  void dismiss(const QString &key);
  void clear();

  std::function<void()> onPosted;

private:
  QVBoxLayout *column_ = new QVBoxLayout(this);
  QHash<QString, QWidget *> shown_;
};

} // namespace irscope::views
