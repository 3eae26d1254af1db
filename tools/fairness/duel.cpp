#include "tools/fairness/duel.hpp"

#include "tools/simulate/playthrough.hpp"

namespace stockstill::fairness {
namespace {

constexpr int looks_per_duel = 4;
constexpr double stare_s = 1.5;

simulate::ScriptedPlayer flicker(const simulate::LinkFaults& link) {
    simulate::ScriptedPlayer player{
        .name = "duellist", .link = link, .keys = {{.position = {0, 0, 35}, .yaw_deg = 180}}};
    const auto turn_at = [&](double t, float yaw_deg) {
        simulate::Key key = player.keys.back();
        key.t = t;
        player.keys.push_back(key);
        key.yaw_deg = yaw_deg;
        player.keys.push_back(key);
    };
    for (int look = 0; look < looks_per_duel; ++look) {
        turn_at(player.keys.back().t + stare_s, 0);
        turn_at(player.keys.back().t + look_away_s, 180);
    }
    return player;
}

}  // namespace

Result<std::shared_ptr<const level::Level>> make_duelling_ground(const level::LoadOptions& options) {
    constexpr std::string_view text = R"(box = [{ min = [-3, -1, -3], max = [3, 0, 38] }]
spawner = [{ name = "stalker", archetype = "stalker", position = [0, 0, 0] }])";
    const level::Loaded loaded = level::load_world_text(text, "duel.toml", options);
    if (!loaded.level) return Error{to_string(loaded.problems.front())};
    return loaded.level;
}

double ground_gained_m(const std::shared_ptr<const level::Level>& ground, const simulate::LinkFaults& link, int duels) {
    const simulate::Script script{.players = {flicker(link)}};
    double total_m = 0;
    for (int duel = 0; duel < duels; ++duel) {
        simulate::Playthrough playthrough(ground, script, duel);
        while (playthrough.rig().time_s() < script.players[0].keys.back().t + stare_s) playthrough.tick();
        total_m += playthrough.rig().world().agents.front().position().z;
    }
    return total_m / (duels * looks_per_duel);
}

}  // namespace stockstill::fairness
