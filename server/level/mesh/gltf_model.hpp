// Gets a glTF's structure and buffers through tinygltf, which trusts its input, and reads its accessors, with every
// index and range checked. Images are never decoded.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <glm/vec4.hpp>
#include <tiny_gltf.h>

#include "server/level/mesh/mesh.hpp"

namespace stockstill::level {

Result<> load_gltf_model(std::string_view saved, const ReadBuffer& read_buffer, tinygltf::Model& model);

/// Null if `index`, which came from the file, is out of range.
template <typename Item>
const Item* item_at(const std::vector<Item>& items, int index) {
    return index >= 0 && index < std::ssize(items) ? &items[index] : nullptr;
}

/// The elements of an accessor of `width` numbers each, one after another, dense or sparse, as they are meant.
Result<std::vector<float>> read_reals(const tinygltf::Model& model, int accessor, int width);
Result<std::vector<std::uint32_t>> read_indices(const tinygltf::Model& model, int accessor);

}  // namespace stockstill::level
