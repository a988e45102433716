#pragma once

#include "cli/Command.h"
#include "client/RecordRequest.h"
#include "input/Flags.h"

namespace irscope::cli {

/// For a command that runs passes on a file. It also takes them as mlir-opt's flags.
struct PipelineOptions : Options {
  void declare(CLI::App &command) override;
  void takeOwnWords(const CLI::App &command, std::vector<std::string> &words) override;
  void complete() override;

  /// What to record for the input `text`.
  [[nodiscard]] client::RecordRequest requestFor(std::string text) const;
  /// The file's own pipeline, if an option asks for one. Throws UserError if there is none.
  [[nodiscard]] std::optional<input::Offer> offerIn(std::string_view text) const;

  std::string file;
  client::RecordRequest request; ///< Without the input. An empty pipeline is the default one.
  client::WorkerOptions worker;
  client::Selection selection;
  uint32_t runLine = 0;
  input::Flags flags;
};

} // namespace irscope::cli
