#include "input/Settings.h"

#include "support/Strings.h"

namespace irscope::input {

namespace {

constexpr std::array<std::string_view, 12> kWordsOfUntried = {"test",
                                                              "print",
                                                              "dump",
                                                              "debug",
                                                              "check",
                                                              "verify",
                                                              "statistics",
                                                              "disable",
                                                              "force",
                                                              "allow-unknown",
                                                              "copy-before-write",
                                                              "bare-ptr"};

} // namespace

std::vector<Setting> otherSettingsOf(const PipelineEntry &pass, const Catalog &catalog) {
  const auto known = catalog.passes.find(pass.name);
  if (known == catalog.passes.end())
    return {};
  std::vector<Setting> settings;
  for (const Catalog::Option &option : known->second.options)
    if (std::ranges::none_of(kWordsOfUntried,
                             [&](auto word) { return contains(option.key, word); }))
      for (const std::string &value : option.values)
        if (value != optionOf(pass, option.key).value_or("false"))
          settings.push_back({pass.name, option.key, value});
  return settings;
}

} // namespace irscope::input
