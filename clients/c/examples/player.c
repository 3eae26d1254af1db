// A player who stands at the origin and turns on the spot, printing what a game would draw.
// Usage: stockstill_example_player [ADDRESS:PORT [SECONDS]]
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <stockstill/client.h>

#include "frame_wait.h"

// A game answers with its own ray cast. This one has no walls.
static uint32_t is_clear(void* level, const stockstill_vec3* from, const stockstill_vec3* to) {
    (void)level, (void)from, (void)to;
    return 1;
}

static void look(stockstill_client* client, float yaw_rad) {
    stockstill_pose pose;
    stockstill_pose_init(&pose, sizeof pose);
    pose.camera_position = (stockstill_vec3){0, 1.6F, 0};
    pose.camera_forward = (stockstill_vec3){sinf(yaw_rad), 0, cosf(yaw_rad)};
    pose.camera_up = (stockstill_vec3){0, 1, 0};
    stockstill_set_pose(client, &pose);
}

static void print_events(stockstill_client* client) {
    stockstill_event event = {.size = sizeof event};
    stockstill_agent agent = {.size = sizeof agent};
    while (stockstill_poll_event(client, &event) == STOCKSTILL_OK) {
        if (stockstill_find_agent(client, event.agent, &agent) != STOCKSTILL_OK) continue;
        if (event.type == STOCKSTILL_EVENT_TYPE_APPEARED) printf("%s appeared\n", agent.name);
        if (event.type == STOCKSTILL_EVENT_TYPE_HIT) printf("%s struck for %.0f\n", agent.name, event.amount);
        if (event.type == STOCKSTILL_EVENT_TYPE_STATE) {
            printf("%s is %s (%s)\n", agent.name, stockstill_name_of(STOCKSTILL_ENUM_STATE, event.to_state),
                   stockstill_name_of(STOCKSTILL_ENUM_REASON, event.reason));
        }
    }
}

static void draw_agents(const stockstill_client* client) {
    stockstill_agent agent = {.size = sizeof agent};
    for (uint32_t index = 0; stockstill_get_agent(client, index, &agent) == STOCKSTILL_OK; ++index) {
        printf("  draw %s at %.2f %.2f %.2f, yaw %.0f, %s\n", agent.name, agent.position.x, agent.position.y,
               agent.position.z, agent.yaw_deg, stockstill_name_of(STOCKSTILL_ENUM_GAIT, agent.gait));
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
    stockstill_set_line_test(client, is_clear, NULL);

    // The development key. A shipped game gets a token from its backend, and calls stockstill_connect.
    stockstill_token_request request;
    stockstill_token_request_init(&request, sizeof request);
    if (argc > 1) request.servers = argv[1];
    if (stockstill_connect_with_key(client, &request) != STOCKSTILL_OK)
        return fail(client, stockstill_last_error(client));

    const double seconds = argc > 2 ? atof(argv[2]) : 10;
    double start_s = stockstill_clock_s();
    for (unsigned frame = 0; stockstill_clock_s() - start_s < seconds; ++frame) {
        wait_for_next_frame();
        const double now_s = stockstill_clock_s();
        look(client, 2 * (float)(now_s - start_s));
        stockstill_update(client, now_s);

        stockstill_status status = {.size = sizeof status};
        stockstill_get_status(client, &status);
        if (status.disconnection) return fail(client, stockstill_disconnection_text(status.disconnection));
        if (status.connection != STOCKSTILL_CONNECTION_CONNECTED) start_s = now_s;
        print_events(client);
        if (frame % 60 == 0) draw_agents(client);
    }
    stockstill_destroy(client);
    return 0;
}
