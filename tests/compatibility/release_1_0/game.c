// A game of the first release, which calls every function and passes every struct. A host joins over the library's
// socket in glTF's axes, and a player over the game's own in Unreal's. Usage: game PORT, of a server of defaults.toml.
#define _POSIX_C_SOURCE 200809L

#include <netinet/in.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <stockstill/client.h>
#include <string.h>
#include <sys/socket.h>

enum { ann = 7, bob = 8, fence_value = 0x5AFE, patience_s = 60 };

static stockstill_client* host;
static stockstill_client* player;
static int players_socket;
static unsigned lines_from_eye_to_stalker;

static void expect(int is_so, const char* claim, int line) {
    if (is_so) return;
    fprintf(stderr, "line %d: %s\nhost: %s\nplayer: %s\n", line, claim, stockstill_last_error(host),
            stockstill_last_error(player));
    _Exit(1);
}

#define EXPECT(claim) expect(claim, #claim, __LINE__)
#define OK(call) EXPECT((call) == STOCKSTILL_OK)
#define PLAY_UNTIL(claim)                                                                \
    for (const double end_s = stockstill_clock_s() + patience_s; !(claim); play_frame()) \
    expect(stockstill_clock_s() < end_s, "in time: " #claim, __LINE__)

// A library whose structs have grown must not write past the end of ours.
#define FENCED(type, name) \
    static struct {        \
        type it;           \
        uint32_t fence;    \
    }(name) = {{.size = sizeof(type)}, fence_value}
FENCED(stockstill_config, config);
FENCED(stockstill_token_request, request);
FENCED(stockstill_status, status);
FENCED(stockstill_pose, pose);
FENCED(stockstill_agent, agent);
FENCED(stockstill_archetype, archetype);
FENCED(stockstill_door, door);
FENCED(stockstill_event, event);
FENCED(stockstill_command, command);
FENCED(stockstill_datagram, datagram);

static void check_fences(void) {
    const uint32_t fences[] = {config.fence,    request.fence, status.fence, pose.fence,    agent.fence,
                               archetype.fence, door.fence,    event.fence,  command.fence, datagram.fence};
    for (size_t index = 0; index < sizeof fences / sizeof fences[0]; ++index) EXPECT(fences[index] == fence_value);
}

static int is_near(float value, float wanted, float margin) {
    return value >= wanted - margin && value <= wanted + margin;
}

static uint32_t is_clear(void* count, const stockstill_vec3* from, const stockstill_vec3* to) {
    if (is_near(from->z, 160, 1) && is_near(to->y, -800, 100)) ++*(unsigned*)count;
    return 1;
}

static void play_frame(void) {
    poll(NULL, 0, 10);
    uint8_t bytes[STOCKSTILL_DATAGRAM_BYTES];
    for (ssize_t length; (length = recv(players_socket, bytes, sizeof bytes, MSG_DONTWAIT)) > 0;) {
        OK(stockstill_give_datagram(player, bytes, (uint32_t)length, stockstill_clock_s()));
    }
    OK(stockstill_update(player, stockstill_clock_s()));
    while (stockstill_take_datagram(player, &datagram.it) == STOCKSTILL_OK) {
        EXPECT(strcmp(datagram.it.address, request.it.servers) == 0);
        send(players_socket, datagram.it.bytes, datagram.it.length, 0);
    }
    OK(stockstill_update(host, stockstill_clock_s()));
}

static int is_connected(const stockstill_client* client) {
    OK(stockstill_get_status(client, &status.it));
    return status.it.connection == STOCKSTILL_CONNECTION_CONNECTED;
}

static int hears(stockstill_client* client, stockstill_event_type type) {
    while (stockstill_poll_event(client, &event.it) == STOCKSTILL_OK) {
        if (event.it.type == type) return 1;
    }
    return 0;
}

static int draws(const char* name) {
    for (uint32_t index = 0; stockstill_get_agent(player, index, &agent.it) == STOCKSTILL_OK; ++index) {
        if (strcmp(agent.it.name, name) == 0) return 1;
    }
    return 0;
}

static void begin_command(stockstill_command_kind kind) {
    OK(stockstill_command_init(&command.it, sizeof command.it));
    command.it.kind = kind;
}

static stockstill_outcome answer_to(stockstill_client* client) {
    uint64_t number = 0;
    OK(stockstill_send_command(client, &command.it, &number));
    PLAY_UNTIL(hears(client, STOCKSTILL_EVENT_TYPE_ANSWER));
    EXPECT(event.it.command == number);
    return event.it.outcome;
}

static void join(const char* port) {
    static char address[STOCKSTILL_NAME_BYTES];
    char name[STOCKSTILL_NAME_BYTES];
    snprintf(name, sizeof name, "localhost:%s", port);
    OK(stockstill_resolve(name, address, sizeof address));
    OK(stockstill_token_request_init(&request.it, sizeof request.it));
    request.it.servers = address;
    request.it.timeout_s = patience_s;

    uint8_t token[STOCKSTILL_TOKEN_BYTES];
    request.it.player = ann;
    OK(stockstill_mint_token(&request.it, token, sizeof token));
    OK(stockstill_config_init(&config.it, sizeof config.it));
    config.it.axes = STOCKSTILL_AXES_UNREAL;
    config.it.transport = STOCKSTILL_TRANSPORT_OWN;
    OK(stockstill_create(&config.it, &player));
    OK(stockstill_connect(player, token, sizeof token));
    const struct sockaddr_in server = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)atoi(port)), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    players_socket = socket(AF_INET, SOCK_DGRAM, 0);
    EXPECT(connect(players_socket, (const struct sockaddr*)&server, sizeof server) == 0);

    request.it.player = 0;
    request.it.role = STOCKSTILL_ROLE_HOST;
    OK(stockstill_create(NULL, &host));
    OK(stockstill_connect_with_key(host, &request.it));

    PLAY_UNTIL(is_connected(host) && is_connected(player));
    EXPECT(status.it.role == STOCKSTILL_ROLE_PLAYER && status.it.player == ann && status.it.tick_hz == 30);
    EXPECT(status.it.archetype_count >= 2 && status.it.door_count == 1 && status.it.bytes_sent > 0);
}

