#!/bin/sh
# Runs fontbakery's universal profile, which includes its OpenType one, on a family and on single fonts.
# fontbakery pins old packages, so it has an environment of its own: FONTBAKERY names the program, if it is installed.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
if [ -z "${FONTBAKERY:-}" ]; then
    python3 -m venv "$work/venv"
    "$work/venv/bin/pip" install --quiet fontbakery
    FONTBAKERY=$work/venv/bin/fontbakery
fi
check() {
    folder=$(mktemp -d -p "$work")
    fontwright generate "$@" --no-specimen -o "$folder" >/dev/null
    "$FONTBAKERY" check-universal --skip-network --no-progress --no-colors --loglevel FAIL --succinct "$folder"/*
}
check serif --family
check monospace
check formal
check sans --format otf
check pixel
