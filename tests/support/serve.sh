# shellcheck shell=bash
# For scripts that test a running server.

# start_server LOG COMMAND... runs a `serve` command in the background on free loopback ports, and waits until it is
# ready. It sets server_pid, udp_address and http_address.
# shellcheck disable=SC2034 # they are for the caller
start_server() {
    local log=$1
    shift
    : >"$log"
    "$@" --listen 127.0.0.1:0 --http 127.0.0.1:0 2>"$log" &
    server_pid=$!
    for _ in {1..1200}; do
        if grep -q ' ready ' "$log"; then
            udp_address=$(sed -n 's/.* listening udp=\([^ ]*\) .*/\1/p' "$log")
            http_address=$(sed -n 's/.* listening .* http=//p' "$log")
            return 0
        fi
        kill -0 "$server_pid" 2>/dev/null || break
        sleep 0.1
    done
    echo "The server did not become ready:" >&2
    cat "$log" >&2
    return 1
}

scrape() {
    curl --silent --show-error --fail --noproxy '*' "http://$http_address/metrics"
}
