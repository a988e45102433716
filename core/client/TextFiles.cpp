#include "client/TextFiles.h"

#include "client/Files.h"
#include "input/SourceText.h"

#include <QStringDecoder>
#include <QStringEncoder>

namespace irscope::client {
namespace {

std::string asUtf8(std::string bytes) {
  const auto encoding = QStringConverter::encodingForData(bytes);
  return encoding ? QString(QStringDecoder(*encoding)(bytes)).toStdString() : std::move(bytes);
}

/// Each with its line end, which may be LF, CRLF or CR.
std::vector<std::string_view> linesWithEnds(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const size_t end = std::min(text.find_first_of("\r\n"), text.size() - 1);
    text.remove_prefix(
        lines.emplace_back(text.substr(0, end + (text.substr(end, 2) == "\r\n" ? 2 : 1))).size());
  }
  return lines;
}

std::string_view commonestEnd(const std::vector<std::string_view> &lines) {
  std::map<std::string_view, size_t> counts{{"\n", 0}};
  for (const std::string_view line : lines)
    if (const size_t end = line.find_first_of("\r\n"); end != std::string_view::npos)
      ++counts[line.substr(end)];
  return std::ranges::max_element(counts, {}, [](const auto &each) { return each.second; })->first;
}

} // namespace

std::string decodeText(std::string bytes) {
  if (input::isBytecode(bytes))
    return bytes;
  bytes = asUtf8(std::move(bytes));
  if (bytes.size() > 1 && (bytes[0] == '\0' || bytes[1] == '\0'))
    throw UserError("the file begins with a NUL byte, so it is not UTF-8. If it is UTF-16, save it "
                    "with a byte-order mark, or as UTF-8");
  return input::normalized(std::move(bytes));
}

std::string encodeLike(const std::string &original, std::string_view text) {
  if (input::isBytecode(text))
    return std::string(text);
  const std::string former = asUtf8(original);
  const std::vector<std::string_view> before = linesWithEnds(former);
  const std::vector<std::string_view> after = linesWithEnds(text);
  const auto isUnchanged = [](std::string_view was, std::string_view is) {
    return input::normalized(std::string(was)) == is;
  };
  const auto [firstBefore, firstAfter] = std::ranges::mismatch(before, after, isUnchanged);
  const auto [lastBefore, lastAfter] =
      std::mismatch(before.rbegin(), std::reverse_iterator(firstBefore), after.rbegin(),
                    std::reverse_iterator(firstAfter), isUnchanged);
  const std::string_view lineEnd = commonestEnd(before);
  std::string bytes;
  std::for_each(before.begin(), firstBefore, [&](std::string_view line) { bytes += line; });
  for (const std::string_view line : std::span(firstAfter, lastAfter.base()))
    bytes.append(line.substr(0, line.find('\n'))).append(line.ends_with('\n') ? lineEnd : "");
  std::for_each(lastBefore.base(), before.end(), [&](std::string_view line) { bytes += line; });
  if (const auto encoding = QStringConverter::encodingForData(original))
    return QByteArray(QStringEncoder(*encoding, QStringConverter::Flag::WriteBom)(qt(bytes)))
        .toStdString();
  return bytes;
}

} // namespace irscope::client
