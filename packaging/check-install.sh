#!/usr/bin/env bash
# Installs irscope in each way, from a clone of this repository's last commit. With the clone and
# its build tree gone, it tries each route on a model. It installs packages, so it needs root.
#
#   check-install.sh MODEL.mlir
set -euo pipefail
model="$(realpath "${1:?usage: $0 MODEL.mlir}")"
repository="$(realpath "$(dirname "$0")/..")"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT
cd "$work"
opt=/usr/lib/llvm-22/bin/mlir-opt
cat >sum.mlir <<'END'
func.func @sum(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %sum = arith.addi %a, %zero : i32
  return %sum : i32
}
END

try() {
  "$1" record "$model" -o model.irscope
  "$1" model.irscope --step 1 --screenshot session.png
  "$1" "$model" --screenshot input.png
  "$1" --lesson conflict --screenshot lesson.png
  "$1-opt" "$model" --cse -o opt.mlir --irscope-session opt.irscope
  "$1" capture -o runs -- mlir-opt-22 "$model" --cse | diff - opt.mlir
  "$1" steps runs/0001-* >steps.txt
  "$1" record "$model" --compiler "$opt" -o theirs.irscope
  "$1" where theirs.irscope --step 1 --compiler "$opt" >where.txt
  "$1" check theirs.irscope
  "$1" bisect -o bisected --test 'grep -q arith.addi folded.mlir' -- "$opt" sum.mlir --canonicalize -o folded.mlir
  rm -r runs bisected
  echo "ok: $1 records and opens $(basename "$model")"
}

git clone -q "file://$repository" clone
clone/packaging/setup.sh package
cmake --install clone/build --prefix installed >/dev/null
mv clone/build/packages/*.{deb,tar.gz} .
rm -rf clone
mv installed relocated
try relocated/bin/irscope

tar -xzf irscope-*.tar.gz
irscope/bin/irscope record "$model" -o model.irscope
irscope/bin/irscope model.irscope --step 1 --screenshot session.png
irscope/bin/irscope check model.irscope
echo "ok: the archive records, opens and checks"

apt-get install -y -qq --no-remove --no-install-recommends ./irscope_*.deb
if dpkg-deb --field irscope_*.deb Depends | grep -i -e mlir -e llvm; then
  echo "the viewer depends on MLIR" >&2
  exit 1
fi
/usr/bin/irscope model.irscope --screenshot session.png
/usr/bin/irscope --lesson conflict --screenshot lesson.png
advice="$(/usr/bin/irscope record "$model" -o none.irscope 2>&1 || true)"
grep -q 'Install the package irscope-recorder' <<<"$advice"
echo "ok: the viewer alone replays, and says what to install"

apt-get install -y -qq --no-remove --no-install-recommends ./irscope-recorder_*.deb ./libirscope-dev_*.deb
try /usr/bin/irscope
apt-get remove -y -qq irscope irscope-recorder libirscope-dev
