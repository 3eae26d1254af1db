# The root of an agent's figure, which the client spawns, places and frees. The figure faces +Z, as
# glTF models do. Extend this and override `_animate`.
extends Spatial

signal state_changed(from, to)
# He did not walk to where he is: reset trails, cloth and smoothing.
signal jumped

var archetype := {}  # the fields of stockstill_archetype; set before `_ready`
var hints := {}  # the fields of stockstill_agent


func show_hints(latest: Dictionary) -> void:
	var earlier := latest if hints.empty() else hints
	hints = latest
	global_transform = Transform(Basis(Vector3.UP, deg2rad(hints.yaw_deg)), hints.position)
	if hints.jumps != earlier.jumps:
		emit_signal("jumped")
	if hints.state != earlier.state:
		emit_signal("state_changed", earlier.state, hints.state)
	_animate(get_process_delta_time())


# Called each frame, once `hints` and the transform are this frame's.
func _animate(_delta: float) -> void:
	pass
