#!/usr/bin/env bash
# Regenerates the pictures in docs/images from a finished build.
set -euo pipefail
cd "$(dirname "$0")/.."
irscope=build/bin/irscope

"$irscope" record resources/example.mlir -o build/example.irscope
copy="$("$irscope" steps build/example.irscope | awk '$3 == "copy-insertion" { print $1; exit }')"
"$irscope" resources/example.mlir --step "$copy" --theme light --size 1600x1000 \
  --screenshot docs/images/window.png
IRSCOPE_SHOTS=build IRSCOPE_LOOK="light 1600x1000" QT_QPA_PLATFORM=offscreen \
  build/bin/test-views CheckerTest oneClickOnTheVerdictShowsTheGuiltyStepWithItsValues
mv build/check.png docs/images
IRSCOPE_SHOTS=build IRSCOPE_LOOK="light 1600x1000" QT_QPA_PLATFORM=offscreen \
  build/bin/test-views PicturePanelTest aWhatIfIsSavedAndShownWithNoWorker
mv build/picture-what-if.png docs/images/picture.png
IRSCOPE_SHOTS=build IRSCOPE_LOOK="dark 1366x768" QT_QPA_PLATFORM=offscreen \
  build/bin/test-views LessonPageTest aPictureRunsOnOtherArguments
mv build/lesson.png docs/images
