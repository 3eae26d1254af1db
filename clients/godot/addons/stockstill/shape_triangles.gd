# Turns collision shapes into triangles: three corners each, anticlockwise from outside.

const SEGMENTS := 16
const RINGS := 4  # of half a sphere
const PLANE_REACH_M := 100.0
const FLAT_M := 0.0001


# Empty for a shape with no surface.
static func of_shape(shape: Shape) -> Array:
	if shape is ConcavePolygonShape:
		return from_clockwise(shape.get_faces())
	if shape is HeightMapShape:
		return _terrain(shape)
	if shape is PlaneShape:
		return _patch(shape.plane)
	return hull(_corners(shape))


# Godot's own faces run clockwise.
static func from_clockwise(faces: PoolVector3Array) -> Array:
	var corners := Array(faces)
	corners.invert()
	return corners


# Grows a tetrahedron: each point outside replaces the faces that it sees with a fan to their rim.
static func hull(points: Array) -> Array:
	var faces := _first_tetrahedron(points)
	for index in points.size():
		var kept := []
		var edges := {}
		for face in faces:
			if _plane(points, face).distance_to(points[index]) <= FLAT_M:
				kept.append(face)
				continue
			for side in 3:
				edges[Vector2(face[side], face[(side + 1) % 3])] = true
		for edge in edges:
			if not edges.has(Vector2(edge.y, edge.x)):
				kept.append([int(edge.x), int(edge.y), index])
		faces = kept
	var corners := []
	for face in faces:
		corners += [points[face[0]], points[face[1]], points[face[2]]]
	return corners


static func _plane(points: Array, face: Array) -> Plane:
	return Plane(points[face[2]], points[face[1]], points[face[0]])


# Empty if the points are all in one plane.
static func _first_tetrahedron(points: Array) -> Array:
	var chosen := [0]
	for index in range(1, points.size()):
		var offset: Vector3 = points[index] - points[0]
		if chosen.size() == 3:
			var height := _plane(points, chosen).distance_to(points[index])
			if abs(height) > FLAT_M:
				var b: int = chosen[1 if height < 0 else 2]
				var c: int = chosen[2 if height < 0 else 1]
				return [[0, b, c], [b, 0, index], [c, b, index], [0, c, index]]
			continue
		if chosen.size() == 2:
			offset = offset.cross(points[0].direction_to(points[chosen[1]]))
		if offset.length() > FLAT_M:
			chosen.append(index)
	return []


static func _corners(shape: Shape) -> Array:
	if shape is ConvexPolygonShape:
		return Array(shape.points)
	var points := []
	if shape is BoxShape:
		for index in 8:
			points.append(AABB(-shape.extents, shape.extents * 2).get_endpoint(index))
	elif shape is CylinderShape:
		for side in [-0.5, 0.5]:
			points += _ring(Vector3.UP, side * shape.height, shape.radius)
	elif shape is SphereShape or shape is CapsuleShape:
		# Godot 3's capsule lies along Z, and its height leaves out the ends.
		var half_m: float = shape.height / 2 if shape is CapsuleShape else 0.0
		for side in [-1, 1]:
			for ring in RINGS + 1:
				var angle: float = PI / 2 * ring / RINGS
				var along_m: float = side * (half_m + shape.radius * sin(angle))
				points += _ring(Vector3.BACK, along_m, shape.radius * cos(angle))
	return points


static func _ring(axis: Vector3, along_m: float, radius_m: float) -> Array:
	var points := []
	for step in SEGMENTS:
		points.append(axis * along_m + Vector3(radius_m, 0, 0).rotated(axis, TAU * step / SEGMENTS))
	return points


static func _terrain(shape: HeightMapShape) -> Array:
	var heights := shape.map_data
	var middle := Vector3(shape.map_width - 1, 0, shape.map_depth - 1) / 2
	var corners := []
	for z in shape.map_depth - 1:
		for x in shape.map_width - 1:
			for step in [[0, 0], [0, 1], [1, 0], [1, 0], [0, 1], [1, 1]]:
				var column: int = x + step[0]
				var row: int = z + step[1]
				corners.append(Vector3(column, heights[row * shape.map_width + column], row) - middle)
	return corners


static func _patch(plane: Plane) -> Array:
	var aside := Vector3.RIGHT if abs(plane.normal.x) < 0.9 else Vector3.UP
	var u := plane.normal.cross(aside).normalized() * PLANE_REACH_M
	var v := plane.normal.cross(u)
	var corners := []
	for offset in [-u - v, u - v, u + v, -u - v, u + v, v - u]:
		corners.append(plane.center() + offset)
	return corners
