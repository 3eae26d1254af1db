@tool
class_name StockstillDoor
extends StaticBody3D
## A door: a box about this node's origin that stops bodies and sight until it starts to open.
##
## It makes its own collision shape. Give it a mesh, and swing that on [signal moved].

signal moved(progress: float)

const Sketch := preload("../world/sketch.gd")
const WorldFile := preload("../world/world_file.gd")

const GROUP := &"stockstill_doors"

@export var size := Vector3(1.2, 2.1, 0.1):
	set(value):
		size = value.abs()
		_box.size = size
## At the start of a round, and then as the server has it.
@export_enum("open", "closed", "locked") var state := "closed":
	set(value):
		state = value
		_starting_state = value

## For commands. It is known once a client has connected.
var index := -1
## From 0, shut, to 1, open.
var progress := 0.0

var _starting_state := "closed"  # which play does not change, since each start exports the level again
var _box := BoxShape3D.new()
var _collision := CollisionShape3D.new()


func _init() -> void:
	Sketch.attach_to(self)
	add_to_group(GROUP)
	_box.size = size
	_collision.shape = _box
	add_child(_collision, false, INTERNAL_MODE_FRONT)


func _ready() -> void:
	_set_progress(1.0 if state == "open" else 0.0)


func show_door(door: Dictionary) -> void:
	index = door.index
	var starting_state := _starting_state
	state = door.state
	_starting_state = starting_state
	if door.progress != progress:
		_set_progress(door.progress)


func _set_progress(value: float) -> void:
	progress = value
	_collision.disabled = progress > 0
	moved.emit(progress)


func _write_to(file: WorldFile) -> void:
	file.add_box("[[door]]", self, size, {state = _starting_state, see_through = not file.is_opaque(self)})


func _sketch() -> Dictionary:
	var colour := Color.MEDIUM_PURPLE if state == "locked" else Color.ORANGE
	return {label = "%s (%s)" % [name, state], colour = colour, box = size}
