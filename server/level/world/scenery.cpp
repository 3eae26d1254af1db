#include "server/level/world/scenery.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "server/level/files/text.hpp"
#include "server/level/limits.hpp"
#include "server/level/world/boxes.hpp"
#include "server/level/world/mesh_hints.hpp"

namespace stockstill::level {
namespace {

/// One of the lists of patterns in [level].
class Patterns {
public:
    Patterns() = default;
    Patterns(TableReader& level, std::string_view key)
        : key_(key), origin_(level.origin(key)), patterns_(level.texts(key).value_or(std::vector<std::string>())) {
        if (patterns_.size() > max_patterns) {
            level.error(key, fmt::format("{} has over {} patterns", key, max_patterns));
            patterns_.clear();
        }
        has_matched_.resize(patterns_.size());
    }

    bool match(std::string_view name) {
        bool matches = false;
        for (std::size_t index = 0; index < patterns_.size() && !name.empty(); ++index) {
            if (matches_pattern(patterns_[index], name) ||
                matches_pattern(patterns_[index], without_editor_suffix(name))) {
                has_matched_[index] = matches = true;
            }
        }
        return matches;
    }

    /// For each node, whether it or any node above it matches.
    std::vector<bool> match_nodes(const Mesh& mesh) {
        std::vector<bool> matches;
        for (const MeshNode& node : mesh.nodes) {
            const bool by_mesh = match(node.mesh_name);
            matches.push_back(match(node.name) || by_mesh || (node.parent && matches[*node.parent]));
        }
        return matches;
    }

    void warn_of_unmatched(Problems& problems) const {
        for (std::size_t index = 0; index < patterns_.size(); ++index) {
            if (has_matched_[index]) continue;
            problems.warn(
                origin_, fmt::format("level: {} in {} matches no node or material", in_quotes(patterns_[index]), key_));
        }
    }

private:
    std::string_view key_;
    Origin origin_;
    std::vector<std::string> patterns_;
    std::vector<bool> has_matched_;
};

struct MeshSettings {
    double scale = 1;
    bool is_z_up = false;
    bool read_nodes = true;
    Vec3 position{0};
    float turn_deg = 0;

    /// The keys that [level] sets for all meshes and a [[mesh]] for itself.
    void read_shared_keys(TableReader& table) {
        constexpr std::array<std::string_view, 2> ups{"y", "z"};
        scale = table.number("scale", 0.0001, 10'000).value_or(scale);
        is_z_up = table.choice("up", ups).value_or(is_z_up ? 1 : 0) == 1;
        read_nodes = table.boolean("read_nodes").value_or(read_nodes);
    }

    glm::dmat4 to_world() const {
        const TurnedBox frame{.yaw_deg = turn_deg};
        glm::dmat4 matrix{1};
        for (int axis = 0; axis < 3; ++axis) {
            const Vec3 along = direction_from(is_z_up ? Axes::blender : Axes::gltf, Vec3(matrix[axis]));
            matrix[axis] = glm::dvec4(frame.to_world(along), 0) * scale;
        }
        matrix[3] = glm::dvec4(position, 1);
        return matrix;
    }
};

std::string name_of_part(const MeshNode& node, const MeshPart& part, const std::filesystem::path& file) {
    const std::string& name = node.name.empty() ? node.mesh_name : node.name;
    if (name.empty() && part.material.empty()) return printable(file.filename().native());
    return printable(name.empty() || part.material.empty() ? name + part.material
                                                           : fmt::format("{} ({})", name, part.material));
}

class SceneryReader {
public:
    SceneryReader(Axes axes, std::span<const Archetype> archetypes, Reading& reading)
        : axes_(axes), archetypes_(archetypes), reading_(reading) {}

    Scenery read(TableReader& top) {
        if (auto level = top.table("level")) read_level(*level);
        for (TableReader& table : top.tables("mesh", max_meshes)) read_mesh(table);
        for (TableReader& table : top.tables("box", max_boxes)) read_box(table, axes_, builder_);
        if (scenery_.has_every_mesh) {
            for (const Patterns* patterns : {&ignored_, &seen_through_, &walked_through_})
                patterns->warn_of_unmatched(reading_.problems);
        }
        scenery_.geometry = std::move(builder_).finish();
        return std::move(scenery_);
    }

private:
    void read_level(TableReader& level) {
        const auto files = level.texts("mesh").value_or(std::vector<std::string>());
        defaults_.read_shared_keys(level);
        ignored_ = Patterns(level, "ignore");
        seen_through_ = Patterns(level, "see_through");
        walked_through_ = Patterns(level, "walk_through");
        if (auto bounds = level.table("bounds")) {
            builder_ = GeometryBuilder(read_bounds(*bounds, axes_));
            bounds->refuse_unknown_keys();
        }
        level.refuse_unknown_keys();
        if (files.size() > max_meshes) {
            level.error("mesh", fmt::format("there are more than the limit of {} meshes", max_meshes));
            return;
        }
        for (const std::string& file : files) add_mesh(file, level.origin("mesh"), defaults_);
    }

