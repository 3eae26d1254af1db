// Games that were written against the first release: through its C header, or from its schemas.
#include <regex>

#include "tests/compatibility/released.hpp"
#include "tests/support/program.hpp"

namespace stockstill::test {
namespace {

std::vector<std::string> constants_in(const std::string& header) {
    const std::regex constant(R"(STOCKSTILL_(?!VERSION )\w+ = \w+)");
    std::vector<std::string> constants;
    for (const std::string& line : lines_of(std::ifstream(header))) {
        if (std::smatch found; std::regex_search(line, found, constant)) constants.push_back(found.str());
    }
    return constants;
}

/// As in "table Welcome 2 tick_hz: ushort". `flatc --conform` would pass a renamed field, or a struct that has grown.
std::vector<std::string> members_in(const std::string& schema) {
    std::string text;
    for (const std::string& line : lines_of(std::ifstream(schema))) text += line.substr(0, line.find("//")) + ' ';
    text = std::regex_replace(text, std::regex(" +"), " ");

    const std::regex declaration(R"(((?:table|struct|enum|union) [^{]+)\{([^}]*)\})");
    const std::regex member(R"([^,; ][^,;]*[^,; ]|\w)");
    const std::sregex_iterator end;
    std::vector<std::string> members;
    for (std::sregex_iterator type(text.begin(), text.end(), declaration); type != end; ++type) {
        const std::string body = type->str(2);
        int count = 0;
        for (std::sregex_iterator at(body.begin(), body.end(), member); at != end; ++at) {
            members.push_back(type->str(1) + std::to_string(count++) + ' ' + at->str());
        }
        if (type->str(1).starts_with("struct")) members.push_back(type->str(1) + "ends at " + std::to_string(count));
    }
    return members;
}

}  // namespace

TEST_CASE("a game of the first release plays with today's library and server, rebuilt or not") {
    const ServerProcess server({released("defaults.toml")});
    const std::string program = GENERATE(as<std::string>(), STOCKSTILL_OLD_GAME, STOCKSTILL_REBUILT_GAME);
    Process game({{std::to_string(server.udp_port())}, {}, program});
    const int status = game.wait();
    INFO(program << ": " << game.errors());
    CHECK(status == 0);
}

TEST_CASE("the header's constants keep their names and values") {
    const auto now = constants_in(STOCKSTILL_SOURCE "/clients/c/include/stockstill/client.h");
    check_still_true(constants_in(released("include/stockstill/client.h")), {now.begin(), now.end()});
}

TEST_CASE("the schemas have only grown") {
    const std::filesystem::path schema =
        GENERATE(as<std::string>(), "protocol/messages/stockstill.fbs", "server/recording/recording.fbs");
    const auto now = members_in(STOCKSTILL_SOURCE / schema);
    check_still_true(members_in(released(schema.filename())), {now.begin(), now.end()});
}

}  // namespace stockstill::test