static void stare_at_the_stalker(void) {
    OK(stockstill_set_line_test(player, is_clear, &lines_from_eye_to_stalker));
    OK(stockstill_pose_init(&pose.it, sizeof pose.it));
    EXPECT(stockstill_set_pose(player, &pose.it) == STOCKSTILL_BAD_ARGUMENT && *stockstill_last_error(player) != '\0');
    pose.it.camera_position = (stockstill_vec3){0, 0, 160};
    pose.it.camera_forward = (stockstill_vec3){0, -1, 0};
    pose.it.camera_up = (stockstill_vec3){0, 0, 1};
    pose.it.fov_deg = 90;
    pose.it.fov_axis = STOCKSTILL_FOV_AXIS_HORIZONTAL;
    OK(stockstill_set_pose(player, &pose.it));

    PLAY_UNTIL(draws("tall") && agent.it.look_at == ann && agent.it.reason == STOCKSTILL_REASON_WATCHED);
    EXPECT(strcmp(stockstill_name_of(STOCKSTILL_ENUM_STATE, agent.it.state), "frozen") == 0 &&
           lines_from_eye_to_stalker > 0);
    EXPECT(is_near(agent.it.position.y, -800, 5) && is_near(agent.it.yaw_deg, 90, 1) &&
           is_near(agent.it.look_point.z, 160, 1));
    OK(stockstill_get_archetype(player, agent.it.archetype, &archetype.it));
    EXPECT(archetype.it.behaviour == STOCKSTILL_BEHAVIOUR_STALKER && strcmp(archetype.it.name, "stalker") == 0);
    EXPECT(is_near(archetype.it.height, 260, 0.1F) && archetype.it.turn_180_s == 1);
}

static void open_the_gate(void) {
    OK(stockstill_find_door(player, "gate", &door.it));
    EXPECT(door.it.state == STOCKSTILL_DOOR_STATE_CLOSED && is_near(door.it.centre.y, 500, 1));
    begin_command(STOCKSTILL_COMMAND_KIND_SET_DOOR);
    command.it.door = door.it.index;
    command.it.door_state = STOCKSTILL_DOOR_STATE_OPEN;
    EXPECT(answer_to(player) == STOCKSTILL_OUTCOME_NOT_ALLOWED);
    EXPECT(answer_to(host) == STOCKSTILL_OUTCOME_ACCEPTED);
    PLAY_UNTIL(hears(player, STOCKSTILL_EVENT_TYPE_DOOR));
    EXPECT(event.it.door == door.it.index && event.it.door_state == STOCKSTILL_DOOR_STATE_OPEN);
    PLAY_UNTIL(stockstill_get_door(player, event.it.door, &door.it) == STOCKSTILL_OK && door.it.progress == 1);
}

static void spawn_and_wound_a_guard(void) {
    begin_command(STOCKSTILL_COMMAND_KIND_SPAWN_AGENT);
    snprintf(command.it.name, sizeof command.it.name, "porter");
    snprintf(command.it.archetype, sizeof command.it.archetype, "guard");
    snprintf(command.it.route, sizeof command.it.route, "A");
    command.it.position = (stockstill_vec3){25, 0, 20};
    EXPECT(answer_to(host) == STOCKSTILL_OUTCOME_ACCEPTED);
    const stockstill_agent_id porter = event.it.agent;
    PLAY_UNTIL(hears(host, STOCKSTILL_EVENT_TYPE_MARKER_REACHED));
    EXPECT(event.it.agent == porter && event.it.order == 1 && strcmp(event.it.route, "A") == 0);

    begin_command(STOCKSTILL_COMMAND_KIND_DAMAGE_AGENT);
    command.it.agent = porter;
    command.it.amount = 30;
    EXPECT(answer_to(host) == STOCKSTILL_OUTCOME_ACCEPTED);
    PLAY_UNTIL(stockstill_find_agent(player, porter, &agent.it) == STOCKSTILL_OK && agent.it.health == 70);
}

static void feed_a_player(void) {
    OK(stockstill_pose_init(&pose.it, sizeof pose.it));
    pose.it.camera_forward = (stockstill_vec3){0, 0, 1};
    pose.it.camera_up = (stockstill_vec3){0, 1, 0};
    PLAY_UNTIL(stockstill_feed_player(host, bob, &pose.it, 0.05F) == STOCKSTILL_OK &&
               hears(host, STOCKSTILL_EVENT_TYPE_PLAYER_JOINED));
    EXPECT(event.it.player == bob);
}

static void leave(void) {
    OK(stockstill_disconnect(player));
    EXPECT(!is_connected(player) && status.it.disconnection == STOCKSTILL_DISCONNECTION_REQUESTED);
    EXPECT(*stockstill_disconnection_text(status.it.disconnection) != '\0' &&
           hears(player, STOCKSTILL_EVENT_TYPE_GONE));
    check_fences();
    stockstill_destroy(player);
    stockstill_destroy(host);
}

int main(int argc, char** argv) {
    EXPECT(argc == 2 && stockstill_version() >= STOCKSTILL_VERSION);
    join(argv[1]);
    stare_at_the_stalker();
    open_the_gate();
    spawn_and_wound_a_guard();
    feed_a_player();
    leave();
    return 0;
}
