# Writes a level's scene as a world file. Upright boxes go in the TOML, and all other static
# collision in an OBJ beside it. Instanced scenes are included where they stand.
extends Reference

const Door := preload("door.gd")
const Layers := preload("layers.gd")
const Marker := preload("marker.gd")
const Scenery := preload("scenery.gd")
const ShapeTriangles := preload("shape_triangles.gd")
const Spawner := preload("spawner.gd")
const WorldSettings := preload("world.gd")

const HEADING := "# Exported from Godot. Changes made here are lost at the next export.\n"
const MAX_NAME_LETTERS := 15  # which fit a name's 63 bytes, whichever letters they are
const MAX_NAME_BYTES := 63

var _settings := ""
var _tables := PoolStringArray()
var _obj_lines := PoolStringArray()
var _materials := {}
var _problems := []


# The scene must be in the tree. Returns what went wrong, and then leaves earlier files alone.
func export_world(scene: Node, path: String) -> Array:
	_visit(scene)
	var obj_path := path.get_basename() + ".collision.obj"
	var text := HEADING + _settings + "\n"
	if not _obj_lines.empty():
		text += _table("[level]", _level_keys(obj_path.get_file()))
		_write(obj_path, HEADING + _obj_lines.join("\n") + "\n")
	_write(path, text + _tables.join(""))
	return _problems


func _visit(node: Node) -> void:
	if node is WorldSettings:
		_settings += node.settings + "\n"
	elif node is Marker:
		_add_marker(node)
	elif node is Spawner:
		_add_spawner(node)
	elif node is Door:
		_add_door(node)
		return  # what hangs on a door moves with it
	else:
		for part in Scenery.parts_of(node):
			_add_part(node, part)
	for child in node.get_children():
		_visit(child)


func _add_marker(marker: Marker) -> void:
	var keys := {route = marker.route, order = marker.order}
	keys.position = marker.global_transform.origin
	if marker.wait_s >= 0:
		keys.wait_s = marker.wait_s
	if marker.sets_facing:
		keys.yaw_deg = _yaw_deg(marker.global_transform)
	_tables.append(_table("[[marker]]", keys))


func _add_spawner(spawner: Spawner) -> void:
	var keys := {name = str(spawner.name), archetype = spawner.archetype}
	keys.position = spawner.global_transform.origin
	keys.yaw_deg = _yaw_deg(spawner.global_transform)
	if spawner.route != "":
		keys.route = spawner.route
	_tables.append(_table("[[spawner]]", keys))


func _add_door(door: Door) -> void:
	if not _is_upright(door.global_transform):
		_problems.append("the door %s is tilted; turn it about Y alone" % door.get_path())
	var keys := _box_keys(door.name, door.global_transform, door.size / 2)
	keys.state = door.state
	_tables.append(_table("[[door]]", keys))


func _add_part(node: Spatial, part: Dictionary) -> void:
	var is_solid: bool = node.collision_layer & Layers.mask(Layers.SOLID) != 0
	var is_opaque: bool = node.collision_layer & Layers.mask(Layers.OPAQUE) != 0
	if not is_solid and not is_opaque:
		return
	var kind := "see_through" if not is_opaque else "walk_through" if not is_solid else "solid"
	var place: Transform = node.global_transform * part.transform
	var label := str(node.name)
	if label.to_utf8().size() > MAX_NAME_BYTES:
		label = label.left(MAX_NAME_LETTERS)
	if part.get("shape") is BoxShape and _is_upright(place):
		var keys := _box_keys(label, place, part.shape.extents)
		if kind != "solid":
			keys[kind] = true
		_tables.append(_table("[[box]]", keys))
		return
	var corners: Array = part.corners if part.has("corners") else ShapeTriangles.of_shape(part.shape)
	if corners.empty():
		_problems.append("a shape of %s has no surface; fix or disable it" % node.get_path())
	_add_triangles(label, kind, place, corners)


func _add_triangles(label: String, kind: String, place: Transform, corners: Array) -> void:
	_materials[kind] = true
	_obj_lines.append("o %s\nusemtl stockstill_%s" % [label.c_escape(), kind])
	var face := "f -3 -2 -1" if place.basis.determinant() > 0 else "f -1 -2 -3"
	for index in corners.size():
		var corner: Vector3 = place * corners[index]
		_obj_lines.append("v %.4f %.4f %.4f" % [corner.x, corner.y, corner.z])
		if index % 3 == 2:
			_obj_lines.append(face)


func _level_keys(obj_name: String) -> Dictionary:
	var keys := {mesh = obj_name}
	for kind in ["see_through", "walk_through"]:
		if _materials.has(kind):
			keys[kind] = ["stockstill_" + kind]
	return keys


func _write(path: String, text: String) -> void:
	if not _problems.empty():
		return
	var file := File.new()
	var is_ours := file.open(path, File.READ) != OK or file.get_line() == HEADING.strip_edges()
	file.close()
	if not is_ours:
		_problems.append("%s was not exported from Godot; move it out of the way" % path)
	elif file.open(path, File.WRITE) != OK:
		_problems.append("cannot write %s; check that its folder exists and is writable" % path)
	else:
		file.store_string(text)
		file.close()


static func _is_upright(place: Transform) -> bool:
	var x := place.basis.x.normalized()
	var y := place.basis.y.normalized()
	var z := place.basis.z.normalized()
	return max(max(abs(x.y), abs(z.y)), max(Vector2(y.x, y.z).length(), abs(x.dot(z)))) < 0.00001


static func _yaw_deg(place: Transform) -> float:
	return rad2deg(atan2(place.basis.z.x, place.basis.z.z))


static func _box_keys(label: String, place: Transform, extents: Vector3) -> Dictionary:
	var half := (extents * place.basis.get_scale()).abs()
	return {
		name = label, min = place.origin - half, max = place.origin + half, yaw_deg = _yaw_deg(place)
	}


static func _table(heading: String, keys: Dictionary) -> String:
	var text := heading + "\n"
	for key in keys:
		text += "%s = %s\n" % [key, _value(keys[key])]
	return text + "\n"


static func _value(value) -> String:
	if value is Vector3:
		return "[%s, %s, %s]" % [_value(value.x), _value(value.y), _value(value.z)]
	if value is float:
		return ("%.4f" % value).rstrip("0").rstrip(".")
	# TOML writes its text, whole numbers, truth values and lists as JSON does.
	return to_json(value)
