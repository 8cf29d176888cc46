#!/bin/sh
# Installs from the release archive with clang, and from a clone with gcc. Each time it deletes the
# source, and then runs the README, the manual and installed.md against what was installed.
set -eu
root=$(pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset MAKEFLAGS MAKELEVEL

build() {
    make -s -j "$(nproc)" -C "$work/source" "$@"
}

try_installed() {
    PKG_CONFIG_PATH=$1/lib/pkgconfig PREFIX=$1 "$PYTHON" tests/transcripts.py "$1/bin" \
        README.md lib/README.md tests/install/installed.md
}

make -s dist BUILD="$work"
tar -xzf "$work"/kifu-*.tar.gz -C "$work"
mv "$work"/kifu-*/ "$work/source"
build CC=clang CFLAGS='-O1 -Werror' install PREFIX="$work/from-archive"
build install DESTDIR="$work/staged" PREFIX=/usr
test -x "$work/staged/usr/bin/kifu"
grep -qx prefix=/usr "$work/staged/usr/lib/pkgconfig/kifu.pc"
build uninstall DESTDIR="$work/staged" PREFIX=/usr
test -z "$(find "$work/staged" ! -type d)"
rm -rf "$work/source"
try_installed "$work/from-archive"

if [ ! -e .git ]; then
    echo "This is no git checkout, so installing from a clone is skipped."
    exit
fi
git clone -q "file://$root" "$work/source"
build CC=gcc LDFLAGS=-s install PREFIX="$work/from-clone"
rm -rf "$work/source"
try_installed "$work/from-clone"
