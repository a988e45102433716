#include "client/Tasks.h"

#include "client/Worker.h"

#include <QCoreApplication>
#include <QThreadPool>

#include <atomic>
#include <optional>
#include <utility>

namespace irscope::client {
namespace {

/// One that is wanted, and one that is winding down. A held key then piles up no work, and work
/// that cannot stop does not hold up its successor.
constexpr int kMostThreadsPerTag = 2;

QThreadPool &pool() {
  static QThreadPool *const kPool = [] {
    // Much of the work waits for other processes, so the number of cores is no limit.
    constexpr int kThreads = 32;
    QThreadPool::globalInstance()->setMaxThreadCount(kThreads);
    // Work that watches a child gets no events once the application has begun to go.
    qAddPostRoutine([] { QThreadPool::globalInstance()->waitForDone(); });
    return QThreadPool::globalInstance();
  }();
  return *kPool;
}

/// Qt orders the two threads of a handover, but TSan cannot see into Qt. The sender raises this
/// count and the receiver reads it, which says the same.
std::atomic<unsigned> handovers;

void onOtherThread(std::function<void()> call) {
  struct Job : QRunnable {
    void run() override {
      handovers.load();
      call();
    }
    std::function<void()> call;
  };
  auto *job = new Job;
  job->call = std::move(call);
  ++handovers;
  pool().start(job);
}

class MainThread : public QObject {
public:
  /// The main thread asks first. It outlives the application, which waits for the pool as it ends.
  static MainThread *instance() {
    static auto *const kOnly = new MainThread;
    return kOnly;
  }

  void post(std::function<void()> call) {
    auto *event = new Call(std::move(call));
    ++handovers;
    QCoreApplication::postEvent(this, event);
  }

protected:
  void customEvent(QEvent *event) override {
    handovers.load();
    static_cast<Call *>(event)->call();
  }

private:
  struct Call : QEvent {
    explicit Call(std::function<void()> call) : QEvent(User), call(std::move(call)) {}
    std::function<void()> call;
  };
};

} // namespace

/// The requests of one tag. Only the main thread touches it.
struct Tasks::Slot : std::enable_shared_from_this<Slot> {
  struct Request {
    std::function<Reply(const Task &)> work; ///< Empty once it has started.
    Failed failed;
    Failed notTrusted;
    std::stop_source stop;
    Busy busy;
  };

  void evict() {
    if (current)
      current->stop.request_stop();
    current.reset();
    ++generation;
  }

  void startIfPossible() {
    if (!current || !current->work || threads == kMostThreadsPerTag)
      return;
    ++threads;
    const auto onMainThread = std::bind_front(&MainThread::post, MainThread::instance());
    const auto post = [onMainThread, self = shared_from_this(), own = generation](Reply call) {
      onMainThread([self, own, call = std::move(call)] {
        if (self->generation == own)
          call();
      });
    };
    onOtherThread([onMainThread, self = shared_from_this(), own = generation,
                   task = Task{current->stop.get_token(), post},
                   work = std::exchange(current->work, nullptr), failed = current->failed,
                   notTrusted = current->notTrusted] {
      Reply reply;
      try {
        reply = work(task);
      } catch (const std::exception &error) {
        reply = [failed, offer = dynamic_cast<const NotTrusted *>(&error) ? notTrusted : nullptr,
                 message = QString(error.what())] {
          failed(message);
          if (offer)
            offer(message);
        };
      }
      onMainThread([self, own, reply = std::move(reply)] { self->finish(own, reply); });
    });
  }

  void finish(uint64_t own, const Reply &reply) {
    --threads;
    if (own != generation) {
      startIfPossible();
      return;
    }
    current.reset();
    reply();
  }

  std::optional<Request> current;
  uint64_t generation = 0;
  int threads = 0;
};

Tasks::Tasks() = default;

Tasks::~Tasks() {
  for (const auto &[tag, slot] : slots_)
    slot->evict();
}

void Tasks::submit(const Tag &tag, std::function<Reply(const Task &)> work, Failed failed) {
  std::shared_ptr<Slot> &slot = slots_[tag];
  if (!slot)
    slot = std::make_shared<Slot>();
  slot->evict();
  slot->current.emplace();
  slot->current->work = std::move(work);
  slot->current->failed = std::move(failed);
  slot->current->notTrusted = onNotTrusted;
  slot->startIfPossible();
}

void Tasks::stop(const Tag &tag) {
  if (isPending(tag))
    slots_.at(tag)->current->stop.request_stop();
}

void Tasks::evict(const Tag &tag) {
  if (isPending(tag))
    slots_.at(tag)->evict();
}

bool Tasks::isPending(const Tag &tag) const {
  const auto found = slots_.find(tag);
  return found != slots_.end() && found->second->current.has_value();
}

} // namespace irscope::client
