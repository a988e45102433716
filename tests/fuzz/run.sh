#!/usr/bin/env bash
# Builds the fuzz targets and runs each under ASan and UBSan. It needs libclang-rt-22-dev, and a
# finished build in build/ to record the seeds with.
#
#   run.sh [SECONDS]
set -euo pipefail
cd "$(dirname "$0")/../.."
seconds="${1:-600}"

cmake --preset fuzz
cmake --build --preset fuzz
mkdir -p build-fuzz/seeds/{session,text,protocol}
cp tests/sessions/*.irscope build-fuzz/seeds/session
cp resources/lessons/*.{json,mlir} tests/fuzz/seeds/* build-fuzz/seeds/text
for lesson in resources/lessons/*.json; do
  build/bin/irscope lessons --check "$lesson" -o "build-fuzz/seeds/session/$(basename "$lesson" .json)"
done
build/bin/irscope record tests/cases/hoist-past-dealloc.mlir -o build-fuzz/seeds/session/checked
build/bin/irscope check build-fuzz/seeds/session/checked -o build-fuzz/seeds/session/checked || (($? == 6))
build/bin/irscope record resources/example.mlir -o build-fuzz/seeds/session/plain
build/bin/irscope fork build-fuzz/seeds/session/plain --flip 5 -o build-fuzz/seeds/session/forked

# Real requests, without the size that begins each. The fuzz target adds that.
cat >build-fuzz/tap <<'EOF'
#!/usr/bin/env bash
tee >(tail --bytes=+9 >"build-fuzz/seeds/protocol/$$") | build/bin/irscope-worker "$@"
EOF
chmod +x build-fuzz/tap
for command in run check profile suggest; do
  IRSCOPE_WORKER="$PWD/build-fuzz/tap" build/bin/irscope "$command" build-fuzz/seeds/session/plain >/dev/null
done

for target in session text protocol; do
  "build-fuzz/bin/fuzz-$target" -max_total_time="$seconds" -max_len=8192 -timeout=10 \
    -artifact_prefix=build-fuzz/ "build-fuzz/seeds/$target"
done
