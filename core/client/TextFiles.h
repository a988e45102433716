#pragma once

#include <string>

namespace irscope::client {

/// A file's bytes as UTF-8 with LF line ends and no colour codes. Bytecode stays as it is. Throws
/// UserError for UTF-16 with no byte-order mark.
std::string decodeText(std::string bytes);

/// The bytes to save for `text`, which is the decoded `original` after an edit. They have its
/// encoding, its byte-order mark and its line ends, and its very bytes before and after the edit.
std::string encodeLike(const std::string &original, std::string_view text);

} // namespace irscope::client
