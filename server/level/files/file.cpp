#include "server/level/files/file.hpp"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <memory>
#include <vector>

#include <fmt/core.h>
#include <unistd.h>

#include "server/level/files/text.hpp"

namespace stockstill::level {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

std::string last_system_error() {
    return std::generic_category().message(errno);
}

/// Above all, this catches a name whose case mattered to nobody on Windows.
std::string suggest_neighbour(const fs::path& missing) {
    constexpr std::size_t max_neighbours = 1000;
    std::vector<std::string> names;
    std::error_code failure;
    for (fs::directory_iterator entry(missing.has_parent_path() ? missing.parent_path() : ".", failure);
         entry != fs::directory_iterator() && names.size() < max_neighbours; entry.increment(failure)) {
        if (same_ignoring_case(entry->path().extension().native(), missing.extension().native())) {
            names.push_back(entry->path().stem().string());
        }
        if (same_ignoring_case(entry->path().filename().native(), missing.filename().native())) {
            return fmt::format("; did you mean {}?", in_quotes(entry->path().filename().native()));
        }
    }
    std::ranges::sort(names);
    return suggestion(missing.stem().native(), std::vector<std::string_view>(names.begin(), names.end()));
}

}  // namespace

Result<std::string> read_file(const fs::path& path, std::size_t max_bytes) {
    std::error_code failure;
    const fs::file_status status = fs::status(path, failure);
    if (status.type() == fs::file_type::not_found) return Error{"there is no such file" + suggest_neighbour(path)};
    if (failure) return Error{"it cannot be read: " + failure.message()};
    if (fs::is_directory(status)) return Error{"it is a folder, not a file"};
    if (!fs::is_regular_file(status)) return Error{"it is a pipe or a device; save it as a file"};

    const std::uintmax_t size = fs::file_size(path, failure);
    if (failure) return Error{"it cannot be read: " + failure.message()};
    if (size > max_bytes) return Error{fmt::format("it is larger than the limit of {} MiB", max_bytes / mebibyte)};

    const OpenFile file(std::fopen(path.c_str(), "rb"));
    if (!file) return Error{"it cannot be read: " + last_system_error()};
    std::string content(size, '\0');
    content.resize(std::fread(content.data(), 1, content.size(), file.get()));
    if (std::ferror(file.get()) != 0) return Error{"it cannot be read: " + last_system_error()};
    return content;
}

Result<> replace_file(const fs::path& path, std::string_view content) {
    // Containers that share a volume often share a process id too, hence the clock.
    static std::atomic<unsigned> serial;
    const auto now = std::chrono::system_clock::now().time_since_epoch().count();
    const std::string partial = fmt::format("{}.{}-{}-{}.partial", path.native(), getpid(), now, serial++);

    OpenFile file(std::fopen(partial.c_str(), "wbx"));
    if (!file) return Error{"it cannot be written: " + last_system_error()};
    if (std::fwrite(content.data(), 1, content.size(), file.get()) == content.size() &&
        std::fclose(file.release()) == 0 && std::rename(partial.c_str(), path.c_str()) == 0) {
        return Done{};
    }
    const Error error{"it cannot be written: " + last_system_error()};
    std::remove(partial.c_str());
    return error;
}

fs::path path_from(const fs::path& folder, std::string written) {
    std::ranges::replace(written, '\\', '/');
    return folder / written;
}

Result<> refuse_lfs_pointer(std::string_view content) {
    if (!content.starts_with("version https://git-lfs.")) return Done{};
    return Error{"it is a Git LFS pointer, not the file itself; run `git lfs pull`"};
}

}  // namespace stockstill::level
