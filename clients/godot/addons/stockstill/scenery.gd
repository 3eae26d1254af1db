# Finds the static collision of a node, whichever way Godot stores it.

const ShapeTriangles := preload("shape_triangles.gd")


# Each part has a `transform` in the node's own space, and a `shape` or `corners`.
static func parts_of(node: Node) -> Array:
	if node is StaticBody:
		return _body_parts(node)
	if node is GridMap and node.mesh_library != null:
		return _grid_parts(node)
	if node is CSGShape and node.use_collision and node.is_root_shape():
		# It is built at the end of a frame otherwise.
		node.call("_update_shape")
		var built: Array = node.get_meshes()
		if not built.empty():
			return [{transform = Transform(), corners = ShapeTriangles.from_clockwise(built[1].get_faces())}]
	return []


# Shape owners cover CollisionShape and CollisionPolygon nodes alike.
static func _body_parts(body: StaticBody) -> Array:
	var parts := []
	for id in body.get_shape_owners():
		if body.is_shape_owner_disabled(id):
			continue
		for index in body.shape_owner_get_shape_count(id):
			var shape := body.shape_owner_get_shape(id, index)
			parts.append({transform = body.shape_owner_get_transform(id), shape = shape})
	return parts


static func _grid_parts(grid: GridMap) -> Array:
	var turns := _cell_turns()
	var parts := []
	for cell in grid.get_used_cells():
		var item := grid.get_cell_item(cell.x, cell.y, cell.z)
		var turn: Basis = turns[grid.get_cell_item_orientation(cell.x, cell.y, cell.z)]
		var place := Transform(
			turn.scaled(Vector3.ONE * grid.cell_scale), grid.map_to_world(cell.x, cell.y, cell.z)
		)
		var shapes := grid.mesh_library.get_item_shapes(item)
		for index in range(0, shapes.size(), 2):
			parts.append({transform = place * shapes[index + 1], shape = shapes[index]})
	return parts


# The 24 ways to turn a cell, by Godot's number for each.
static func _cell_turns() -> Dictionary:
	var axes := [Vector3.RIGHT, Vector3.LEFT, Vector3.UP, Vector3.DOWN, Vector3.BACK, Vector3.FORWARD]
	var turns := {}
	for x in axes:
		for y in axes:
			if x.dot(y) == 0:
				var turn := Basis(x, y, x.cross(y))
				turns[turn.get_orthogonal_index()] = turn
	return turns
