#include "literal.hpp"

#include <limits>
#include <locale>
#include <sstream>

namespace stockstill::unreal {

std::string number_literal(double number) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    text.precision(std::numeric_limits<float>::max_digits10);
    text << (number == 0 ? 0.0 : number);  // never "-0"
    return text.str();
}

std::string text_literal(std::string_view text) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string quoted = "\"";
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        if (code < 0x20 || code == 0x7F) {
            quoted += {'\\', 'u', '0', '0', digits[code / 16], digits[code % 16]};
            continue;
        }
        if (letter == '"' || letter == '\\') quoted += '\\';
        quoted += letter;
    }
    return quoted + '"';
}

std::string list_literal(const std::vector<std::string>& items) {
    std::string list;
    for (const std::string& item : items) list.append(list.empty() ? "" : ", ").append(item);
    return "[" + list + "]";
}

}  // namespace stockstill::unreal
