#!/usr/bin/env bash
# Runs a command with TEST_POSTGRES_URL naming a new PostgreSQL server, and TEST_PGBOUNCER_URL a
# PgBouncer in transaction mode in front of it. It then removes both. TEST_POSTGRES_FOLDER holds
# the server's `data`, and a script, `start`, that starts it again.
set -euo pipefail

find_initdb() {
    command -v initdb || ls -1 /usr/lib/postgresql/*/bin/initdb \
        "$(brew --prefix postgresql@17 2>/dev/null)/bin/initdb" 2>/dev/null | sort -V | tail -1 || true
}

# Takes the package's name in apt, then in Homebrew.
install_package() {
    if command -v apt-get >/dev/null; then
        sudo=$([ "$(id -u)" = 0 ] || echo sudo)
        $sudo apt-get update -qq
        $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$1"
    elif command -v brew >/dev/null; then
        brew install "$2"
    else
        echo "Install $1, and put its programs on your PATH." >&2
        exit 1
    fi
}

free_port() {
    "${PYTHON:-python3}" -c \
        'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'
}

PATH=$PATH:/usr/sbin
[ -n "$(find_initdb)" ] || install_package postgresql postgresql@17
command -v pgbouncer >/dev/null || install_package pgbouncer pgbouncer
bin=$(dirname "$(find_initdb)")
folder=$(mktemp -d /tmp/stature-postgres.XXXXXX)

# Both refuse to run as root.
if [ "$(id -u)" = 0 ]; then
    chown nobody "$folder"
    unprivileged() { (cd "$folder" && runuser -u nobody -- "$@"); }
else
    unprivileged() { "$@"; }
fi
server() { unprivileged "$bin/$1" "${@:2}"; }

clean_up() {
    [ ! -f "$folder/pgbouncer.pid" ] || kill "$(cat "$folder/pgbouncer.pid")" || true
    server pg_ctl stop -s -m immediate -D "$folder/data" || true
    rm -rf "$folder"
}
trap clean_up EXIT

port=$(free_port)
password=$("${PYTHON:-python3}" -c 'import secrets; print(secrets.token_hex(16))')
echo "$password" >"$folder/password"
chmod 644 "$folder/password"
server initdb -D "$folder/data" -U stature --pwfile "$folder/password" -A scram-sha-256 \
    -E UTF8 --no-locale --no-sync >/dev/null
unprivileged openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=stature-test \
    -addext subjectAltName=IP:127.0.0.1 \
    -keyout "$folder/data/server.key" -out "$folder/data/server.crt" 2>/dev/null
chmod 600 "$folder/data/server.key"
{
    echo 'PATH=$PATH:/usr/sbin'
    declare -p bin folder port
    declare -f unprivileged server
    echo 'server pg_ctl start -s -w -D "$folder/data" -l "$folder/log" \
        -o "-h 127.0.0.1 -p $port -k $folder -c ssl=on"'
} >"$folder/start"
bash "$folder/start"

pooler_port=$(free_port)
echo "\"stature\" \"$password\"" >"$folder/users"
# Each transaction gets another connection, wiped clean, so whatever relies on a session fails.
cat >"$folder/pgbouncer.ini" <<END
[databases]
* = host=127.0.0.1 port=$port
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = $pooler_port
unix_socket_dir =
auth_type = scram-sha-256
auth_file = $folder/users
pool_mode = transaction
default_pool_size = 4
server_round_robin = 1
server_reset_query_always = 1
server_idle_timeout = 2
logfile = $folder/pgbouncer.log
pidfile = $folder/pgbouncer.pid
END
chmod 644 "$folder/users" "$folder/pgbouncer.ini"
unprivileged "$(command -v pgbouncer)" -q -d "$folder/pgbouncer.ini"
for _ in $(seq 100); do
    [ ! -f "$folder/pgbouncer.pid" ] || break  # written once it listens
    sleep 0.1
done

TEST_POSTGRES_URL="postgresql://stature:$password@127.0.0.1:$port/postgres" \
    TEST_PGBOUNCER_URL="postgresql://stature:$password@127.0.0.1:$pooler_port/postgres" \
    TEST_POSTGRES_FOLDER="$folder" TEST_POSTGRES_CERTIFICATE="$folder/data/server.crt" "$@"
