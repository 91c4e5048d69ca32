#!/bin/sh
# Runs fontbakery's universal profile on single fonts, and its Google Fonts profile, which includes that one, on a
# static and a variable family. Left out: the form of the copyright notice, which must name a repository.
# fontbakery pins old packages, so it has an environment of its own: FONTBAKERY names the program, if it is installed.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
if [ -z "${FONTBAKERY:-}" ]; then
    python3 -m venv "$work/venv"
    # Its googlefonts extra cannot be resolved, so this names that extra's packages.
    "$work/venv/bin/pip" install --quiet fontbakery==1.1.0 axisregistry beautifulsoup4 collidoscope \
        'fonttools[lxml,unicode]' gflanguages gfsubsets glyphsets shaperglot stringbrewer
    FONTBAKERY=$work/venv/bin/fontbakery
fi
check() {
    profile=$1
    shift
    folder=$(mktemp -d -p "$work")
    fontwright generate "$@" --no-specimen -o "$folder" >/dev/null
    "$FONTBAKERY" "check-$profile" --exclude-checkid googlefonts/font_copyright \
        --skip-network --no-progress --no-colors --loglevel FAIL --succinct "$folder"/*
}
check googlefonts serif --family
check googlefonts serif --family --variable
check universal monospace
check universal formal
check universal sans --format otf
check universal pixel
