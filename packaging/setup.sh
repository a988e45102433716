#!/usr/bin/env bash
# Takes a fresh machine to a running or tested irscope: Debian 12 with apt-get, and any other Linux,
# or one with no root, with conda-forge.
#
#   setup.sh run      install what is missing, build, and open an example
#   setup.sh test     the same, then run the linters and the tests
#   setup.sh package  the same, then build the .deb packages and the archive
set -euo pipefail
cd "$(dirname "$0")/.."

build_packages=(cmake ninja-build clang-22 lld-22 libmlir-22-dev llvm-22-dev mlir-22-tools
  qt6-base-dev qt6-svg-dev qt6-qpa-plugins graphviz libzstd-dev libflatbuffers-dev
  flatbuffers-compiler libcli11-dev nlohmann-json3-dev libcereal-dev libseccomp-dev
  fonts-dejavu-core fonts-inter)
test_packages=(clang-format-22 clang-tidy-22 llvm-22-tools shellcheck mypy python3 git jq chromium
  poppler-utils flang-22 gcc gdb)
deb_packages=(dpkg-dev file patchelf)

preset=default
tidy_flags=()

# Puts the packages of environment.yml into .conda, and has the rest of the script use them.
use_conda() {
  local tool prefix="$PWD/.conda" name
  tool=$(command -v micromamba || command -v mamba || command -v conda) || {
    echo "This needs Debian 12 with root or sudo, or else one of conda, mamba and micromamba." >&2
    exit 1
  }
  if ! cmp -s environment.yml "$prefix/environment.yml"; then
    rm -rf "$prefix"
    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$tool" env create --prefix "$prefix" --file environment.yml
    # The scripts and the tests use Debian's names.
    for name in mlir-opt mlir-runner mlir-translate clang clang++ clang-format clang-tidy; do
      [[ -e "$prefix/bin/$name-22" ]] || ln -s "$name" "$prefix/bin/$name-22"
    done
    ln -sf ../libexec/llvm/{FileCheck,not,split-file} "$prefix/bin"
    cp environment.yml "$prefix"
  fi
  export PATH="$prefix/bin:$PATH"
  preset=conda
  # With conda-forge's libstdc++, this check flags lambdas that name no trait.
  tidy_flags=(--checks=-modernize-type-traits)
}

install_missing() {
  local missing=() package removed as_root=()
  for package in "$@"; do
    if [[ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" != installed ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]})) || return 0
  if ! grep -qsx VERSION_CODENAME=bookworm /etc/os-release || ! { ((EUID == 0)) || sudo true; }; then
    use_conda
    return
  fi
  echo "About to install with apt-get: ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  removed=$(LC_ALL=C apt-get install --simulate --no-install-recommends "${missing[@]}" |
    awk '$1 == "Remv" || $1 == "Purg" { printf " %s", $2 }')
  if [[ -n "$removed" ]]; then
    echo "Nothing was installed: what irscope needs conflicts with packages that you have," \
      "and apt-get would remove:$removed" >&2
    echo "Remove them yourself if you can do without them, or build in a container." >&2
    exit 1
  fi
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-remove --no-install-recommends "${missing[@]}"
}

goal="${1:-}"
case "$goal" in
run) install_missing "${build_packages[@]}" ;;
test) install_missing "${build_packages[@]}" "${test_packages[@]}" ;;
package) install_missing "${build_packages[@]}" "${deb_packages[@]}" ;;
*)
  echo "usage: $0 run|test|package" >&2
  exit 2
  ;;
esac

# Under sudo, only apt needs root. The build and the window belong to the owner of the checkout.
if ((EUID == 0)) && [[ "${SUDO_USER:-root}" != root && "$(stat -c %U .)" == "$SUDO_USER" ]]; then
  exec runuser -u "$SUDO_USER" -- packaging/setup.sh "$goal"
fi

# A package's files keep their old dates, so Ninja misses an updated header that Clang then refuses.
if [[ -d build ]]; then
  while IFS= read -r -d '' header; do
    updated=$(find -L /usr/include /usr/lib/llvm-22/include .conda/include -type f -cnewer "$header" \
      -print -quit 2>/dev/null || true)
    [[ -z "$updated" ]] || rm -- "$header"
  done < <(find build -name '*.pch' -type f -print0)
fi

cmake --preset "$preset"
case "$goal" in
run)
  cmake --build --preset default --target app/all lessons
  if [[ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]]; then
    exec build/bin/irscope resources/example.mlir
  fi
  echo "There is no display, so here are the steps of resources/example.mlir:"
  build/bin/irscope record resources/example.mlir -o build/example.irscope
  build/bin/irscope steps build/example.irscope
  ;;
test)
  cmake --build --preset default
  packaging/lint.sh "${tidy_flags[@]}"
  ctest --preset default
  ;;
package)
  cmake --build --preset default --target app/all lessons irscope_wrapped irscope_engine_wrapped
  cpack --config build/CPackConfig.cmake -B build/packages
  packaging/archive.sh
  ;;
esac
