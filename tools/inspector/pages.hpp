// The inspector's HTTP routes: the page at /, and its files and data under /inspector/.
#pragma once

#include <memory>
#include <string>

#include "server/app/http_message.hpp"
#include "tools/inspector/source.hpp"

namespace stockstill::inspector {

/// All of them only read. The page offers to play if it is given a `play_key`, which no other origin can read.
void add_pages(app::HttpRoutes& routes, const std::shared_ptr<Source>& source, const std::string& play_key = "");

app::HttpResponse json_response(std::string body);

}  // namespace stockstill::inspector