    void read_mesh(TableReader& table) {
        MeshSettings settings = defaults_;
        const auto file = table.text("file", max_path_bytes);
        settings.read_shared_keys(table);
        settings.position =
            point_from(axes_, table.vector("position", max_coordinate_m * units_per_metre(axes_)).value_or(Vec3(0)));
        const double turn_deg = table.number("yaw_deg", -max_typed_yaw_deg, max_typed_yaw_deg).value_or(0);
        settings.turn_deg = convert_turn_deg(axes_, static_cast<float>(turn_deg));
        table.refuse_unknown_keys();
        if (table.require({"file"}) && file) add_mesh(*file, table.origin("file"), settings);
    }

    void add_mesh(const std::string& written, const Origin& origin, const MeshSettings& settings) {
        const auto path = reading_.locate(written, origin);
        if (!path) {
            scenery_.has_every_mesh = false;
            return;
        }
        const std::string subject = "mesh " + in_quotes(written);
        Result<Mesh> mesh = read_mesh_file(*path, reading_.files);
        const Result<> added = mesh ? add_to_level(*mesh, *path, settings) : mesh.error();
        if (!added) {
            reading_.problems.error(origin, fmt::format("{}: {}", subject, added.error().message));
            scenery_.has_every_mesh = false;
            return;
        }
        if (mesh->triangles.empty()) return;
        for (const std::string& hint : hints_about(mesh->vertices, mesh->triangles, settings.scale, settings.is_z_up)) {
            reading_.problems.warn(origin, fmt::format("{}: {}", subject, hint));
        }
    }

    /// Leaves the mesh in the world, with only the triangles that are scenery.
    Result<> add_to_level(Mesh& mesh, const std::filesystem::path& path, const MeshSettings& settings) {
        const glm::dmat4 to_world = settings.to_world();
        for (Vec3& vertex : mesh.vertices) {
            constexpr double far_away = 1e30;  // still a float, and still refused unless it is cropped or ignored
            vertex = glm::clamp(glm::dvec3(to_world * glm::dvec4(vertex, 1)), -far_away, far_away);
        }

        std::vector<bool> is_left_out = ignored_.match_nodes(mesh);
        const std::size_t earlier_nodes = scenery_.nodes.size();
        if (mesh.has_placed_nodes && settings.read_nodes) {
            const NodeContext context{origin_of_file(path.string()), to_world, settings.is_z_up, axes_, archetypes_};
            std::ranges::move(take_placed_nodes(mesh, context, is_left_out, reading_.problems),
                              std::back_inserter(scenery_.nodes));
        }
        if (mesh.triangles.empty() && scenery_.nodes.size() == earlier_nodes) {
            return Error{"it has no triangles; export it again with the level's objects selected"};
        }

        const std::vector<bool> is_seen_through = seen_through_.match_nodes(mesh);
        const std::vector<bool> is_walked_through = walked_through_.match_nodes(mesh);
        std::vector<std::optional<std::uint32_t>> level_parts;
        for (const MeshPart& part : mesh.parts) {
            const auto blocks = what_it_blocks(seen_through_.match(part.material) || is_seen_through[part.node],
                                               walked_through_.match(part.material) || is_walked_through[part.node]);
            const bool is_kept = !ignored_.match(part.material) && !is_left_out[part.node] && blocks;
            level_parts.emplace_back();
            if (is_kept)
                level_parts.back() = builder_.add_part({name_of_part(mesh.nodes[part.node], part, path), *blocks});
        }
        std::erase_if(mesh.triangles, [&](const Triangle& triangle) { return !level_parts[triangle.part]; });
        for (Triangle& triangle : mesh.triangles) triangle.part = *level_parts[triangle.part];
        return builder_.add(mesh.vertices, mesh.triangles);
    }

    Axes axes_;
    std::span<const Archetype> archetypes_;
    Reading& reading_;
    MeshSettings defaults_;
    Patterns ignored_;
    Patterns seen_through_;
    Patterns walked_through_;
    GeometryBuilder builder_{std::nullopt};
    Scenery scenery_;
};

}  // namespace

Scenery read_scenery(TableReader& top, Axes axes, std::span<const Archetype> archetypes, Reading& reading) {
    return SceneryReader(axes, archetypes, reading).read(top);
}

}  // namespace stockstill::level
