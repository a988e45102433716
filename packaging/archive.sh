#!/usr/bin/env bash
# Makes build/packages/irscope-ARCHITECTURE.tar.gz from a finished build on Debian. It holds all that
# irscope needs but the C library, so it runs where it is unpacked, on any Linux that is no older.
set -euo pipefail
cd "$(dirname "$0")/.."
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT
root="$work/irscope"
system="/usr/lib/$(uname -m)-linux-gnu"

for component in viewer recorder; do
  cmake --install build --prefix "$root" --component "$component" --strip >/dev/null
done
# The worker with static MLIR only starts sooner, and would double the size.
rm -f "$root/lib/irscope/irscope-worker"
mkdir -p "$root"/{lib/graphviz,plugins/platforms,share/irscope/fonts}
cp -L /usr/bin/dot "$root/bin"
cp -L "$system"/graphviz/libgvplugin_{core,dot_layout}.so.6 "$root/lib/graphviz"
cp "$system"/qt6/plugins/platforms/libq{xcb,offscreen}.so "$root/plugins/platforms"
cp /usr/share/fonts/truetype/dejavu/DejaVuSans{,-Bold,Mono,Mono-Bold}.ttf \
  /usr/share/fonts/opentype/inter/Inter-{Regular,SemiBold,Bold}.otf "$root/share/irscope/fonts"
cp -L /usr/lib/llvm-22/lib/libmlir_c_runner_utils.so.22.* "$root/lib"
printf '[Paths]\nPrefix = ..\nPlugins = plugins\n' >"$root/bin/qt.conf"

binaries() { find "$root"/{bin,lib,plugins} -type f \( -name '*.so*' -o -executable \); }

binaries | xargs -d '\n' ldd | awk '$2 == "=>" && $3 ~ /^\// { print $3 }' | sort -u |
  grep -Ev "^$root|/(ld-linux.*|lib(c|m|dl|rt|pthread|resolv))\.so" >"$work/libraries"
xargs -d '\n' -I {} cp -nL {} "$root/lib" <"$work/libraries"

# Each library comes with its package's licence.
mkdir -p "$root/share/doc/libraries"
{ sed 's|.*/|*/|' "$work/libraries" | xargs -d '\n' dpkg-query --search | cut -d: -f1 &&
  printf '%s\n' graphviz fonts-dejavu-core fonts-inter; } | sort -u | while read -r package; do
  [[ ! -e "/usr/share/doc/$package/copyright" ]] || cp "/usr/share/doc/$package/copyright" "$root/share/doc/libraries/$package"
done

binaries | while read -r file; do
  patchelf --set-rpath "\$ORIGIN/$(realpath --relative-to="$(dirname "$file")" "$root/lib")" "$file"
done
"$root/bin/dot" -c

mkdir -p build/packages
tar -C "$work" -czf "build/packages/irscope-$(uname -m).tar.gz" irscope
echo "Made build/packages/irscope-$(uname -m).tar.gz"
