// Records a running world. The tick thread only copies; encoding, compression and the disk are another thread's.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>

#include "protocol/base/result.hpp"
#include "server/sim/world.hpp"
#include "server/view/frame.hpp"

namespace stockstill::recording {

struct RecorderConfig {
    view::PlayerNames names;
    /// What to do when this much is waiting to be written: wait, if no real clock is running, or else stop recording.
    bool may_wait = false;
    std::size_t max_backlog_bytes = std::size_t{256} << 20U;
};

/// What the caller knows of a tick that the world does not.
struct TickNotes {
    float duration_s = 0;
    std::span<const view::Drawn> drawn;
};

class Recorder {
public:
    /// The world must not have been stepped yet. See FileWriter::create for what becomes of a file already there.
    static Result<std::unique_ptr<Recorder>> start(const std::filesystem::path& path, const sim::World& world,
                                                   RecorderConfig config = {});
    /// Finishes, if that has not been done.
    virtual ~Recorder() = default;

    /// After every tick, with what that tick was given. It does nothing once the recording has failed.
    virtual void add(const sim::World& world, const sim::Inputs& inputs, const TickNotes& notes) = 0;
    /// Why the recording has stopped early, if it has. What was written until then can still be opened.
    virtual std::optional<Error> failure() const = 0;
    /// Waits until everything is written.
    virtual Result<> finish() = 0;
};

}  // namespace stockstill::recording
