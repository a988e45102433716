#include "protocol/Codec.h"
#include "session/Chunks.h"
#include "support/Support.h"
#include "support/Text.h"

#include <sstream>

using namespace irscope;
using namespace irscope::test;

class CodecTest : public QObject {
  Q_OBJECT

private slots:
  void repliesArriveWholeHoweverTheBytesAreCut() {
    const std::string weights(200'000, 'w');
    const std::vector<protocol::Reply> sent{protocol::Progress{"Reading", 7},
                                            protocol::SessionChunks{{weights}},
                                            protocol::Finished{{Status::Limit, "late"}}};
    std::string bytes;
    for (const protocol::Reply &reply : sent)
      bytes += joined(protocol::Encoded(reply).pieces(), "");
    for (const size_t size : {3, 4096, 1 << 20}) {
      protocol::ReplyReader reader;
      std::vector<protocol::Reply> received;
      for (size_t at = 0; at < bytes.size(); at += size)
        reader.read(std::string_view(bytes).substr(at, size),
                    [&](const protocol::Reply &reply) { received.push_back(reply); });
      QCOMPARE(received.size(), 3);
      QCOMPARE(std::get<protocol::Progress>(received[0]).step, 7);
      QCOMPARE(std::get<protocol::SessionChunks>(received[1]).chunks.bytes, weights);
      QCOMPARE(std::get<protocol::Finished>(received[2]).outcome.message, "late");
    }
  }

  void aFlagIsOnOrOff() {
    const auto bytesOf = [](bool isTrusted) {
      const protocol::Request request{{.isTrusted = isTrusted}, protocol::ListPasses()};
      return joined(protocol::Encoded(request).pieces(), "");
    };
    std::string bytes = bytesOf(true);
    const std::string untrusted = bytesOf(false);
    *std::ranges::mismatch(bytes, untrusted).in1 = 2;
    std::istringstream stream(bytes);
    QVERIFY_THROWS_EXCEPTION(session::FormatError, protocol::readRequest(stream));
  }

  void textIsNoReply() {
    QVERIFY_THROWS_EXCEPTION(
        session::FormatError,
        protocol::ReplyReader().read("Segmentation fault", [](const protocol::Reply &) {}));
  }
};

IRSCOPE_TEST(CodecTest)
#include "CodecTest.moc"
