// The one place that says where a path may go, and at what price. The search and its short cuts both ask it.
#pragma once

#include <optional>

#include "server/space/nav_overlay.hpp"

namespace stockstill::level {

struct PolygonCosts {
    /// Of ordinary floor. Nothing may cost less, or the search's estimates would be too high.
    static constexpr float plain = 1;

    const NavOverlay& overlay;
    PolygonRef avoid = 0;
    LinkIndex avoid_link = no_link;

    bool is_barred(const PolygonFacts& facts) const { return facts.is_forbidden() || overlay.is_locked(facts.door); }

    /// Nothing if the polygon may not be entered.
    std::optional<float> per_metre(PolygonRef polygon) const {
        const PolygonFacts& facts = overlay.graph().facts(polygon);
        if (polygon == avoid || is_barred(facts)) return std::nullopt;
        return facts.cost;
    }

    /// Of the whole passage, or nothing if it may not be taken.
    std::optional<float> through(const Passage& passage) const {
        if (passage.link == avoid_link || !overlay.is_open(passage) || !per_metre(passage.exit.polygon))
            return std::nullopt;
        return passage.length_m * passage.cost;
    }
};

}  // namespace stockstill::level
