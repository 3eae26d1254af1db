// `stockstill keygen`: makes the secret that a server shares with whoever issues its tokens.
#include <filesystem>
#include <memory>

#include "protocol/netcode/key.hpp"
#include "tools/cli/complaints.hpp"
#include "tools/cli/secret_file.hpp"
#include "tools/cli/subcommand.hpp"

namespace stockstill::cli {
namespace {

struct KeygenOptions {
    std::string output;
    bool if_missing = false;
};

int run_keygen(const KeygenOptions& options) {
    if (options.if_missing && options.output.empty()) return complain({"--if-missing needs --output"}, exit_usage);
    std::error_code unreadable;
    if (options.if_missing && std::filesystem::exists(options.output, unreadable)) return exit_done;
    const std::string text = netcode::to_base64(netcode::generate_key()) + '\n';
    const Result<> written = write_secret(options.output, text, IfItExists::refuse);
    return written ? exit_done : complain(written.error());
}

}  // namespace

Subcommand describe_keygen() {
    const auto options = std::make_shared<KeygenOptions>();
    return {"keygen",
            "Make a new key, in base64",
            {{"--output FILE", "Write it to this new file, which only you can read", &options->output},
             {"--if-missing", "Succeed, changing nothing, if that file exists", &options->if_missing}},
            [options] { return run_keygen(*options); }};
}

}  // namespace stockstill::cli
