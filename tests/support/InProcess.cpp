#include "support/InProcess.h"

#include "driver/Run.h"
#include "host/Registry.h"
#include "input/Pipelines.h"

namespace irscope::test {

Recording recorded(const QByteArray &text, const QString &pipeline) {
  Recording recording{{.inputName = "test.mlir",
                       .input = text.toStdString(),
                       .pipeline = pipeline.toStdString(),
                       .allowUnregisteredDialects = true}};
  try {
    recording.outcome =
        record::Run(recording.origin, host::stockRegistry(), {}).record([&](Batch &rows) {
          recording.trace.append(rows);
        });
  } catch (const protocol::Refused &refusal) {
    qFatal("%s", refusal.what());
  }
  if (!recording.succeeded())
    qFatal("%s", recording.outcome->message.c_str());
  return recording;
}

QString preset(const char *name) {
  return qt(std::ranges::find(input::presets(), name, &input::Preset::name)->pipeline);
}

} // namespace irscope::test
