// A game server that feeds 64 players over one connection, revives those who die, and ends with a new round.
// Usage: stockstill_example_host [ADDRESS:PORT [SECONDS]], with the key's text, if any, in STOCKSTILL_KEY
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <stockstill/client.h>

#include "frame_wait.h"

enum { player_count = 64, first_player = 1000 };

typedef struct Tally {
    unsigned joined, hits, revived;
    uint64_t reset_number;  // of the command, until it is answered
    stockstill_outcome reset_outcome;
} Tally;

// A real server has these from its own clients, each as old as that client's link is slow.
static void feed_players(stockstill_client* client, double time_s) {
    for (int index = 0; index < player_count; ++index) {
        const float angle_rad = 6.2832F * (float)index / player_count + 0.3F * (float)time_s;
        const float latency_s = 0.02F + 0.001F * (float)index;
        stockstill_pose pose;
        stockstill_pose_init(&pose, sizeof pose);
        pose.feet = (stockstill_vec3){3 * sinf(angle_rad), 0, 3 * cosf(angle_rad)};
        pose.camera_position = (stockstill_vec3){pose.feet.x, 1.6F, pose.feet.z};
        pose.camera_forward = (stockstill_vec3){cosf(angle_rad), 0, -sinf(angle_rad)};
        pose.camera_up = (stockstill_vec3){0, 1, 0};
        stockstill_feed_player(client, (stockstill_player_id)first_player + index, &pose, latency_s);
    }
}

static uint64_t send_command(stockstill_client* client, stockstill_command_kind kind, stockstill_player_id player) {
    stockstill_command command;
    stockstill_command_init(&command, sizeof command);
    command.kind = kind;
    command.player = player;
    command.amount = 100;
    uint64_t number = 0;
    if (stockstill_send_command(client, &command, &number) != STOCKSTILL_OK) {
        fprintf(stderr, "%s\n", stockstill_last_error(client));
    }
    return number;
}

static void handle_events(stockstill_client* client, Tally* seen) {
    stockstill_event event = {.size = sizeof event};
    while (stockstill_poll_event(client, &event) == STOCKSTILL_OK) {
        const int is_ours = event.player >= first_player && event.player < first_player + player_count;
        if (event.type == STOCKSTILL_EVENT_TYPE_PLAYER_JOINED && is_ours && !seen->reset_number) ++seen->joined;
        if (event.type == STOCKSTILL_EVENT_TYPE_HIT && is_ours) ++seen->hits;
        if (event.type == STOCKSTILL_EVENT_TYPE_PLAYER_DIED && is_ours) {
            send_command(client, STOCKSTILL_COMMAND_KIND_SET_PLAYER_HEALTH, event.player);
            ++seen->revived;
        }
        if (event.type == STOCKSTILL_EVENT_TYPE_ANSWER && event.command == seen->reset_number) {
            seen->reset_outcome = event.outcome;
        }
    }
}

static int fail(stockstill_client* client, const char* cause) {
    fprintf(stderr, "%s\n", cause);
    stockstill_destroy(client);
    return 1;
}

int main(int argc, char** argv) {
    stockstill_client* client = NULL;
    if (stockstill_create(NULL, &client) != STOCKSTILL_OK) return fail(client, "There is no memory for a client.");

    // A game server is trusted with the key, so it mints its own tokens, and its players' with stockstill_mint_token.
    stockstill_token_request request;
    stockstill_token_request_init(&request, sizeof request);
    request.role = STOCKSTILL_ROLE_HOST;
    request.key = getenv("STOCKSTILL_KEY");
    if (argc > 1) request.servers = argv[1];
    if (stockstill_connect_with_key(client, &request) != STOCKSTILL_OK)
        return fail(client, stockstill_last_error(client));

    const double seconds = argc > 2 ? atof(argv[2]) : 10;
    double start_s = stockstill_clock_s();
    stockstill_status status = {.size = sizeof status};
    Tally seen = {0};
    while (!seen.reset_outcome) {
        wait_for_next_frame();
        const double now_s = stockstill_clock_s();
        if (status.connection != STOCKSTILL_CONNECTION_CONNECTED) {
            start_s = now_s;
        } else if (now_s - start_s < seconds) {
            feed_players(client, now_s - start_s);
        } else if (!seen.reset_number) {
            printf("%u players joined, among %u agents; %u hits, %u revived\n", seen.joined,
                   (unsigned)status.agent_count, seen.hits, seen.revived);
            seen.reset_number = send_command(client, STOCKSTILL_COMMAND_KIND_RESET, 0);
        }
        stockstill_update(client, now_s);
        stockstill_get_status(client, &status);
        if (status.disconnection) return fail(client, stockstill_disconnection_text(status.disconnection));
        handle_events(client, &seen);
    }
    printf("new round: %s\n", stockstill_name_of(STOCKSTILL_ENUM_OUTCOME, seen.reset_outcome));
    stockstill_destroy(client);
    return 0;
}
