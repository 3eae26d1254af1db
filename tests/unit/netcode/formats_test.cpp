// Addresses, keys, tokens and packets, byte by byte.
#include <map>
#include <set>

#include "protocol/base/random.hpp"
#include "protocol/netcode/wire.hpp"
#include "tests/support/catch.hpp"
#include "tests/unit/netcode/rig.hpp"

namespace stockstill::netcode::test {

TEST_CASE("addresses are read in any spelling and written in the canonical one") {
    const auto [typed, canonical] = GENERATE(table<std::string, std::string>({
        {"127.0.0.1:7717", "127.0.0.1:7717"},
        {"localhost:1", "127.0.0.1:1"},
        {"0.0.0.0:0", "0.0.0.0:0"},
        {"[::]:1", "[::]:1"},
        {"[0:0:0:0:0:0:0:1]:65535", "[::1]:65535"},
        {"[2001:DB8:0:0:1:0:0:1]:80", "[2001:db8::1:0:0:1]:80"},
        {"[1:0:2:3:4:5:6:7]:80", "[1:0:2:3:4:5:6:7]:80"},
        {"[fe80::]:80", "[fe80::]:80"},
        {"[64:ff9b::1.2.3.4]:80", "[64:ff9b::102:304]:80"},
    }));
    CHECK(to_string(at(typed)) == canonical);
}

TEST_CASE("what is not an address is refused with an example") {
    const std::string typed =
        GENERATE("", ":", "1.2.3.4", "1.2.3.4:", "1.2.3:1", "1.2.3.4.5:1", "1.2.3.256:1", "01.2.3.4:1", "1.2.3.4:65536",
                 "1.2.3.4:-1", "::1:80", "[::1]", "[]:1", "[:::]:1", "[1::2::3]:1", "[1:2:3:4:5:6:7]:1",
                 "[1:2:3:4::5:6:7:8]:1", "[00001::]:1", "[1.2.3.4::]:1");
    const Result<Address> address = parse_address(typed);
    REQUIRE_FALSE(address);
    CHECK_THAT(address.error().message, says("127.0.0.1:7717"));
}

TEST_CASE("loopback and wildcard addresses are told from the rest") {
    CHECK(is_loopback(at("127.9.9.9:1")));
    CHECK(is_loopback(at("[::1]:1")));
    CHECK_FALSE(is_loopback(at("[7f00::1]:1")));
    CHECK(is_wildcard(at("[::]:1")));
    CHECK_FALSE(is_wildcard(Address{}));
}

TEST_CASE("a key reads the same however its file was saved") {
    const Key key = development_key();
    const std::string text = to_base64(key);
    std::string utf16 = "\xFF\xFE";
    for (const char letter : text + "\r\n") utf16 += {letter, '\0'};
    const std::string hex = "73746F636B7374696C6C2D646576656C6F706D656E742D6B65792d3030303030";
    for (const std::string& saved : {text, "\xEF\xBB\xBF" + text + "\r\n", utf16, hex + "\n"}) {
        REQUIRE(parse_key(saved));
        CHECK(*parse_key(saved) == key);
    }
    for (const std::string& wrong : {std::string(), text.substr(4), text + text, hex.substr(2), hex.substr(1) + "g"}) {
        CHECK_FALSE(parse_key(wrong));
    }
    CHECK(generate_key() != generate_key());
}

TEST_CASE("user data carries the identity") {
    CHECK(to_identity(UserData{}) == Identity{Role::player, no_player});
    CHECK(to_user_data({Role::spectator, 0x0102}) == UserData{2, 1, 0, 0, 0, 0, 0, 0, 2});
    CHECK(to_identity(UserData{0, 0, 0, 0, 0, 0, 0, 0, 3}).role == Role::unknown);
    const Identity identity{GENERATE(Role::unknown, Role::player, Role::host, Role::spectator), UINT64_MAX};
    CHECK(to_identity(to_user_data(identity)) == identity);
}

TEST_CASE("a token has the standard's layout") {
    const Key key = generate_key();
    const Bytes token = *make_token(key, {.servers = {at("[102:304::5]:258"), at("1.2.3.4:5")}, .now_unix_s = 1000});
    REQUIRE(token.size() == 2048);
    CHECK(std::string(token.begin(), token.begin() + 21) == std::string("NETCODE 1.02\0STOKSTIL", 21));
    CHECK(WireReader(ByteView(token).subspan(21)).take<std::uint64_t>() == 1000);
    CHECK(WireReader(ByteView(token).subspan(29)).take<std::uint64_t>() == 1030);
    const Bytes terms{5, 0, 0, 0, 2, 0, 0, 0, 2, 2, 1, 4, 3, 0, 0, 0, 0,
                      0, 0, 0, 0, 0, 0, 5, 0, 2, 1, 1, 1, 2, 3, 4, 5, 0};
    CHECK(std::ranges::equal(ByteView(token).subspan(1085, terms.size()), terms));

    const ConnectToken open = *read_token(token);
    const PrivateToken secret = *unseal_token(key, open.sealed);
    CHECK(secret.terms.servers == open.terms.servers);
    CHECK(secret.terms.client_to_server == open.terms.client_to_server);
    CHECK(secret.terms.client_to_server != secret.terms.server_to_client);
}

TEST_CASE("a token that nobody could use is not made") {
    const auto error_of = [](const TokenRequest& request) { return make_token(Key{}, request).error().message; };
    CHECK_THAT(error_of({}), says("1 to 32"));
    CHECK_THAT(error_of({.servers = std::vector(33, at("1.2.3.4:5"))}), says("not 33"));
    CHECK_THAT(error_of({.servers = {at("0.0.0.0:5")}}), says("0.0.0.0:5"));
    CHECK_THAT(error_of({.servers = {at("1.2.3.4:5")}, .lifetime_s = 0}), says("lifetime"));
}

TEST_CASE("a sequence number takes as few bytes as it needs") {
    const auto [sequence, width] = GENERATE(table<std::uint64_t, std::size_t>(
        {{0, 1}, {255, 1}, {256, 2}, {UINT32_MAX, 4}, {std::uint64_t{1} << 32U, 5}, {UINT64_MAX, 8}}));
    const Bytes body(max_payload_bytes, 7);
    PacketBuffer buffer;
    const ByteView datagram = seal_packet(Key{1}, PacketType::payload, sequence, body, buffer);
    CHECK(datagram.size() == 1 + width + body.size() + 16);
    const SealedPacket packet = *parse_packet(datagram);
    CHECK(packet.sequence == sequence);
    PacketBody storage;
    CHECK(std::ranges::equal(*unseal_packet(Key{1}, packet, storage), body));
    CHECK_FALSE(unseal_packet(Key{2}, packet, storage));
}

TEST_CASE("a packet is sealed as the reference implementation seals it") {
    PacketBuffer buffer;
    CHECK(to_base64(seal_packet(development_key(), PacketType::payload, 1000, Bytes{'h', 'i'}, buffer)) ==
          "JegDCPYBcVqDnkDaUxt4R9QGN3px");
}

TEST_CASE("the replay window agrees with a list of all that has arrived") {
    const std::uint64_t base = GENERATE(std::uint64_t{0}, UINT32_MAX - std::uint64_t{500}, UINT64_MAX - 1999);
    Random random(base);
    ReplayWindow window;
    std::set<std::uint64_t> seen;
    for (std::uint64_t step = 0; step <= 1600; ++step) {
        const std::uint64_t sequence = base + step + random.below(400);
        const bool too_old = !seen.empty() && *seen.rbegin() > sequence && *seen.rbegin() - sequence >= 256;
        const bool fresh = !too_old && seen.insert(sequence).second;
        REQUIRE(window.is_fresh(sequence) == fresh);
        if (fresh) window.note(sequence);
    }
}

TEST_CASE("the bounded map agrees with std::map until it is full") {
    Random random(1);
    BoundedMap<1, int> map(20);
    std::map<std::uint8_t, int> model;
    for (int step = 0; step < 5000; ++step) {
        const auto key = static_cast<std::uint8_t>(random.below(50));
        if (random.chance(0.01F)) {
            map.erase_if([](int value) { return value % 2 == 0; });
            std::erase_if(model, [](const auto& entry) { return entry.second % 2 == 0; });
        } else if (random.chance(0.4F)) {
            map.erase({key});
            model.erase(key);
        } else {
            map.find_or_add({key}, step);
            if (model.size() < 20) model.emplace(key, step);
        }
        const auto probe = static_cast<std::uint8_t>(random.below(50));
        const int* found = map.find({probe});
        REQUIRE((found ? *found : -1) == (model.contains(probe) ? model[probe] : -1));
        REQUIRE(map.size() == model.size());
    }
}

}  // namespace stockstill::netcode::test
