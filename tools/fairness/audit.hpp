// The invariants that hold in every trial, whatever the links do.
#pragma once

#include <map>

#include "tools/fairness/referee.hpp"
#include "tools/simulate/rig.hpp"

namespace stockstill::fairness {

class Audit {
public:
    explicit Audit(Score& score) : score_(score) {}

    void see_tick(const simulate::Rig& rig);
    void see_command(const simulate::Seat& seat, std::optional<std::uint64_t> number);
    /// Polls that client's events.
    void see_frame(simulate::Seat& seat, double time_s);
    /// Checks that nothing from before that tick is still undelivered.
    void close(Tick settled_tick, double time_s);

private:
    struct Reader {
        PlayerId player = no_player;
        bool hears_everything = false;
        std::optional<Tick> connected_tick;
        std::size_t next = 0;  // in the log: it has had, or been passed over for, all before
        std::uint64_t answers = 0;
        std::vector<Tick> command_ticks;
    };

    static bool is_owed(const Reader& reader, const Event& event);
    void check_agent(const sim::World& world, const sim::Agent& agent);
    void receive(Reader& reader, const Event& event, double time_s);

    Score& score_;
    std::vector<Event> log_;
    std::vector<Hints> before_;
    Tick tick_ = 0;
    std::map<const simulate::Seat*, Reader> readers_;
};

}  // namespace stockstill::fairness
