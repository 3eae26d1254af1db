#include "glb_builder.hpp"

#include <algorithm>
#include <bit>

#include "literal.hpp"

namespace stockstill::unreal {
namespace {

constexpr double metres_per_unit = 0.01;

/// As Unreal's own glTF exporter has it. Swapping two axes also turns every face over.
std::array<double, 3> to_gltf_axes(Point point) {
    return {point.x, point.z, point.y};
}

void append_word(std::string& bytes, std::size_t word) {
    for (const unsigned shift : {0U, 8U, 16U, 24U}) bytes += static_cast<char>(word >> shift & 0xFFU);
}

std::string matrix_literal(const Placement& placement) {
    std::vector<std::string> numbers;
    const auto add_column = [&](Point column, double last) {
        for (const double number : to_gltf_axes(column)) numbers.push_back(number_literal(number));
        numbers.push_back(number_literal(last));
    };
    for (const std::size_t axis : {0U, 2U, 1U}) add_column(placement.axes[axis], 0);
    add_column(placement.origin * metres_per_unit, 1);
    return list_literal(numbers);
}

std::string corner_literal(const std::array<float, 3>& corner) {
    return list_literal({number_literal(corner[0]), number_literal(corner[1]), number_literal(corner[2])});
}

}  // namespace

void GlbBuilder::add(std::string_view name, const std::shared_ptr<const Shape>& shape, const Placement& placement,
                     const std::string& material) {
    nodes_.push_back(R"({"name":)" + text_literal(name) + R"(,"mesh":)" + std::to_string(mesh_of(shape, material)) +
                     R"(,"matrix":)" + matrix_literal(placement) + "}");
}

std::string GlbBuilder::to_bytes() const {
    std::vector<std::string> roots(nodes_.size());
    for (std::size_t node = 0; node < roots.size(); ++node) roots[node] = std::to_string(node);

    std::string json = R"({"asset":{"version":"2.0","generator":"Stockstill for Unreal"},"scene":0)";
    json += R"(,"scenes":[{"nodes":)" + list_literal(roots) + "}]";
    json += R"(,"nodes":)" + list_literal(nodes_);
    json += R"(,"meshes":)" + list_literal(meshes_);
    json += R"(,"materials":)" + list_literal(materials_);
    json += R"(,"accessors":)" + list_literal(accessors_);
    json += R"(,"bufferViews":)" + list_literal(views_);
    json += R"(,"buffers":[{"byteLength":)" + std::to_string(binary_.size()) + "}]}";
    json.resize((json.size() + 3) / 4 * 4, ' ');

    constexpr std::size_t header_bytes = 12 + 2 * 8;
    std::string file = "glTF";
    append_word(file, 2);
    append_word(file, header_bytes + json.size() + binary_.size());
    append_word(file, json.size());
    file.append("JSON").append(json);
    append_word(file, binary_.size());
    file.append("BIN").append(1, '\0').append(binary_);
    return file;
}

std::size_t GlbBuilder::mesh_of(const std::shared_ptr<const Shape>& shape, const std::string& material) {
    const auto [accessor, is_new_shape] = first_accessors_.try_emplace(shape, accessors_.size());
    if (is_new_shape) write(*shape);
    const auto [index, is_new_material] = material_indices_.try_emplace(material, materials_.size());
    if (is_new_material) materials_.push_back(R"({"name":)" + text_literal(material) + "}");

    const auto [mesh, is_new_mesh] = mesh_indices_.try_emplace({accessor->second, index->second}, meshes_.size());
    if (is_new_mesh) {
        meshes_.push_back(R"({"primitives":[{"attributes":{"POSITION":)" + std::to_string(accessor->second) +
                          R"(},"indices":)" + std::to_string(accessor->second + 1) + R"(,"material":)" +
                          std::to_string(index->second) + "}]}");
    }
    return mesh->second;
}

void GlbBuilder::write(const Shape& shape) {
    const std::size_t vertices_start = binary_.size();
    std::array<float, 3> least{};
    std::array<float, 3> most{};
    for (const Point& vertex : shape.vertices) {
        const bool is_first = &vertex == &shape.vertices.front();
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto number = static_cast<float>(to_gltf_axes(vertex)[axis] * metres_per_unit);
            least[axis] = is_first ? number : std::min(least[axis], number);
            most[axis] = is_first ? number : std::max(most[axis], number);
            append_word(binary_, std::bit_cast<std::uint32_t>(number));
        }
    }
    describe(
        vertices_start, shape.vertices.size(),
        R"("type":"VEC3","componentType":5126,"min":)" + corner_literal(least) + R"(,"max":)" + corner_literal(most));

    const std::size_t faces_start = binary_.size();
    for (const Face& face : shape.faces) {
        for (const std::uint32_t corner : {face[0], face[2], face[1]}) append_word(binary_, corner);
    }
    describe(faces_start, 3 * shape.faces.size(), R"("type":"SCALAR","componentType":5125)");
}

void GlbBuilder::describe(std::size_t start, std::size_t count, const std::string& format) {
    accessors_.push_back(R"({"bufferView":)" + std::to_string(views_.size()) + R"(,"count":)" + std::to_string(count) +
                         "," + format + "}");
    views_.push_back(R"({"buffer":0,"byteOffset":)" + std::to_string(start) + R"(,"byteLength":)" +
                     std::to_string(binary_.size() - start) + "}");
}

}  // namespace stockstill::unreal
