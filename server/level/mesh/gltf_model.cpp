#include "server/level/mesh/gltf_model.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "server/level/files/binary.hpp"
#include "server/level/files/text.hpp"
#include "server/level/limits.hpp"

namespace stockstill::level {
namespace {

/// tinygltf recurses once a level, and spends hundreds of bytes on each value.
Result<> screen_json(std::string_view json) {
    if (!trimmed(json).starts_with('{')) return Error{"it is not glTF; export it again as glTF 2.0"};
    std::size_t depth = 0;
    std::size_t values = 0;
    bool is_in_string = false;
    for (std::size_t at = 0; at < json.size(); ++at) {
        const char letter = json[at];
        if (letter == '"') is_in_string = !is_in_string;
        if (is_in_string) {
            at += letter == '\\' ? 1 : 0;
            continue;
        }
        if (letter == '{' || letter == '[') ++depth, ++values;
        if ((letter == '}' || letter == ']') && depth > 0) --depth;
        if (letter == ',') ++values;
        if (depth > max_json_depth) return Error{fmt::format("its JSON is nested over {} deep", max_json_depth)};
        if (values > max_json_values) return Error{fmt::format("its JSON has over {} values", max_json_values)};
    }
    if (depth > 0) return Error{"it is cut off; copy or export it again"};
    return Done{};
}

Result<> screen_glb(std::string_view saved) {
    struct Header {
        std::uint32_t magic, version, total_bytes, json_bytes, json_type;
    };
    constexpr std::size_t chunk_header_bytes = 8;
    const auto header = BinaryReader(as_bytes(saved)).get<Header>();
    if (saved.size() < sizeof header) return Error{"it is cut off; copy or export it again"};
    if (header.version != 2) return Error{fmt::format("it is glTF {}; export it as glTF 2.0", header.version)};
    if (header.total_bytes > saved.size()) {
        return Error{
            fmt::format("it is cut off, at {} of {} bytes; copy or export it again", saved.size(), header.total_bytes)};
    }
    const Error damaged{"its chunks do not fit in it; export it again"};
    const std::size_t json_end = sizeof header + header.json_bytes;
    if (json_end > header.total_bytes) return damaged;
    if (json_end < header.total_bytes) {
        const std::size_t buffer_bytes = BinaryReader(as_bytes(saved.substr(json_end))).get<std::uint32_t>();
        if (json_end + chunk_header_bytes + buffer_bytes > header.total_bytes) return damaged;
    }
    return screen_json(saved.substr(sizeof header, header.json_bytes));
}

/// Extensions about looks can be required and still mean nothing to us; these hide the triangles.
Result<> refuse_compression(const tinygltf::Model& model) {
    for (const std::string& extension : model.extensionsRequired) {
        if (extension == "KHR_draco_mesh_compression") {
            return Error{"it is compressed with Draco; export it again with compression off"};
        }
        if (extension.ends_with("_meshopt_compression")) {
            return Error{"it is compressed with meshopt; export it again with compression off"};
        }
    }
    return Done{};
}

struct BufferSource {
    const ReadBuffer& read;
    std::string first_failure;
};

/// tinygltf asks for images' files just as it does for buffers', and carries on if an image is missing.
bool is_worth_reading(const std::string& path, void* /*source*/) {
    constexpr std::array images{".png", ".jpg", ".jpeg", ".webp", ".ktx", ".ktx2",
                                ".dds", ".tga", ".bmp",  ".exr",  ".tif"};
    const std::string name = lower_case(path.substr(0, max_path_bytes));
    return path.size() < max_path_bytes &&
           std::ranges::none_of(images, [&](const char* extension) { return name.ends_with(extension); });
}

bool read_buffer_file(std::vector<unsigned char>* bytes, std::string* /*error*/, const std::string& path, void* data) {
    auto& source = *static_cast<BufferSource*>(data);
    const Result<std::string> content = source.read ? source.read(path) : Error{"there is no folder to look in"};
    if (content) {
        bytes->assign(content->begin(), content->end());
    } else if (source.first_failure.empty()) {
        source.first_failure = fmt::format("its buffer {}: {}", in_quotes(path), content.error().message);
    }
    return static_cast<bool>(content);
}

/// A template, because newer versions have one more callback.
template <typename Callbacks = tinygltf::FsCallbacks>
Callbacks file_callbacks(BufferSource& source) {
    Callbacks callbacks{};
    callbacks.FileExists = is_worth_reading;
    callbacks.ExpandFilePath = [](const std::string& path, void*) { return path; };
    callbacks.ReadWholeFile = read_buffer_file;
    callbacks.WriteWholeFile = [](std::string*, const std::string&, const std::vector<unsigned char>&, void*) {
        return false;
    };
    if constexpr (requires { callbacks.GetFileSizeInBytes; }) {
        callbacks.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string&, void*) {
            *size = 1;  // reading it enforces our own limit
            return true;
        };
    }
    callbacks.user_data = &source;
    return callbacks;
}

bool skip_image(tinygltf::Image* /*image*/, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
                int /*width*/, int /*height*/, const unsigned char* /*bytes*/, int /*size*/, void* /*data*/) {
    return true;
}

}  // namespace

Result<> load_gltf_model(std::string_view saved, const ReadBuffer& read_buffer, tinygltf::Model& model) {
    if (saved.size() > max_mesh_bytes) return Error{fmt::format("it is over {} MiB", max_mesh_bytes / mebibyte)};
    const bool is_binary = saved.starts_with("glTF");
    const std::string text = is_binary ? "" : decode_text(saved);
    if (Result<> screened = is_binary ? screen_glb(saved) : screen_json(text); !screened) return screened;

    BufferSource source{read_buffer};
    tinygltf::TinyGLTF loader;
    loader.SetImageLoader(skip_image, nullptr);
    loader.SetFsCallbacks(file_callbacks(source));
    std::string failure;
    std::string warnings;
    bool is_loaded = false;
    try {
        is_loaded = is_binary
                        ? loader.LoadBinaryFromMemory(&model, &failure, &warnings, as_bytes(saved).data(), saved.size())
                        : loader.LoadASCIIFromString(&model, &failure, &warnings, text.data(), text.size(), "");
    } catch (const std::exception& error) {
        failure = error.what();
    }

    if (Result<> readable = refuse_compression(model); !readable) return readable;
    if (model.asset.version.starts_with('1')) return Error{"it is glTF 1; export it as glTF 2.0"};
    if (is_loaded) return Done{};
    if (!source.first_failure.empty()) return Error{source.first_failure};
    constexpr std::size_t max_reason_bytes = 200;
    std::ranges::replace(failure, '\n', ' ');
    return Error{
        fmt::format("it is not valid glTF ({}); export it again", trimmed(failure).substr(0, max_reason_bytes))};
}

}  // namespace stockstill::level
