// One search for a way round the players' views, which may take several ticks.
#pragma once

#include "server/sim/minds/ways/destination.hpp"

namespace stockstill::sim {

/// Work is counted in units of about a tenth of a microsecond, and never timed, so that every run plans alike.
class WaySearch {
public:
    /// For the errand that he has now.
    void begin(const World& world, const Agent& agent);
    /// Works on for about `allowance`, and returns the work done. At the end it leaves him its answer.
    std::uint64_t advance(World& world, level::GroundGrid& grid, std::uint64_t allowance);
    /// Answers with the way that he already has.
    void give_up(World& world);

    /// None while it is free.
    AgentId agent() const { return agent_; }
    std::uint64_t work() const { return work_; }

private:
    enum class Stage : std::uint8_t { preparing, searching, straightening };

    /// Whether there is more to do.
    bool take_step(const Survey& survey);
    level::Appraisal appraise(const Survey& survey, level::GroundPoint point);
    void trace_way(const Survey& survey);
    void add_corner(const Survey& survey);
    void answer(const Survey& survey, Agent& agent);

    AgentId agent_ = AgentId::none;
    std::uint32_t errand_number_ = 0;
    std::uint64_t work_ = 0;
    Stage stage_ = Stage::preparing;
    bool has_allowed_for_freed_ground_ = false;
    std::unique_ptr<Destination> destination_;
    Views views_;
    level::GroundSearch search_;
    Finish best_;

    Way way_;
    level::Place corner_;     // the last that was added
    std::size_t passed_ = 0;  // of the way's points, by that corner
    std::size_t watched_stride_ = 1;
    std::size_t watched_count_ = 0;
};

}  // namespace stockstill::sim
