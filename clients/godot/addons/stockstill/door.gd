# A door, known to the server by this node's name. It is a box about its origin that blocks
# movement and sight until it starts to open. Give it no shapes; move a mesh by `progress`.
tool
extends StaticBody

signal moved(progress)

const GROUP := "stockstill_doors"

export var size := Vector3(1.2, 2.1, 0.1) setget set_size
# At the start of a round, and then as the server has it.
export(String, "open", "closed", "locked") var state := "closed"

var index := -1  # for commands; known once connected
var progress := 0.0  # from 0, shut, to 1, open

var _box := BoxShape.new()
var _collision := CollisionShape.new()


func _init() -> void:
	add_to_group(GROUP)
	set_size(size)
	_collision.shape = _box
	add_child(_collision)


func _ready() -> void:
	_set_progress(1.0 if state == "open" else 0.0)


func set_size(value: Vector3) -> void:
	size = value
	_box.extents = size / 2


func show_door(door: Dictionary) -> void:
	index = door.index
	state = door.state
	if door.progress != progress:
		_set_progress(door.progress)


func _set_progress(value: float) -> void:
	progress = value
	_collision.disabled = progress > 0
	emit_signal("moved", progress)
