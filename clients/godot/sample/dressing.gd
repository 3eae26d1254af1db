# Gives the manor's bare collision boxes their looks, by their names, and hangs its doors and lamps.
extends Spatial

const Shapes := preload("shapes.gd")
const SURFACES := preload("surfaces.shader")

const LAMPLIGHT := Color(1, 0.68, 0.38)

var _wood := Shapes.paint(Color(0.3, 0.18, 0.1))
var _flame := Shapes.paint(LAMPLIGHT, 5)


func _ready() -> void:
	var house := ShaderMaterial.new()
	house.shader = SURFACES
	var glass := Shapes.paint(Color(0.5, 0.7, 0.9, 0.12))
	glass.flags_transparent = true
	glass.roughness = 0.1
	var stone := Shapes.paint(Color(0.55, 0.53, 0.5))
	var looks := {
		window = glass,
		wall = house,
		floor = house,
		pillar = house,
		terrace = stone,
		planter = stone,
		ferns = Shapes.paint(Color(0.1, 0.27, 0.12)),
	}
	for body in $"../Manor/Boxes".get_children():
		_dress(body, looks)
	for door in $"../Manor/Doors".get_children():
		_hang(door)


func _dress(body: StaticBody, looks: Dictionary) -> void:
	var size: Vector3 = body.get_node("Shape").shape.extents * 2
	var material: Material = _wood
	for word in looks:
		if word in body.name:
			material = looks[word]
			break
	Shapes.box(body, Vector3.ZERO, size, material)
	if "lintel" in body.name and max(size.x, size.z) < 2.5:
		_frame_doorway(body, size)


# A lintel's box says where its doorway is, and which way that runs.
func _frame_doorway(lintel: StaticBody, size: Vector3) -> void:
	var frame := Shapes.joint(lintel, Vector3.DOWN * size.y / 2)
	frame.rotation.y = 0.0 if size.x > size.z else PI / 2
	var width := max(size.x, size.z)
	var height := fmod(frame.global_transform.origin.y, 3.6)
	Shapes.box(frame, Vector3.UP * 0.08, Vector3(width + 0.4, 0.18, 0.42), _wood)
	for side in [-1, 1]:
		var post := Vector3(side * (width / 2 + 0.06), -height / 2, 0)
		Shapes.box(frame, post, Vector3(0.14, height, 0.38), _wood)
		var sconce := Vector3(side * (width / 2 + 0.55), -0.1, side * 0.24)
		Shapes.egg(frame, sconce, Vector3(0.05, 0.08, 0.05), _flame)
		Shapes.taper(frame, sconce + Vector3.DOWN * 0.06, 0.2, Vector2(0.06, 0.01), _wood)
		Shapes.lamp(frame, sconce + Vector3(0, 0, side * 0.3), LAMPLIGHT, 6)


func _hang(door: Spatial) -> void:
	var along := Vector3.RIGHT if door.size.x > door.size.z else Vector3.BACK
	var half: Vector3 = along * door.size / 2
	var hinge := Shapes.joint(door, -half)
	Shapes.box(hinge, half, door.size, _wood)
	door.connect("moved", self, "_swing", [hinge])
	_swing(door.progress, hinge)


func _swing(progress: float, hinge: Spatial) -> void:
	hinge.rotation.y = PI / 2 * progress
