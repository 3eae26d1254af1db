# Exports a level that has every kind of collision, into the folder given as --out=FOLDER, and
# compares each shape's triangles with what Godot's own physics makes of that shape.
extends "script_test.gd"

const Door := preload("res://addons/stockstill/door.gd")
const Marker := preload("res://addons/stockstill/marker.gd")
const Scenery := preload("res://addons/stockstill/scenery.gd")
const Spawner := preload("res://addons/stockstill/spawner.gd")
const WorldExporter := preload("res://addons/stockstill/world_exporter.gd")

const RAYS := 3000
const TOLERANCE_M := 0.08  # round shapes are exported as polygons

var _level := Spatial.new()
var _count := 0


func _run() -> void:
	root.add_child(_level)
	_add_shapes()
	_add_other_collision()
	_add_agents()
	yield(self, "physics_frame")
	yield(self, "physics_frame")
	var path := argument("--out") + "/shapes.toml"
	check(WorldExporter.new().export_world(_level, path).empty(), "exports")
	check(WorldExporter.new().export_world(_level, path).empty(), "exports over its own files")
	_compare_with_physics(_read_obj(argument("--out") + "/shapes.collision.obj"))
	_check_refusals(path)
	finish()


func _add_shapes() -> void:
	var ground := BoxShape.new()
	ground.extents = Vector3(30, 0.5, 12)
	_add(_body(ground), Transform(Basis(), Vector3.DOWN * 0.5))
	var wedge := ConvexPolygonShape.new()
	wedge.points = [Vector3(-1, -1, -1), Vector3(1, -1, -1), Vector3(), Vector3(0, -1, 1), Vector3.UP]
	var faces := ConcavePolygonShape.new()
	faces.set_faces([Vector3(-1, 0, -1), Vector3(1, 0, -1), Vector3(0, 1, 1)])
	var terrain := HeightMapShape.new()
	terrain.map_width = 3
	terrain.map_data = [-0.2, -0.2, 0.2, -0.2, -0.2, 0.2]
	for shape in [BoxShape.new(), SphereShape.new(), CapsuleShape.new(), CylinderShape.new(), wedge, faces, terrain]:
		_add(_body(shape), _next_place())


func _add_other_collision() -> void:
	var outline := CollisionPolygon.new()
	outline.polygon = [Vector2(-1, -1), Vector2(1, -1), Vector2(0, 0), Vector2(-1, 1.5)]
	var extruded := StaticBody.new()
	extruded.add_child(outline)
	_add(extruded, _next_place())

	var solid := CSGBox.new()
	solid.use_collision = true
	var hole := CSGCylinder.new()
	hole.operation = CSGShape.OPERATION_SUBTRACTION
	hole.radius = 0.6
	hole.height = 3
	solid.add_child(hole)
	_add(solid, _next_place())

	var plank := BoxShape.new()
	plank.extents = Vector3(0.9, 0.2, 0.5)
	var grid := GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_shapes(0, [plank, Transform(Basis(), Vector3.UP * 0.4)])
	grid.set_cell_item(0, -1, 0, 0, 5)
	grid.set_cell_item(-1, -1, -1, 0, 16)
	_add(grid, _next_place())


func _add_agents() -> void:
	for order in [1, 2]:
		var marker := Marker.new()
		marker.order = order
		_add(marker, Transform(Basis(), Vector3(5 * order, 0, 8)))
	var spawner := Spawner.new()
	spawner.name = "Zoë's \\ butler"
	spawner.route = "A"
	_add(spawner, Transform(Basis(), Vector3(0, 0, 8)))


# Rays fall on the row of shapes, which the ground is too far below to reach.
func _compare_with_physics(triangles: Array) -> void:
	var space := _level.get_world().direct_space_state
	var hits := {}
	var misses := {}
	seed(1)
	for _ray in RAYS:
		var slot := randi() % _count
		var from := Vector3(5 * slot - 24 + rand_range(-1.5, 1.5), 9, rand_range(-1.5, 1.5))
		var to := from + Vector3.DOWN * 8.5
		var theirs := space.intersect_ray(from, to)
		var ours := 0.0
		for corners in triangles[slot]:
			var point = Geometry.segment_intersects_triangle(from, to, corners[0], corners[1], corners[2])
			ours = ours if point == null else max(ours, point.y)
		hits[slot] = hits.get(slot, 0) + int(not theirs.empty())
		var their_height: float = 0.0 if theirs.empty() else theirs.position.y
		misses[slot] = misses.get(slot, 0) + int(abs(ours - their_height) > TOLERANCE_M)
	for slot in _count:
		# Rays that graze an outline may fall either side of it.
		var text := "shape %d: %d of %d rays differ" % [slot, misses[slot], hits[slot]]
		check(hits[slot] > 20 and misses[slot] < 0.2 * hits[slot], text)


func _check_refusals(path: String) -> void:
	var file := File.new()
	var by_hand := path.replace("shapes", "by_hand")
	file.open(by_hand, File.WRITE)
	file.store_line("tick_hz = 60")
	file.close()
	check("not exported" in str(WorldExporter.new().export_world(_level, by_hand)), "spares a file by hand")
	var before := file.get_md5(path)
	_add(Door.new(), _next_place())
	check("tilted" in str(WorldExporter.new().export_world(_level, path)), "refuses a tilted door")
	check(file.get_md5(path) == before, "keeps the last good export")


# The triangles of each place in the row.
func _read_obj(path: String) -> Array:
	var triangles := []
	for _slot in _count:
		triangles.append([])
	var file := File.new()
	file.open(path, File.READ)
	var corners := []
	for line in file.get_as_text().split("\n"):
		if line.begins_with("v "):
			var numbers: PoolRealArray = line.substr(2).split_floats(" ")
			corners.append(Vector3(numbers[0], numbers[1], numbers[2]))
		elif line.begins_with("f "):
			triangles[round((corners[0].x + 24) / 5)].append(corners)
			corners = []
	return triangles


func _next_place() -> Transform:
	_count += 1
	return Transform(Basis(Vector3(0.4, 0.7, 0.2)), Vector3(5 * _count - 29, 5, 0))


func _add(node: Spatial, place: Transform) -> void:
	node.transform = place
	_level.add_child(node)
	# Bullet fattens convex shapes by their margin.
	for part in Scenery.parts_of(node):
		if part.has("shape"):
			part.shape.margin = 0.001


static func _body(shape: Shape) -> StaticBody:
	var collision := CollisionShape.new()
	collision.shape = shape
	var body := StaticBody.new()
	body.add_child(collision)
	return body
