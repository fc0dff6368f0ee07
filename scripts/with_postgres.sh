#!/usr/bin/env bash
# Runs a command with TEST_POSTGRES_URL naming a new PostgreSQL server, which it then removes.
set -euo pipefail

find_initdb() {
    command -v initdb || ls -1 /usr/lib/postgresql/*/bin/initdb \
        "$(brew --prefix postgresql@17 2>/dev/null)/bin/initdb" 2>/dev/null | sort -V | tail -1 || true
}

if [ -z "$(find_initdb)" ]; then
    if command -v apt-get >/dev/null; then
        sudo=$([ "$(id -u)" = 0 ] || echo sudo)
        $sudo apt-get update -qq
        $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq postgresql
    elif command -v brew >/dev/null; then
        brew install postgresql@17
    else
        echo "Install PostgreSQL, and put its initdb on your PATH." >&2
        exit 1
    fi
fi
bin=$(dirname "$(find_initdb)")
folder=$(mktemp -d /tmp/stature-postgres.XXXXXX)

# PostgreSQL refuses to run as root.
if [ "$(id -u)" = 0 ]; then
    chown nobody "$folder"
    server() { (cd "$folder" && runuser -u nobody -- "$bin/$1" "${@:2}"); }
else
    server() { "$bin/$1" "${@:2}"; }
fi
trap 'server pg_ctl stop -s -m immediate -D "$folder/data" || true; rm -rf "$folder"' EXIT

port=$("${PYTHON:-python3}" -c \
    'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
password=$("${PYTHON:-python3}" -c 'import secrets; print(secrets.token_hex(16))')
echo "$password" >"$folder/password"
chmod 644 "$folder/password"
server initdb -D "$folder/data" -U stature --pwfile "$folder/password" -A scram-sha-256 \
    -E UTF8 --no-locale --no-sync >/dev/null
server pg_ctl start -s -w -D "$folder/data" -l "$folder/log" -o "-h 127.0.0.1 -p $port -k $folder"

TEST_POSTGRES_URL="postgresql://stature:$password@127.0.0.1:$port/postgres" "$@"
