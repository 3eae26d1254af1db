#include "tools/cli/secret_file.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>

#include <fmt/format.h>
#include <sys/stat.h>

namespace stockstill::cli {

Result<> write_secret(const std::string& path, std::string_view content, IfItExists policy) {
    // Permissions set afterwards would come too late for a reader who had already opened the file.
    const auto usual_mask = umask(077);
    std::FILE* file = path.empty() ? stdout : std::fopen(path.c_str(), policy == IfItExists::refuse ? "wbx" : "wb");
    umask(usual_mask);
    if (!file && errno == EEXIST) return Error{fmt::format("{} exists already: remove it, or name another", path)};

    const bool written = file && std::fwrite(content.data(), 1, content.size(), file) == content.size();
    const bool finished = file && (file == stdout ? std::fflush(file) : std::fclose(file)) == 0;
    if (written && finished) return Done{};
    return Error{fmt::format("cannot write {}: {}", path.empty() ? "the output" : path, std::strerror(errno))};
}

}  // namespace stockstill::cli
