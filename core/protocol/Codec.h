#pragma once

#include "protocol/Messages.h"

#include <deque>
#include <iosfwd>
#include <streambuf>

namespace irscope::protocol {

/// A message as bytes. Long texts are not copied, so the message must outlive it.
class Encoded : std::streambuf {
public:
  explicit Encoded(const Request &request);
  explicit Encoded(const Reply &reply);

  /// In the order in which they are sent.
  [[nodiscard]] const std::vector<std::string_view> &pieces() const { return pieces_; }

private:
  template <class Message> void encode(const Message &message);
  std::streamsize xsputn(const char *bytes, std::streamsize size) override;
  void endPiece();

  uint64_t size_ = 0;
  std::deque<std::string> copied_{1};
  std::vector<std::string_view> pieces_;
};

/// Throws session::FormatError.
Request readRequest(std::istream &stream);

/// Finds the whole replies in bytes that arrive piece by piece.
class ReplyReader {
public:
  /// Throws session::FormatError.
  void read(std::string_view more, const Send &receive);

private:
  std::string pending_;
};

} // namespace irscope::protocol
