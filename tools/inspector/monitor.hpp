// Joins the inspector and the recorder to a running server.
#pragma once

#include <memory>
#include <string>

#include "server/app/extension.hpp"
#include "server/view/frame.hpp"

namespace stockstill::inspector {

struct MonitorConfig {
    bool serves_page = false;
    std::string record_path;  // empty for no recording
    view::PlayerNames names;
    std::string play_key;  // see add_pages
};

/// It times each tick from its own `before_tick` to its own `after_tick`.
std::shared_ptr<app::Extension> make_monitor(MonitorConfig config);

}  // namespace stockstill::inspector
