// A fuzz target, and the means to carve its input.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "protocol/base/bytes.hpp"
#include "protocol/netcode/wire.hpp"

namespace stockstill::fuzz {

/// A file-scope `const Target` adds itself to the program.
struct Target {
    using Seeds = std::vector<Bytes>;

    /// `run` returns whether the input was taken for a good one, as every seed must be.
    Target(const char* target_name, bool (*run_input)(ByteView), Seeds (*make_seeds)()) noexcept;

    const char* name;
    bool (*run)(ByteView input);
    Seeds (*seeds)();
};

inline void require(bool holds, const char* promise) {
    if (holds) return;
    std::fprintf(stderr, "broken: %s\n", promise);
    std::abort();
}

inline Bytes bytes_from(std::string_view text) {
    return {text.begin(), text.end()};
}

/// An input that drives a conversation is a row of these: one byte of action, two of size, and the bytes.
struct Step {
    std::uint8_t action = 0;
    Bytes bytes;  // a copy, so that a sanitizer sees a read past its end
};

inline std::vector<Step> steps_of(ByteView input) {
    constexpr std::size_t max_steps = 64;
    std::vector<Step> steps;
    for (netcode::WireReader reader(input); !reader.rest().empty() && steps.size() < max_steps;) {
        const auto action = reader.take<std::uint8_t>();
        const ByteView bytes = reader.take_view(reader.take<std::uint16_t>());
        steps.push_back({action, {bytes.begin(), bytes.end()}});
    }
    return steps;
}

inline Bytes input_of(const std::vector<Step>& steps) {
    Bytes input;
    for (const Step& step : steps) {
        input.insert(input.end(),
                     {step.action, std::uint8_t(step.bytes.size()), std::uint8_t(step.bytes.size() >> 8U)});
        input.insert(input.end(), step.bytes.begin(), step.bytes.end());
    }
    return input;
}

}  // namespace stockstill::fuzz
