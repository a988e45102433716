#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>

namespace irscope {

/// Text that may be huge. Its copies share it, and it need not be read until one is asked for it.
class LazyText {
public:
  LazyText() : LazyText(std::string()) {}
  LazyText(std::string text) : state_(std::make_shared<State>(std::move(text))) {}
  LazyText(const char *text) : LazyText(std::string(text)) {}
  /// With no move, none is ever left without a text.
  LazyText(const LazyText &) = default;
  LazyText &operator=(const LazyText &) = default;

  static LazyText readBy(std::function<std::string()> read) {
    LazyText text;
    text.state_->read = std::move(read);
    return text;
  }

  /// Throws what the reading throws.
  [[nodiscard]] const std::string &get() const {
    const std::scoped_lock lock(state_->mutex);
    if (state_->read) {
      state_->text = state_->read();
      state_->read = nullptr;
    }
    return state_->text;
  }
  operator const std::string &() const { return get(); }
  operator std::string_view() const { return get(); }
  friend bool operator==(const LazyText &text, std::string_view other) {
    const std::string_view own = text;
    return own.size() == other.size() && (own.data() == other.data() || own == other);
  }
  friend bool operator==(const LazyText &first, const std::same_as<LazyText> auto &second) {
    return first == std::string_view(second);
  }

private:
  struct State {
    explicit State(std::string known) : text(std::move(known)) {}

    std::string text;
    std::function<std::string()> read;
    std::mutex mutex;
  };

  std::shared_ptr<State> state_;
};

} // namespace irscope
