#include "tools/fairness/referee.hpp"

#include <fmt/format.h>

namespace stockstill::fairness {
namespace {

constexpr float promised_radius_m = 39;
constexpr float still_m = 0.001F;
constexpr float agreement_m = 0.1F;
constexpr double longest_disagreement_s = 0.75;
constexpr std::size_t most_faults = 5;

}  // namespace

void Score::add(const Score& other) {
    glances += other.glances;
    hits += other.hits;
    unfair_hits += other.unfair_hits;
    rewinds += other.rewinds;
    seen_moving_m += other.seen_moving_m;
    visible_frames += other.visible_frames;
    undrawn_frames += other.undrawn_frames;
    worst_disagreement_m = std::max(worst_disagreement_m, other.worst_disagreement_m);
    longest_misplaced_s = std::max(longest_misplaced_s, other.longest_misplaced_s);
}

void Score::fault(double time_s, const std::string& what) {
    if (faults.size() < most_faults) faults.push_back(fmt::format("at {:.3f} s: {}", time_s, what));
}

bool Referee::shows(const Shot& shot, const Hints& hints) const {
    return shot.is_looking && glm::distance(shot.camera.eye, hints.motion.position) < promised_radius_m &&
           scenery_.plainly_shows(shot.camera, shot.shut_doors, hints.motion.position, hints.posture.lean);
}

void Referee::judge_movement(std::size_t player, const Shot& last, const Shot& shot) {
    const float step_m = glm::distance(last.drawn.motion.position, shot.drawn.motion.position);
    const bool was_teleported = last.drawn.status.placements != shot.drawn.status.placements;
    if (step_m <= still_m || was_teleported || !shot.has_ray_cast) return;
    const bool left_in_view = shows(last, last.drawn) && shows(shot, last.drawn);
    if (!left_in_view && !(shows(last, shot.drawn) && shows(shot, shot.drawn))) return;
    score_.seen_moving_m += step_m;
    score_.fault(shot.time_s,
                 fmt::format("player {} saw him {} by {:.3f} m", player, left_in_view ? "leave" : "arrive", step_m));
}

void Referee::judge_agreement(std::size_t player, const Shot& shot, bool on_screen) {
    Screen& screen = screens_[player];
    const Vec3 drawn = shot.drawn.motion.position;
    const bool is_apart = glm::distance(drawn, shot.truth.motion.position) >= agreement_m;
    const bool should_show = is_apart ? shows(shot, shot.truth) : on_screen;
    score_.visible_frames += should_show ? 1 : 0;
    score_.undrawn_frames += should_show && !on_screen ? 1 : 0;

    if (!is_apart || !shot.is_alone || !(on_screen || should_show) || !screen.last) screen.agreed_s = shot.time_s;
    const double misplaced_s = shot.time_s - screen.agreed_s;
    if (misplaced_s >= longest_disagreement_s && score_.longest_misplaced_s < longest_disagreement_s) {
        score_.fault(shot.time_s, fmt::format("player {} has long drawn him away from where he is", player));
    }
    score_.longest_misplaced_s = std::max(score_.longest_misplaced_s, misplaced_s);

    for (const Screen& other : screens_) {
        const bool both_see_him = on_screen && &other != &screen && other.last && other.recent.back().on_screen &&
                                  other.last->drawn.status.placements == shot.drawn.status.placements;
        if (!both_see_him) continue;
        score_.worst_disagreement_m =
            std::max(score_.worst_disagreement_m, glm::distance(drawn, other.last->drawn.motion.position));
    }
}

void Referee::see_frame(std::size_t player, const Shot& shot) {
    Screen& screen = screens_[player];
    const bool on_screen = shows(shot, shot.drawn);
    if (screen.last) judge_movement(player, *screen.last, shot);
    judge_agreement(player, shot, on_screen);

    const bool is_fresh_sight = on_screen && (screen.recent.empty() || !screen.recent.back().on_screen);
    if (is_fresh_sight && glm::distance(screen.last_seen_at, shot.drawn.motion.position) > agreement_m)
        ++score_.glances;
    if (on_screen) screen.last_seen_at = shot.drawn.motion.position;
    screen.last = shot;
    screen.recent.push_back({shot.time_s, on_screen});
    while (screen.recent.front().time_s < shot.time_s - 2) screen.recent.pop_front();
}

void Referee::see_hit(double struck_s) {
    ++score_.hits;
    for (std::size_t player = 0; player < screens_.size(); ++player) {
        const Screen& screen = screens_[player];
        // The frame that was on the screen at that moment.
        const auto shown_at = [&](double time_s) {
            const auto after = std::ranges::upper_bound(screen.recent, time_s, {}, &Glimpse::time_s);
            return after != screen.recent.begin() && std::prev(after)->on_screen;
        };
        if (!shown_at(struck_s)) continue;
        ++score_.unfair_hits;
        score_.fault(struck_s, fmt::format("he struck while on player {}'s screen", player));
        return;
    }
}

}  // namespace stockstill::fairness
