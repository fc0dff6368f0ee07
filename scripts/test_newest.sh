#!/usr/bin/env bash
# Runs the tests against the installed wheel, on the newest Python that takes the pinned
# dependencies: from conda-forge if micromamba is at hand, or else from this machine.
# Arguments go to pytest.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
oldest=11

# Each prints "minor source" for final releases of Python 3.
in_conda_forge() {
    command -v micromamba >/dev/null || return 0
    micromamba search --json --override-channels -c conda-forge python |
        sed -nE 's/.*"version": *"3\.([0-9]+)\.[0-9]+".*/\1 conda-forge/p' ||
        echo "Could not ask conda-forge for its Pythons." >&2
}
on_this_machine() {
    local name
    for name in $(compgen -c python3 | grep -E '^python3(\.[0-9]+)?$' | sort -u); do
        "$name" -c 'import sys
if sys.version_info.releaselevel == "final": print(sys.version_info.minor, sys.executable)' \
            2>/dev/null || true
    done
}

install_on() {
    local minor=$1 python=$2
    rm -rf "$scratch/python" "$scratch/venv"
    if [ "$python" = conda-forge ]; then
        micromamba create --quiet --yes --prefix "$scratch/python" --override-channels \
            -c conda-forge "python>=3.$minor.0,<3.$((minor + 1)).0a0" || return
        python=$scratch/python/bin/python
    fi
    "$python" -m venv "$scratch/venv" &&
        "$scratch/venv/bin/pip" install --quiet --constraint "$checkout/constraints.txt" \
            "$(echo "$scratch"/stature-*.whl)[test]"
}

"${PYTHON:-python3}" -m build --outdir "$scratch" "$checkout" >"$scratch/build.log" 2>&1 ||
    { cat "$scratch/build.log"; exit 1; }

installed=
while read -r minor source; do
    [ "$minor" -ge "$oldest" ] || break
    if install_on "$minor" "$source" </dev/null; then
        installed=yes
        break
    fi
    echo "Could not install on Python 3.$minor from $source, so trying the next." >&2
done < <({ in_conda_forge; on_this_machine; } | sort -u | sort -s -k1,1nr)
[ -n "$installed" ] || { echo "No Python from 3.$oldest on could install Stature." >&2; exit 1; }

# All but the wheel's own folders, so that nothing can be imported from the source.
mkdir "$scratch/project"
cd "$checkout"
git ls-files -z --cached --others --exclude-standard -- ':!bot' ':!rules' ':!migrations' |
    tar -cf - --null -T - | tar -xf - -C "$scratch/project"
cd "$scratch/project"
unset PYTHONPATH
"$scratch/venv/bin/python" -c \
    'import platform, rules; print("Python", platform.python_version(), "with", rules.__file__)'
# The docs link into the source, which is not here. `make test` checks those links.
"$scratch/venv/bin/pytest" --quiet --numprocesses auto \
    --deselect tests/test_docs.py::test_every_link_leads_somewhere "$@"
