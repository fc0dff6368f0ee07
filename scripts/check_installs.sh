#!/usr/bin/env bash
# Installs Stature from a wheel and from a git URL, and uses each from outside the checkout.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"${PYTHON:-python3}" -m build --outdir "$scratch" "$checkout" >"$scratch/build.log" 2>&1 ||
    { cat "$scratch/build.log"; exit 1; }
"${PYTHON:-python3}" -m venv "$scratch/venv"
cd "$scratch"

for source in "$scratch"/stature-*.whl "git+file://$checkout"; do
    venv/bin/pip install --quiet --constraint "$checkout/constraints.txt" "$source"
    DATABASE_URL="sqlite:///$(mktemp -d -p "$scratch")/stature.db" \
        venv/bin/stature do '/size height:185cm' '/character new from:Onix' >reply.txt
    grep -q 'Size class: 11' reply.txt
    grep -q 'Size Category: Huge' reply.txt
    venv/bin/pip uninstall --quiet --yes stature
    echo "Works when installed from ${source##*/}"
done
