#include "server/sim/minds/ways/way_search.hpp"

#include <utility>

namespace stockstill::sim {
namespace {

constexpr std::uint64_t work_per_step = 4;
constexpr std::uint64_t work_per_ray = 2;
constexpr std::uint64_t grid_work_per_unit = 4;

constexpr std::size_t most_watched_samples = 96;
constexpr std::size_t most_corners = 200;
/// Any further, and an ordinary trip might go the other way round.
constexpr std::size_t most_points_skipped = 10;

/// So that a way which is only as good does not take him off the one that he is on.
constexpr float loyalty = 0.85F;
constexpr float spotted_radius_m = 2.5F;
constexpr float price_of_spotted_ground = 2;
constexpr float price_of_a_close_shave = 2;
constexpr float price_of_a_surprise = 30;
constexpr float price_of_being_caught = 300;

std::unique_ptr<Destination> destination_of(const Errand& errand) {
    switch (errand.kind) {
        case Errand::Kind::to_prey: return way_to_prey(errand);
        case Errand::Kind::to_hiding: return way_to_hiding();
        case Errand::Kind::to_ambush: return way_to_ambush(errand);
    }
    return nullptr;
}

float price_of_marks(const Wayfinder& finder, Vec3 position) {
    float price = 0;
    for (const Mark& mark : finder.marks) {
        if (distance_squared(mark.position, position) < squared(mark.is_in_view ? 0.8F : spotted_radius_m))
            price = std::max(price, mark.is_in_view ? price_of_a_surprise : price_of_spotted_ground);
    }
    return price;
}

}  // namespace

void WaySearch::begin(const World& world, const Agent& agent) {
    agent_ = agent.id;
    errand_number_ = agent.wayfinder->errand_number;
    work_ = 0;
    stage_ = Stage::preparing;
    has_allowed_for_freed_ground_ = world.obstacles.since_ground_freed_s == 0;
    destination_ = destination_of(*agent.wayfinder->errand);
    views_.take(world, agent, agent.wayfinder->errand->kind != Errand::Kind::to_prey);
    best_ = {};
    way_ = {.start = agent.position()};
    corner_ = agent.place;
    passed_ = watched_count_ = 0;
    watched_stride_ = 1;
}

std::uint64_t WaySearch::advance(World& world, level::GroundGrid& grid, std::uint64_t allowance) {
    Agent& agent = *world.find(agent_);
    // Only once, or an obstacle that keeps moving would never let it finish.
    const bool may_miss_a_short_cut = world.obstacles.since_ground_freed_s == 0 && !has_allowed_for_freed_ground_;
    if (errand_number_ != agent.wayfinder->errand_number || may_miss_a_short_cut ||
        (stage_ == Stage::searching && views_.is_outdated(world)))
        begin(world, agent);

    const Context context(world);
    std::uint64_t own_work = 0;
    const Survey survey{context, agent, navigator_of(context, agent), grid, search_, views_, own_work};
    const auto work_so_far = [&] {
        return own_work + work_per_ray * world.counters.rays + views_.work() + grid.work() / grid_work_per_unit;
    };
    const std::uint64_t before = work_so_far();
    while (agent_ != AgentId::none && work_so_far() - before < allowance) {
        own_work += work_per_step + views_.viewers().size() / 4;
        if (!take_step(survey)) answer(survey, agent);
    }
    work_ += work_so_far() - before;
    return work_so_far() - before;
}

void WaySearch::give_up(World& world) {
    Agent* agent = world.find(std::exchange(agent_, AgentId::none));
    if (agent == nullptr || !agent->wayfinder || agent->wayfinder->errand_number != errand_number_) return;
    agent->wayfinder->errand.reset();
    agent->wayfinder->since_answer_s = 0;
}

bool WaySearch::take_step(const Survey& survey) {
    const auto appraise_point = [&](level::GroundPoint point) { return appraise(survey, point); };
    const auto rank = [&](level::GroundPoint point, float cost) {
        return destination_->rank(survey.grid.place(point).position, cost);
    };
    switch (stage_) {
        case Stage::preparing: {
            const Destination::Readiness readiness = destination_->prepare(survey);
            if (readiness == Destination::Readiness::ready) {
                search_.start(survey.grid, survey.navigator, corner_, appraise_point, rank);
                stage_ = Stage::searching;
            }
            return readiness != Destination::Readiness::needs_no_search;
        }
        case Stage::searching:
            if (search_.next_rank().value_or(INFINITY) < best_.rank &&
                search_.closed().size() < destination_->most_points()) {
                destination_->consider(survey, search_.advance(survey.grid, survey.navigator, appraise_point, rank),
                                       best_);
                return true;
            }
            trace_way(survey);
            stage_ = Stage::straightening;
            return best_.point != level::no_point;
        case Stage::straightening:
            add_corner(survey);
            return passed_ <= way_.points.size() && way_.plan.corners.size() < most_corners;
    }
    return false;
}

/// It notes the ground that is in view.
level::Appraisal WaySearch::appraise(const Survey& survey, level::GroundPoint point) {
    const Agent& agent = survey.agent;
    const Wayfinder& finder = *agent.wayfinder;
    const level::Place here = survey.grid.place(point);
    const float ground = survey.navigator.cost_per_metre(here);
    if (ground == INFINITY) return {INFINITY};
    const bool is_on_his_way = finder.has_way() && finder.way.passes(point);
    const DoorIndex door = survey.navigator.door_at(here.polygon);
    float price = ground * (1 + agent.archetype->hunt->route_variety * random_bias_at(agent, here.position, 8));
    price = (price + price_of_marks(finder, here.position)) * (is_on_his_way ? loyalty : 1);
    if (door != no_door && survey.context.world.doors.blocking[door] != 0)
        price += agent.archetype->open_door_s * agent.archetype->run_speed_mps;

    const float margin_m = planning_margin_m(agent);
    if (!agent.archetype->hunt->unseen_routes) return {price};
    Views::Sighting sighting = views_.look_at(survey.context, agent, here.position, margin_m, door);
    if (!sighting) return {price};
    if (!sighting.is_plain) sighting = views_.look_at(survey.context, agent, here.position, margin_m - 0.13F, door);
    if (!sighting) return {price + price_of_a_close_shave};

    std::vector<Vec3>& watched = way_.plan.watched;
    if (watched_count_++ % watched_stride_ == 0) watched.push_back(here.position);
    if (watched.size() == most_watched_samples) {
        for (std::size_t kept = 0; kept < most_watched_samples / 2; ++kept) watched[kept] = watched[2 * kept];
        watched.resize(most_watched_samples / 2);
        watched_stride_ *= 2;
    }
    const bool will_wait_it_out = is_on_his_way && !finder.resolve.is_over();
    // He cannot wait at the edge of a view that lies behind a shut door, since opening it shows him.
    const bool would_be_caught = door != no_door && survey.context.world.doors.hiding[door] != 0;
    return {price + (will_wait_it_out  ? 0
                     : would_be_caught ? price_of_being_caught
                                       : price_of_view(agent, *sighting.watcher)),
            true};
}

void WaySearch::trace_way(const Survey& survey) {
    search_.way_to(best_.point, way_.points);
    Vec3 from = way_.start;
    for (const level::GroundPoint point : way_.points) {
        const Vec3 to = survey.grid.place(point).position;
        if (search_.visit(point).appraisal.is_noted) way_.plan.in_view_m += std::max(glm::distance(from, to), 0.1F);
        from = to;
    }
    if (best_.is_in_view) way_.plan.in_view_m += std::max(glm::distance(from, best_.end.position), 0.1F);
}

/// The furthest point ahead to which an ordinary trip is seen no more than the grid's own steps are. The end of the way
/// counts as one more point.
void WaySearch::add_corner(const Survey& survey) {
    const std::vector<level::GroundPoint>& points = way_.points;
    const auto place_at = [&](std::size_t index) {
        return index < points.size() ? survey.grid.place(points[index]) : best_.end;
    };
    const auto is_in_view = [&](std::size_t index) {
        return index < points.size() ? search_.visit(points[index]).appraisal.is_noted : best_.is_in_view;
    };

    // He must get as far as the edge of a view by the way that was planned, so no short cut spans one.
    // Nor does one span a link's entry, since an ordinary trip might walk round.
    const auto is_on_a_link = [&](std::size_t index) { return place_at(index).is_on_a_link(); };
    std::size_t count = 1;
    while (count < most_points_skipped && passed_ + count <= points.size() &&
           is_in_view(passed_ + count) == is_in_view(passed_) && !is_on_a_link(passed_) &&
           !is_on_a_link(passed_ + count))
        ++count;
    for (;; count /= 2) {
        std::size_t last = passed_ + count - 1;
        while (last < points.size() && !can_wait_at(survey, place_at(last))) ++last;
        const level::Path& path = path_between(survey, corner_, place_at(last));
        if (count > 1 && !is_in_view(passed_) &&
            metres_in_view(survey, path, planning_margin_m(survey.agent) - 0.1F) > 0)
            continue;
        if (path.length_m() > 0.05F || last == points.size()) way_.plan.corners.push_back(place_at(last).position);
        way_.plan.length_m += path.length_m();
        corner_ = place_at(last);
        passed_ = last + 1;
        return;
    }
}

void WaySearch::answer(const Survey& survey, Agent& agent) {
    agent_ = AgentId::none;
    Wayfinder& finder = *agent.wayfinder;
    finder.errand.reset();
    finder.since_answer_s = 0;
    // The search ran out of room, which is no reason to drop the way that he has.
    if (stage_ == Stage::straightening && best_.point == level::no_point && finder.has_way()) return;
    destination_->annotate(survey, best_, way_);
    for (const level::GroundPoint point : way_.points) way_.filter.set(point % way_.filter.size());
    std::ranges::sort(way_.points);
    finder.answer = std::move(way_);
}

}  // namespace stockstill::sim
