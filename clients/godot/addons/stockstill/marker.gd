# A point of a patrol route. It shows in the editor alone, and has no collision.
tool
extends Position3D

const LIGHT_BLUE := Color(0.68, 0.85, 0.9, 0.8)

export var route := "A"
export var order := 1
export var wait_s := -1.0  # negative leaves the wait to the archetype
export var sets_facing := false  # he waits facing this node's +Z


func _ready() -> void:
	if not Engine.editor_hint:
		return
	var material := SpatialMaterial.new()
	material.albedo_color = LIGHT_BLUE
	material.flags_transparent = true
	var sphere := MeshInstance.new()
	sphere.mesh = SphereMesh.new()
	sphere.scale = Vector3.ONE * 0.3
	sphere.material_override = material
	add_child(sphere)
