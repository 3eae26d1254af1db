class_name StockstillAgent
extends Node3D
## The root of an agent's figure, which [StockstillClient] spawns, places and frees.
##
## The figure faces +Z, as glTF models do. Extend this class and override [method _animate].

signal state_changed(from: String, to: String)
## He did not walk to where he is: reset trails, cloth and smoothing.
signal jumped

## The fields of the C struct stockstill_archetype. Set before [method Node._ready].
var archetype := {}
## The fields of the C struct stockstill_agent, for this frame. Set before [method Node._ready].
var hints := {}


func show_hints(latest: Dictionary, delta: float) -> void:
	var earlier := hints
	hints = latest
	global_transform = Transform3D(Basis(Vector3.UP, deg_to_rad(hints.yaw_deg)), hints.position)
	if hints.jumps != earlier.jumps:
		jumped.emit()
	if hints.state != earlier.state:
		state_changed.emit(earlier.state, hints.state)
	_animate(delta)


## Called on each frame, once [member hints] and the transform are that frame's.
func _animate(_delta: float) -> void:
	pass
