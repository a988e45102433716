#pragma once

#include "cli/Command.h"
#include <QTemporaryDir>

namespace irscope::cli {

/// The folder of libraries through which a command is captured, for as long as this lives.
class Capturing {
public:
  /// Throws UserError.
  explicit Capturing(bool loadsLate);

  /// Makes the folder if need be. Throws UserError.
  void saveInto(const client::Path &sessions) const;
  [[nodiscard]] client::Path fileNamed(const char *name) const {
    return client::pathOf(folder_.path()) / name;
  }
  /// To be added to LD_PRELOAD.
  [[nodiscard]] const std::string &libraries() const { return libraries_; }
  /// After a command that left no session: why, and which route to take.
  [[nodiscard]] std::string whyNothing(const std::string &command) const;

private:
  QTemporaryDir folder_;
  std::string libraries_;
};

struct CapturingOptions : Options {
  void declare(CLI::App &command) override;

  std::string output;
  bool loadsLate = false;
  std::vector<std::string> commandLine;
};

} // namespace irscope::cli
