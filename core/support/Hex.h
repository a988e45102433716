#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// These have no branches and no tables, so that the compiler turns them into vector code.

namespace irscope {

/// Writes two digits for each byte. `ten` is the digit after 9, and so chooses the case.
inline void writeHex(std::string_view bytes, char *__restrict digits, char ten = 'A') {
  const auto digit = [ten](uint8_t nibble) {
    return static_cast<char>(nibble + (nibble < 10 ? '0' : ten - 10));
  };
  for (const char byte : bytes) {
    *digits++ = digit(static_cast<uint8_t>(byte) >> 4);
    *digits++ = digit(byte & 15);
  }
}

inline void appendHex(std::string &text, std::string_view bytes, char ten = 'A') {
  text.resize(text.size() + 2 * bytes.size());
  writeHex(bytes, text.data() + text.size() - 2 * bytes.size(), ten);
}

inline char upperDigit(char digit) {
  return static_cast<char>(digit >= 'a' ? digit - ('a' - 'A') : digit);
}

/// Writes a byte for each two digits, of either case.
inline void writeBytes(std::string_view digits, char *__restrict bytes) {
  const auto nibble = [](uint8_t digit) {
    return static_cast<uint8_t>((digit & 15) + (digit > '9' ? 9 : 0));
  };
  for (size_t index = 0; index < digits.size() / 2; ++index)
    bytes[index] =
        static_cast<char>(nibble(digits[2 * index]) << 4 | nibble(digits[2 * index + 1]));
}

} // namespace irscope
