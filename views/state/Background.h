#pragma once

#include <QFutureWatcher>
#include <QtConcurrentRun>

#include <optional>

namespace irscope::views {

/// Stands for a piece of work that the window is waiting for, of any kind.
class Busy {
public:
  Busy() { ++count; }
  ~Busy() { --count; }
  Busy(const Busy &) = delete;
  Busy &operator=(const Busy &) = delete;

  static bool any() { return count > 0; }

private:
  static inline int count = 0;
};

/// Runs work off the window's thread. A newer request makes the result of an older one void, and
/// waits its turn, so that a held key does not pile up work.
class Background : public QObject {
public:
  using QObject::QObject;
  using Failed = std::function<void(const QString &message)>;

  /// `work` must own all that it touches. On the window's thread, `done` then gets its result, or
  /// `failed` what it threw.
  template <class Work, class Done> void run(Work work, Done done, const Failed &failed = warn) {
    using Result = std::pair<std::optional<std::invoke_result_t<Work>>, QString>;
    queued_ = [this, work = std::move(work), done = std::move(done), failed, ticket = ++newest_] {
      auto *watcher = new QFutureWatcher<Result>(this);
      connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher, done, failed, ticket] {
        watcher->deleteLater();
        running_.reset();
        if (Result result = watcher->future().takeResult(); ticket == newest_)
          result.first ? done(std::move(*result.first)) : failed(result.second);
        startQueued();
      });
      running_.emplace();
      watcher->setFuture(QtConcurrent::run(pool(), [work] {
        try {
          return Result(work(), "");
        } catch (const std::exception &error) {
          return Result(std::nullopt, error.what());
        }
      }));
    };
    startQueued();
  }

  void cancel() {
    ++newest_;
    queued_ = nullptr;
  }
  [[nodiscard]] bool isRunning() const { return running_.has_value(); }

private:
  static void warn(const QString &message) { qWarning("%s", qUtf8Printable(message)); }

  // Some work waits for other processes, and must not hold up the rest on a machine with few cores.
  static QThreadPool *pool() {
    constexpr int kThreads = 8;
    QThreadPool *threads = QThreadPool::globalInstance();
    threads->setMaxThreadCount(std::max(threads->maxThreadCount(), kThreads));
    return threads;
  }

  void startQueued() {
    if (!running_ && queued_)
      std::exchange(queued_, nullptr)();
  }

  std::function<void()> queued_;
  uint64_t newest_ = 0;
  std::optional<Busy> running_;
};

} // namespace irscope::views
