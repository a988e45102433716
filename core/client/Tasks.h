#pragma once

#include <QString>

#include <functional>
#include <map>
#include <memory>
#include <stop_token>

namespace irscope::client {

/// Stands for something that the window is waiting for.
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

/// What a piece of work sees of its request.
struct Task {
  std::stop_token stop;
  /// Has the main thread call a function, in order and before `done`, unless evicted by then.
  std::function<void(std::function<void()>)> post;
};

/// Runs work on other threads, for the main one. Each request has a tag, and evicts the one that
/// had it before: that one is asked to stop, or never starts, and none of its callbacks is called
/// again.
class Tasks {
public:
  using Tag = std::string;
  using Failed = std::function<void(const QString &message)>;

  Tasks();
  /// Evicts all.
  ~Tasks();
  Tasks(const Tasks &) = delete;
  Tasks &operator=(const Tasks &) = delete;

  /// `work` takes a Task or nothing, and must own all that it touches. On the main thread, `done`
  /// then gets its result, or `failed` what it threw.
  template <class Work, class Done>
  void run(const Tag &tag, Work work, Done done, Failed failed = warn) {
    if constexpr (std::is_invocable_v<Work &>) {
      run(
          tag, [work = std::move(work)](const Task &) mutable { return work(); }, std::move(done),
          std::move(failed));
    } else {
      using Result = std::invoke_result_t<Work &, const Task &>;
      submit(
          tag,
          [work = std::move(work), done = std::move(done)](const Task &task) mutable -> Reply {
            return
                [result = std::make_shared<Result>(work(task)), done] { done(std::move(*result)); };
          },
          std::move(failed));
    }
  }

  /// Called after `failed`, when the work threw NotTrusted.
  Failed onNotTrusted;

  /// Asks the work to end early. What it returns is still delivered.
  void stop(const Tag &tag);
  void evict(const Tag &tag);
  /// Whether a result is still to come.
  [[nodiscard]] bool isPending(const Tag &tag) const;

private:
  using Reply = std::function<void()>;
  struct Slot;

  static void warn(const QString &message) { qWarning("%s", qUtf8Printable(message)); }
  void submit(const Tag &tag, std::function<Reply(const Task &)> work, Failed failed);

  std::map<Tag, std::shared_ptr<Slot>> slots_;
};

} // namespace irscope::client
