// Measures the server library through its C header, with four players and 32 agents in the manor: the time of a tick,
// and the memory of each further match on a shared level. Usage: stockstill_bench_library MANOR [SEED]
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <string>
#include <vector>

#include <malloc.h>
#include <stockstill/server.h>

namespace {

constexpr int players = 4;
constexpr int tick_hz = 30;

double allocated_mb() {
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

/// The manor has five agents of its own. The players cannot die, so the fight never ends.
std::string crowded(const char* manor_path) {
    std::ostringstream text;
    text << "include = ['" << manor_path << "']\nplayers.health = 1000000\n";
    for (int guard = 0; guard < 27; ++guard) {
        text << "[[spawner]]\nname = 'extra " << guard << "'\narchetype = 'guard'\nroute = '" << "ABC"[guard % 3]
             << "'\nposition = [" << guard - 13 << ", 0, -3.5]\n";
    }
    return text.str();
}

/// Each walks round the hall, looking where they are going.
stockstill_pose pose_of(int player, double now_s) {
    const auto angle = static_cast<float>(now_s / 2 + player * 1.5);
    stockstill_pose pose;
    stockstill_pose_init(&pose, sizeof pose);
    pose.feet = {3 * std::sin(angle), 0, 8 + 3 * std::cos(angle)};
    pose.camera_position = {pose.feet.x, 1.6F, pose.feet.z};
    pose.camera_forward = {std::cos(angle), 0, -std::sin(angle)};
    pose.camera_up = {0, 1, 0};
    return pose;
}

/// The milliseconds that the server took over each tick, sorted. The clients are gone afterwards.
std::vector<double> play(stockstill_server* server, int seconds) {
    std::array<stockstill_client*, players> clients{};
    const stockstill_config config{.size = sizeof config, .transport = STOCKSTILL_TRANSPORT_OWN};
    for (int player = 0; player < players; ++player) {
        std::array<std::uint8_t, STOCKSTILL_TOKEN_BYTES> token{};
        stockstill_server_mint_token(server, STOCKSTILL_ROLE_PLAYER, player + 1, nullptr, token.data(), token.size());
        stockstill_create(&config, &clients[player]);
        stockstill_connect(clients[player], token.data(), token.size());
    }
    std::vector<double> ticks_ms;
    stockstill_server_datagram down{.size = sizeof down};
    stockstill_datagram up{.size = sizeof up};
    for (int tick = 0; tick < seconds * tick_hz; ++tick) {
        const double now_s = static_cast<double>(tick) / tick_hz;
        const double start_s = stockstill_clock_s();
        stockstill_server_update(server, now_s);
        ticks_ms.push_back(1000 * (stockstill_clock_s() - start_s));
        while (stockstill_server_take_datagram(server, &down) == STOCKSTILL_OK)
            stockstill_give_datagram(clients.at(down.peer), down.bytes, down.length, now_s);
        for (int player = 0; player < players; ++player) {
            const stockstill_pose pose = pose_of(player, now_s);
            stockstill_set_pose(clients[player], &pose);
            stockstill_update(clients[player], now_s);
            while (stockstill_take_datagram(clients[player], &up) == STOCKSTILL_OK)
                stockstill_server_give_datagram(server, player, up.bytes, up.length, now_s);
        }
    }
    for (stockstill_client* client : clients) stockstill_destroy(client);
    std::ranges::sort(ticks_ms);
    return ticks_ms;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2 && argc != 3) return std::fputs("Give the path of manor.toml, and optionally a seed.\n", stderr), 2;
    const std::string world = crowded(argv[1]);
    stockstill_server_config config;
    stockstill_server_config_init(&config, sizeof config);
    config.world_text = world.c_str();
    if (argc == 3) config.seed = std::strtoull(argv[2], nullptr, 10);
    stockstill_server* first = nullptr;
    stockstill_server_create(&config, &first);
    stockstill_server_status status{.size = sizeof status};
    while (status.state == STOCKSTILL_SERVER_STATE_LOADING) {
        stockstill_server_update(first, 0);
        stockstill_server_get_status(first, &status);
    }
    if (status.state == STOCKSTILL_SERVER_STATE_FAILED)
        return std::fputs(stockstill_server_last_error(first), stderr), 1;

    const std::vector<double> ticks_ms = play(first, 300);
    stockstill_server_get_status(first, &status);
    std::printf("With %u clients, a tick takes %.3f ms at the median, %.3f ms at p99 and %.3f ms at most.\n",
                status.client_count, ticks_ms[ticks_ms.size() / 2], ticks_ms[ticks_ms.size() * 99 / 100],
                ticks_ms.back());

    config.world_text = nullptr;
    config.share_with = first;
    std::array<stockstill_server*, 8> further{};
    const double before_mb = allocated_mb();
    for (stockstill_server*& server : further) {
        stockstill_server_create(&config, &server);
        play(server, 60);
    }
    std::printf("Each further match takes %.1f MB after a minute of play.\n",
                (allocated_mb() - before_mb) / further.size());
    for (stockstill_server* server : further) stockstill_server_destroy(server);
    stockstill_server_destroy(first);
}
