#include "server/sim/minds/ways/whereabouts.hpp"

#include <utility>

namespace stockstill::sim {
namespace {

constexpr float fleeing_mps = 6;
/// They had already been gone for a moment when the search began.
constexpr float head_start_s = 0.6F;
constexpr float patch_m = 2;
constexpr std::size_t most_flood_points = 2500;
constexpr int most_points_spread_per_s = 1000;
// In each update.
constexpr std::size_t most_spots_tested = 128;
constexpr int most_leads_given = 4;
/// They could hardly have crossed ground that was in a searcher's sight.
constexpr float price_of_seen_ground = 3;
constexpr float hiding_place_likelihood = 8;
constexpr float searchers_apart_m = 7;
constexpr std::size_t most_likely_samples = 64;

/// Whether any of them would notice someone crouching there.
bool is_in_their_sight(const Context& context, std::span<Agent* const> searchers, Vec3 feet) {
    constexpr float to_be_sure = 0.85F;
    const Vec3 head = feet + up * (0.85F * context.world.settings().players.crouch_height_m);
    return std::ranges::any_of(searchers, [&](const Agent* agent) {
        return has_in_sight(context, *agent, head, to_be_sure * agent->archetype->sight->crouch_sight_scale);
    });
}

std::uint64_t patch_key(const level::Place& place) {
    const glm::ivec3 cell = glm::floor(place.position / patch_m);
    const auto bits = [](int value) { return std::uint64_t{static_cast<std::uint16_t>(value)}; };
    return std::uint64_t{place.polygon} << 32U | bits(cell.x) << 16U | bits(cell.z);
}

}  // namespace

void Whereabouts::begin(const Searcher& first) {
    origin_ = first.origin;
    heading_ = first.heading;
    spread_m_ = first.spread_m;
    age_s_ = head_start_s;
    has_begun_ = is_origin_visited_ = false;
    spots_.clear();
    taken_.clear();
    next_to_test_ = 0;
}

bool Whereabouts::serves(const Searcher& searcher) const {
    constexpr float same_place_m = 3;
    constexpr float same_moment_s = 2.5F;
    return distance_squared(origin_, searcher.origin) < squared(same_place_m) &&
           (searcher.is_second_hand || age_s_ < same_moment_s);
}

void Whereabouts::update(World& world, std::span<Agent* const> searchers) {
    clear_what_is_seen(world, searchers);
    give_leads(searchers);
    sample_likely_spots(searchers);
}

bool Whereabouts::spread(World& world, level::GroundGrid& grid, std::span<Agent* const> searchers) {
    const Agent& first = *searchers.front();
    const level::Navigator& navigator = navigator_of(world, first);
    const auto appraise = [&](level::GroundPoint point) {
        const level::Place place = grid.place(point);
        if (!navigator.may_enter(place)) return level::Appraisal{INFINITY};
        const bool is_seen = is_in_their_sight(world, searchers, place.position);
        return level::Appraisal{is_seen ? price_of_seen_ground : 1, is_seen};
    };
    const auto by_cost = [](level::GroundPoint /*point*/, float cost) { return cost; };
    if (!has_begun_) {
        const auto from = navigator.reachable_near(first.place, origin_, 3);
        if (!from) return false;
        flood_.start(grid, navigator, *from, appraise, by_cost);
        has_begun_ = true;
    }
    const float reach_m = std::min(fleeing_mps * age_s_, spread_m_);
    const int most_points = std::max(most_points_spread_per_s / world.settings().tick_hz, 1);
    int count = 0;
    for (; count < most_points && flood_.closed().size() < most_flood_points &&
           flood_.next_rank().value_or(INFINITY) <= reach_m;
         ++count) {
        const level::GroundPoint point = flood_.advance(grid, navigator, appraise, by_cost);
        const level::GroundSearch::Visit& visit = flood_.visit(point);
        if (!grid.place(point).is_on_a_link()) add_spot(world, grid.place(point), visit.cost, visit.appraisal.is_noted);
    }
    return count > 0;
}

void Whereabouts::add_spot(World& world, const level::Place& place, float way_m, bool is_seen) {
    if (!taken_.insert(patch_key(place)).second) return;
    // People go on the way that they were going.
    const float likelihood = 1 + 0.7F * glm::dot(heading_, normalize_or(flat(place.position - origin_), Vec3{0}));
    spots_.push_back({{place.position}, way_m, likelihood, is_seen});
    world.hiding_places.grid.for_each_near(place.position, 1.5F * patch_m, [&](std::uint32_t index, Vec3 front) {
        // No polygon is numbered 0, so this is no patch's key.
        if (taken_.contains(index) || !can_pass(world, place.position + up, front + up)) return;
        taken_.insert(index);
        spots_.push_back(
            {{front, static_cast<level::HidingIndex>(index)}, way_m, hiding_place_likelihood * likelihood});
    });
}

void Whereabouts::clear_what_is_seen(World& world, std::span<Agent* const> searchers) {
    std::size_t tested = 0;
    for (std::size_t count = 0; count < spots_.size() && tested < most_spots_tested; ++count) {
        Spot& spot = spots_[next_to_test_++ % spots_.size()];
        if (spot.is_cleared || spot.lead.hiding_place != level::no_hiding_place) continue;
        spot.is_cleared = is_in_their_sight(world, searchers, spot.lead.position);
        ++tested;
    }
    for (Agent* agent : searchers) {
        Searcher& searcher = *agent->searcher;
        if (!searcher.lead) continue;
        const auto spot = std::ranges::find_if(spots_, [&](const Spot& one) {
            return one.lead.position == searcher.lead->position && one.lead.hiding_place == searcher.lead->hiding_place;
        });
        if (spot != spots_.end() && searcher.has_reached_lead) spot->is_cleared = true;
        if (spot != spots_.end() && !spot->is_cleared) continue;
        searcher.lead.reset();
        searcher.has_set_off = searcher.has_reached_lead = false;
    }
}

const Whereabouts::Spot* Whereabouts::best_spot_for(const Agent& agent, std::span<Agent* const> searchers) const {
    const Circle& limit = agent.searcher->limit;
    const auto distance_from_him = [&](const Spot& spot) {
        return distance_squared(spot.lead.position, agent.position());
    };
    const float own_way_m = std::ranges::min_element(spots_, {}, distance_from_him)->way_m;
    const Spot* best = nullptr;
    float best_score = 0;
    for (const Spot& spot : spots_) {
        if (spot.is_cleared || distance_squared(spot.lead.position, limit.centre) > squared(limit.radius_m - 1))
            continue;
        // Something just beyond a wall is near as the crow flies, but not in its way from the origin.
        const Vec3 offset = spot.lead.position - agent.position();
        const float walk_m = std::max(glm::length(offset) + 2 * std::abs(offset.y), std::abs(spot.way_m - own_way_m));
        float score = spot.likelihood / (3 + walk_m);
        if (score <= best_score) continue;  // the others' leads can only lower it
        for (const Agent* other : searchers) {
            if (const auto& lead = other->searcher->lead)
                score *=
                    std::min(distance_squared(lead->position, spot.lead.position) / squared(searchers_apart_m), 1.0F);
        }
        if (score <= best_score) continue;
        best_score = score;
        best = &spot;
    }
    return best;
}

void Whereabouts::give_leads(std::span<Agent* const> searchers) {
    if (spots_.empty()) return;
    const Agent* nearest =
        std::ranges::min(searchers, {}, [&](const Agent* one) { return distance_squared(one->position(), origin_); });
    // By his path, since the origin may be just beyond a sill or a wall that he has to go round.
    const Mover& mover = nearest->mover;
    const bool is_there = mover.progress != Progress::under_way || (mover.has_path && mover.remaining_m < 1.5F);
    is_origin_visited_ = is_origin_visited_ || is_there;
    int leads_left = most_leads_given;
    for (Agent* agent : searchers) {
        // One of them goes to where they were last known to be.
        if (agent->searcher->lead || (!is_origin_visited_ && agent == nearest) || leads_left == 0) continue;
        const Spot* spot = best_spot_for(*agent, searchers);
        if (spot == nullptr) continue;
        agent->searcher->lead = spot->lead;
        --leads_left;
    }
}

void Whereabouts::sample_likely_spots(std::span<Agent* const> searchers) const {
    const auto uncleared = static_cast<std::size_t>(std::ranges::count(spots_, false, &Spot::is_cleared));
    std::vector<Vec3>& likely = searchers.front()->searcher->likely;
    likely.clear();
    std::size_t skips = 0;
    for (const Spot& spot : spots_) {
        if (spot.is_cleared || skips-- > 0) continue;
        likely.push_back(spot.lead.position);
        skips = uncleared / most_likely_samples;
    }
    for (Agent* agent : searchers.subspan(1)) agent->searcher->likely = likely;
}

}  // namespace stockstill::sim
