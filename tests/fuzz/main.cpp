// With libFuzzer, which leaves alone the flags that start with two dashes:
//     stockstill_fuzz --list
//     stockstill_fuzz --target=NAME [--write-seeds=FOLDER] [libFuzzer's arguments]
#include <filesystem>
#include <fstream>
#include <span>

#include "tests/fuzz/target.hpp"

namespace stockstill::fuzz {
namespace {

std::vector<const Target*>& targets() {
    static std::vector<const Target*> all;
    return all;
}

}  // namespace

Target::Target(const char* target_name, bool (*run_input)(ByteView), Seeds (*make_seeds)()) noexcept
    : name(target_name), run(run_input), seeds(make_seeds) {
    targets().push_back(this);
}

}  // namespace stockstill::fuzz

using namespace stockstill;

#ifdef STOCKSTILL_LIBFUZZER

namespace {

const fuzz::Target* chosen = nullptr;

void write_seeds(const std::filesystem::path& folder) {
    std::filesystem::create_directories(folder);
    int number = 0;
    for (const Bytes& seed : chosen->seeds()) {
        std::ofstream(folder / ("seed-" + std::to_string(++number)), std::ios::binary)
            << std::string(seed.begin(), seed.end());
    }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    for (const std::string argument : std::span(*arguments, *count)) {
        for (const fuzz::Target* target : fuzz::targets()) {
            if (argument == "--list") std::puts(target->name);
            if (argument == std::string("--target=") + target->name) chosen = target;
        }
        if (argument == "--list") std::exit(0);
        if (chosen && argument.starts_with("--write-seeds=")) write_seeds(argument.substr(argument.find('=') + 1));
    }
    if (chosen) return 0;
    std::fputs("Choose a --target=NAME from --list.\n", stderr);
    std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    chosen->run({bytes, size});
    return 0;
}
// NOLINTEND(readability-identifier-naming)

#else

int main() {
    for (const fuzz::Target* target : fuzz::targets()) {
        std::puts(target->name);
        std::fflush(stdout);
        for (const Bytes& seed : target->seeds()) {
            fuzz::require(target->run(seed), "a seed is a good input, or the fuzzer would start out in the shallows");
            target->run(ByteView(seed).first(seed.size() / 2));
        }
    }
}

#endif
