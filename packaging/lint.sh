#!/usr/bin/env bash
# Runs the linters. clang-tidy needs a finished build in build/, and takes any arguments given here.
set -euo pipefail
cd "$(dirname "$0")/.."

folders=(app core views tests packaging .ci)
find "${folders[@]}" \( -name '*.cpp' -o -name '*.h' \) -print0 |
  xargs -0 clang-format-22 --dry-run --Werror
find "${folders[@]}" \( -name '*.sh' -o -name '*.bash' -o -path .ci/run \) -print0 | xargs -0 shellcheck
mypy --strict --cache-dir build/mypy tests/benchmarks/*.py

# The units of the build hold every source. What Qt and CMake generate is left out.
jq --raw-output '.[].file | select(test("_autogen/|/qrc_|cmake_pch") | not)' build/compile_commands.json | sort -u |
  xargs -d '\n' -P "$(nproc)" -n 1 clang-tidy-22 -p build --quiet "$@"
