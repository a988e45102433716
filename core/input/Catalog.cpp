#include "input/Catalog.h"

#include "support/Strings.h"

namespace irscope::input {

Catalog catalogOf(std::string_view listing) {
  Catalog catalog;
  Catalog::Pass *pass = nullptr;
  bool isInOps = false;
  for (const std::string_view whole : linesOf(listing)) {
    const std::string_view line = trimmed(whole);
    const std::string_view word = line.substr(0, line.find(' '));
    const size_t dash = line.find(" - ");
    const std::string summary(dash == std::string_view::npos ? "" : trimmed(line.substr(dash + 3)));
    if (isInOps) {
      catalog.ops.emplace_back(line);
    } else if (whole.starts_with("  --")) {
      pass = &(catalog.passes[std::string(word.substr(2))] = {summary});
    } else if (pass && word.starts_with("--")) {
      Catalog::Option &option = pass->options.emplace_back();
      option = {std::string(word.substr(2, word.find('=') - 2)), summary};
      if (!contains(word, "="))
        option.values = {"true", "false"};
    } else if (pass && !pass->options.empty() && word.starts_with('=')) {
      pass->options.back().values.emplace_back(word.substr(1));
    }
    isInOps |= whole == "Ops:";
  }
  return catalog;
}

} // namespace irscope::input
