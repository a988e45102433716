#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

namespace irscope {

/// Joins strings, characters and integers.
template <class... Parts> std::string concat(const Parts &...parts) {
  std::string text;
  const auto add = [&]<class Part>(const Part &part) {
    if constexpr (std::is_integral_v<Part> && !std::is_same_v<Part, char>)
      text += std::to_string(part);
    else
      text += part;
  };
  (add(parts), ...);
  return text;
}

/// "1 copy", "2 copies". Without `many`, an s is added.
inline std::string counted(uint64_t count, std::string_view one, std::string_view many = {}) {
  if (count == 1)
    return concat("1 ", one);
  return many.empty() ? concat(count, ' ', one, 's') : concat(count, ' ', many);
}

inline std::string capitalized(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z')
    text[0] -= 'a' - 'A';
  return text;
}

template <class Range> std::string joined(const Range &parts, std::string_view separator) {
  std::string text;
  bool first = true;
  for (const auto &part : parts) {
    text += first ? "" : separator;
    text += part;
    first = false;
  }
  return text;
}

} // namespace irscope
