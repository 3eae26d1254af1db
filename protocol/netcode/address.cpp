#include "protocol/netcode/address.hpp"

#include <algorithm>
#include <charconv>
#include <optional>

namespace stockstill::netcode {
namespace {

constexpr std::size_t ipv6_groups = 8;

std::optional<unsigned> parse_number(std::string_view text, int base, unsigned highest) {
    unsigned value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
    if (error != std::errc() || end != text.data() + text.size() || value > highest) return std::nullopt;
    return value;
}

bool append_dotted_quad(std::string_view text, Bytes& bytes) {
    for (int index = 0; index < 4; ++index) {
        const std::size_t dot = text.find('.');
        const std::string_view part = text.substr(0, dot);
        const auto value = parse_number(part, 10, 255);
        const bool looks_octal = part.size() > 1 && part[0] == '0';
        if (!value || looks_octal || (dot == std::string_view::npos) != (index == 3)) return false;
        bytes.push_back(static_cast<std::uint8_t>(*value));
        text.remove_prefix(std::min(text.size(), part.size() + 1));
    }
    return true;
}

bool append_groups(std::string_view text, bool may_end_in_quad, Bytes& bytes) {
    if (text.empty()) return true;
    for (;;) {
        const std::string_view part = text.substr(0, text.find(':'));
        const bool last = part.size() == text.size();
        if (last && may_end_in_quad && part.find('.') != std::string_view::npos) return append_dotted_quad(part, bytes);
        const auto value = parse_number(part, 16, 0xFFFF);
        if (!value || part.size() > 4) return false;
        bytes.push_back(static_cast<std::uint8_t>(*value >> 8U));
        bytes.push_back(static_cast<std::uint8_t>(*value));
        if (last) return true;
        text.remove_prefix(part.size() + 1);
    }
}

bool append_ipv6(std::string_view text, Bytes& bytes) {
    const std::size_t gap = text.find("::");
    if (gap == std::string_view::npos) return append_groups(text, true, bytes) && bytes.size() == 16;
    Bytes tail;
    if (!append_groups(text.substr(0, gap), false, bytes) || !append_groups(text.substr(gap + 2), true, tail)) {
        return false;
    }
    if (bytes.size() + tail.size() > 14) return false;
    bytes.resize(16 - tail.size());
    bytes.insert(bytes.end(), tail.begin(), tail.end());
    return true;
}

/// In the canonical form of RFC 5952: the first of the longest runs of two or more zero groups becomes "::".
std::string ipv6_text(const Address& address) {
    const auto group = [&](std::size_t index) { return address.bytes[2 * index] << 8U | address.bytes[2 * index + 1]; };
    std::size_t gap_start = ipv6_groups;
    std::size_t gap_length = 1;
    for (std::size_t index = 0, run = 0; index < ipv6_groups; ++index) {
        run = group(index) == 0 ? run + 1 : 0;
        if (run <= gap_length) continue;
        gap_length = run;
        gap_start = index + 1 - run;
    }
    std::string text;
    for (std::size_t index = 0; index < ipv6_groups; ++index) {
        if (index == gap_start) text += "::";
        if (index >= gap_start && index < gap_start + gap_length) continue;
        if (!text.empty() && text.back() != ':') text += ':';
        std::array<char, 4> digits{};
        text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), group(index), 16).ptr);
    }
    return text;
}

}  // namespace

Result<Address> parse_address(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    const std::string_view host = text.substr(0, colon) == "localhost" ? "127.0.0.1" : text.substr(0, colon);
    const auto port = colon == std::string_view::npos ? std::nullopt : parse_number(text.substr(colon + 1), 10, 0xFFFF);
    const bool bracketed = host.starts_with('[') && host.ends_with(']');
    Bytes bytes;
    if (!port || !(bracketed ? append_ipv6(host.substr(1, host.size() - 2), bytes) : append_dotted_quad(host, bytes))) {
        return Error{'"' + std::string(text) +
                     "\" is not an IP address and port: write it like 127.0.0.1:7717 or [::1]:7717"};
    }
    Address address{.family = bracketed ? Address::Family::ipv6 : Address::Family::ipv4,
                    .port = static_cast<std::uint16_t>(*port)};
    std::ranges::copy(bytes, address.bytes.begin());
    return address;
}

std::string to_string(const Address& address) {
    if (address.family == Address::Family::none) return "none";
    if (address.family == Address::Family::ipv6) return '[' + ipv6_text(address) + "]:" + std::to_string(address.port);
    std::string text;
    for (std::size_t index = 0; index < 4; ++index) {
        text += std::to_string(address.bytes[index]);
        text += index < 3 ? '.' : ':';
    }
    return text + std::to_string(address.port);
}

bool is_loopback(const Address& address) {
    if (address.family == Address::Family::ipv4) return address.bytes[0] == 127;
    return address.bytes == std::array<std::uint8_t, 16>{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
}

bool is_wildcard(const Address& address) {
    return address.family != Address::Family::none && address.bytes == std::array<std::uint8_t, 16>{};
}

Address callable(const Address& bound) {
    return is_wildcard(bound) ? Address{Address::Family::ipv4, {127, 0, 0, 1}, bound.port} : bound;
}

}  // namespace stockstill::netcode
