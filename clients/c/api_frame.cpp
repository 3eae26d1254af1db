// The C API's functions for each frame: poses and commands go in, and agents, doors and events come out.
#include <algorithm>

#include "clients/c/boundary.hpp"
#include "clients/c/convert.hpp"
#include "clients/c/sized.hpp"

using namespace stockstill;
using namespace stockstill::c_api;

namespace {

/// Older than this, an age was surely given in milliseconds.
constexpr float max_age_s = 10;

/// Lowers the flag however the game's code leaves, since a C++ game's may throw.
struct InsideLineTest {
    explicit InsideLineTest(stockstill_client& client) : flag(client.is_in_line_test) { flag = true; }
    ~InsideLineTest() { flag = false; }
    bool& flag;
};

client::Client& connected(stockstill_client& client) {
    client::Client& core = client.session.client();
    require(core.connection() == Connection::connected, "the client is not connected", STOCKSTILL_NOT_CONNECTED);
    return core;
}

}  // namespace

stockstill_result stockstill_pose_init(stockstill_pose* pose, uint32_t size) {
    return guarded([&] { init_struct(pose, size); });
}

stockstill_result stockstill_set_line_test(stockstill_client* client, stockstill_line_test is_clear, void* context) {
    return changing(client, [&] {
        if (is_clear == nullptr) return client->session.client().set_line_test(nullptr);
        client->session.client().set_line_test([=](Vec3 from, Vec3 to) {
            const InsideLineTest inside(*client);
            const stockstill_vec3 start = point_to_c(client->axes, from);
            const stockstill_vec3 end = point_to_c(client->axes, to);
            return is_clear(context, &start, &end) != 0;
        });
    });
}

stockstill_result stockstill_set_pose(stockstill_client* client, const stockstill_pose* pose) {
    return changing(client, [&] {
        const PlayerPose checked = from_c(client->axes, read_struct(pose));
        require(!checked.bodiless, "is_bodiless is only for stockstill_feed_player");
        client->session.client().set_pose(checked);
    });
}

stockstill_result stockstill_release_holds(stockstill_client* client) {
    return changing(client, [&] { client->session.client().release_holds(); });
}

stockstill_result stockstill_feed_player(stockstill_client* client, stockstill_player_id player,
                                         const stockstill_pose* pose, float age_s) {
    return changing(client, [&] {
        const PlayerPose checked = from_c(client->axes, read_struct(pose));
        require(player != no_player, "player must not be 0");
        require(age_s >= 0 && age_s <= max_age_s, "age_s must be from 0 to 10 seconds");
        client::Client& core = connected(*client);
        require(core.welcome().role == Role::host, "only a host may feed players", STOCKSTILL_BAD_CALL);
        require(core.feed(player, checked, age_s), "a host feeds 256 players at most", STOCKSTILL_TOO_MANY);
    });
}

stockstill_result stockstill_update(stockstill_client* client, double now_s) {
    return changing(client, [&] { client->session.update(now_s); });
}

stockstill_result stockstill_poll_event(stockstill_client* client, stockstill_event* event) {
    return changing(client, [&] {
        check_struct(event);
        const std::optional<Event> next = client->session.client().poll_event();
        if (!next) return STOCKSTILL_NOT_FOUND;
        write_struct(to_c(client->axes, *next), event);
        return STOCKSTILL_OK;
    });
}

stockstill_result stockstill_get_agent(const stockstill_client* client, uint32_t index, stockstill_agent* agent) {
    return reading(client, [&] {
        check_struct(agent);
        const client::Client& core = client->session.client();
        if (index >= core.agents().size()) return STOCKSTILL_NOT_FOUND;
        write_struct(to_c(client->axes, core.agents()[index], core), agent);
        return STOCKSTILL_OK;
    });
}

stockstill_result stockstill_get_archetype(const stockstill_client* client, uint32_t index,
                                           stockstill_archetype* archetype) {
    return reading(client, [&] {
        check_struct(archetype);
        const std::span<const ArchetypeInfo> archetypes = client->session.client().archetypes();
        if (index >= archetypes.size()) return STOCKSTILL_NOT_FOUND;
        write_struct(to_c(client->axes, archetypes[index]), archetype);
        return STOCKSTILL_OK;
    });
}

stockstill_result stockstill_get_door(const stockstill_client* client, uint32_t index, stockstill_door* door) {
    return reading(client, [&] {
        check_struct(door);
        const std::span<const client::DrawnDoor> doors = client->session.client().doors();
        if (index >= doors.size()) return STOCKSTILL_NOT_FOUND;
        write_struct(to_c(client->axes, doors[index], index), door);
        return STOCKSTILL_OK;
    });
}

stockstill_result stockstill_find_agent(const stockstill_client* client, stockstill_agent_id id,
                                        stockstill_agent* agent) {
    return reading(client, [&] {
        check_struct(agent);
        const client::Client& core = client->session.client();
        const client::DrawnAgent* found = core.find(AgentId{id});
        if (found == nullptr) return STOCKSTILL_NOT_FOUND;
        write_struct(to_c(client->axes, *found, core), agent);
        return STOCKSTILL_OK;
    });
}

stockstill_result stockstill_find_door(const stockstill_client* client, const char* name, stockstill_door* door) {
    return reading(client, [&] {
        require(name != nullptr, "name is null");
        const std::span<const client::DrawnDoor> doors = client->session.client().doors();
        const auto found = std::ranges::find_if(doors, [&](const auto& each) { return each.info.name == name; });
        return stockstill_get_door(client, static_cast<std::uint32_t>(found - doors.begin()), door);
    });
}

stockstill_result stockstill_command_init(stockstill_command* command, uint32_t size) {
    return guarded([&] { init_struct(command, size); });
}

stockstill_result stockstill_send_command(stockstill_client* client, const stockstill_command* command,
                                          uint64_t* number) {
    return changing(client, [&] {
        Command checked = from_c(client->axes, read_struct(command));
        const std::optional<std::uint64_t> submitted = connected(*client).submit(std::move(checked));
        require(submitted.has_value(), "too many commands are unanswered: update, and try again", STOCKSTILL_TOO_MANY);
        if (number != nullptr) *number = *submitted;
    });
}

const char* stockstill_level_problems(const stockstill_client* client) {
    return client == nullptr ? "" : client->session.client().level_problems().c_str();
}
