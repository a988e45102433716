#pragma once

#include <QFutureWatcher>
#include <QtConcurrentRun>

namespace irscope::views {

/// Runs work off the window's thread. A newer request makes the result of an older one void, and
/// waits its turn, so that a held key does not pile up work.
class Background : public QObject {
public:
  /// `work` must own all that it touches. `done` gets its result, on the window's thread.
  template <class Work, class Done> void run(Work work, Done done) {
    ++newest_;
    queued_ = [this, work = std::move(work), done = std::move(done), ticket = newest_] {
      using Result = std::invoke_result_t<Work>;
      auto *watcher = new QFutureWatcher<Result>(this);
      connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher, done, ticket] {
        watcher->deleteLater();
        running_ = false;
        --busy();
        if (ticket == newest_)
          done(watcher->future().takeResult());
        startQueued();
      });
      running_ = true;
      ++busy();
      watcher->setFuture(QtConcurrent::run(pool(), work));
    };
    startQueued();
  }

  Background() = default;
  ~Background() override { busy() -= running_ ? 1 : 0; }
  Background(const Background &) = delete;
  Background &operator=(const Background &) = delete;

  void cancel() {
    ++newest_;
    queued_ = nullptr;
  }
  [[nodiscard]] bool isRunning() const { return running_; }

  /// How many pieces of work the window is waiting for, of any kind.
  static int &busy() {
    static int count = 0;
    return count;
  }

private:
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
  bool running_ = false;
};

} // namespace irscope::views
