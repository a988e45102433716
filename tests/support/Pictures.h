#pragma once

#include "analysis/playback/WhatIfs.h"
#include "client/Evaluate.h"
#include "session/Reader.h"
#include "support/Support.h"

namespace irscope::test {

/// The path of a session of cases/picture.mlir, bufferized and with its loops lowered.
inline QString pictureSession() {
  static const QString path =
      sessionOf(casePath("picture"),
                {"--pass-pipeline=builtin.module(one-shot-bufferize{bufferize-function-boundaries "
                 "function-boundary-type-conversion=identity-layout-map},func.func(convert-linalg-"
                 "to-loops))"});
  return path;
}

/// Has the worker run the functions of that session.
struct Pictures {
  std::string bytes = contentsOf(pictureSession()).toStdString();
  Recording recording = session::readSession(bytes);
  const Trace &trace = recording.trace;

  [[nodiscard]] Playback input(const char *entry) const { return client::play(bytes, {0, entry}); }
  [[nodiscard]] Playback compiled(const char *entry) const {
    return client::play(bytes, {trace.stepCount(), entry});
  }
  /// With the first what-if that `run` has.
  [[nodiscard]] Playback whatIf(const Playback &run) const {
    PlayRequest request = run.request;
    request.whatIf = analysis::whatIfsOf(trace, run).at(0);
    return client::play(bytes, request);
  }
  /// When an op of this name is run for the given time, from 0.
  [[nodiscard]] MomentIndex momentOf(const Playback &run, std::string_view name,
                                     int time = 0) const {
    for (MomentIndex moment = 0; moment < run.moments.size(); ++moment)
      if (trace.opName(run.moments[moment].op) == name && time-- == 0)
        return moment;
    qFatal("the op is not run");
  }
};

} // namespace irscope::test
