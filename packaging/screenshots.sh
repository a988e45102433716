#!/usr/bin/env bash
# Regenerates the pictures in docs/images from a finished build.
set -euo pipefail
cd "$(dirname "$0")/.."
irscope=build/bin/irscope

"$irscope" record resources/example.mlir -o build/example.irscope
copy="$("$irscope" steps build/example.irscope | awk '$3 == "copy-insertion" { print $1; exit }')"
"$irscope" resources/example.mlir --step "$copy" --theme light --size 1600x1000 \
  --screenshot docs/images/window.png

# Takes the picture SHOT that a test of the window makes.
take() {
  local name=$1 look=$2 shot=$3
  shift 3
  IRSCOPE_SHOTS=build IRSCOPE_LOOK="$look" QT_QPA_PLATFORM=offscreen build/bin/test-views "$@"
  mv "build/$shot.png" "docs/images/$name.png"
}
take check "light 1600x1000" check CheckerTest oneClickOnTheVerdictShowsTheGuiltyStepWithItsValues
take picture "light 1600x1000" picture-what-if PicturePanelTest aWhatIfIsSavedAndShownWithNoWorker
take lesson "dark 1366x768" lesson LessonPageTest aPictureRunsOnOtherArguments
take cpp "light 1366x768" steer-cpp SteererTest aMiscompileLeadsToItsLineAndIsCuredBySkipping
take suggestion "light 1366x768" example-suggestion SuggestionsSectionTest theExampleLosesItsCopy
