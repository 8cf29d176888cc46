#!/bin/sh
# Installs those of the Debian packages named that are missing. Elsewhere it only names them.
set -eu

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "There is no apt-get here. Install your system's equivalents of: $*"
    exit 0
fi

missing=
for package; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

as_root=
[ "$(id -u)" -eq 0 ] || as_root=sudo
echo "Installing:$missing"
$as_root apt-get -qq update
# shellcheck disable=SC2086 # a word for each package
$as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends $missing
