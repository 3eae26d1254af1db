// Writes instances of shapes as a binary glTF, each shape's triangles only once.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "shape.hpp"

namespace stockstill::unreal {

class GlbBuilder {
public:
    /// The shape must have a face.
    void add(std::string_view name, const std::shared_ptr<const Shape>& shape, const Placement& placement,
             const std::string& material);

    std::size_t instance_count() const { return nodes_.size(); }
    bool uses(const std::string& material) const { return material_indices_.contains(material); }

    std::string to_bytes() const;

private:
    std::size_t mesh_of(const std::shared_ptr<const Shape>& shape, const std::string& material);
    void write(const Shape& shape);
    void describe(std::size_t start, std::size_t count, const std::string& format);

    std::map<std::shared_ptr<const Shape>, std::size_t> first_accessors_;
    std::map<std::string, std::size_t> material_indices_;
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> mesh_indices_;  // by accessor and material

    // Each item is JSON already.
    std::vector<std::string> nodes_;
    std::vector<std::string> meshes_;
    std::vector<std::string> materials_;
    std::vector<std::string> accessors_;
    std::vector<std::string> views_;
    std::string binary_;
};

}  // namespace stockstill::unreal
