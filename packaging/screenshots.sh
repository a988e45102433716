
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
