# A servant in livery, whose lantern reddens with his awareness.
extends "figure.gd"

const CALM := Color(1, 0.72, 0.36)
const ALARMED := Color(1, 0.16, 0.08)

var _flame := Shapes.paint(CALM, 2.5)
var _lantern: Spatial
var _light: OmniLight


func _ready() -> void:
	var dark := Shapes.paint(Color(0.09, 0.08, 0.1))
	var livery := Shapes.paint(Color(0.46, 0.09, 0.1))
	var skin := Shapes.paint(Color(0.85, 0.65, 0.52))
	var brass := Shapes.paint(Color(0.85, 0.65, 0.25))
	build(0.88, 0.6, 0.6, 0.09, livery)
	Shapes.taper(pelvis, Vector3.UP * 0.08, 0.36, Vector2(0.17, 0.23), livery).scale.z = 0.8
	Shapes.taper(spine, Vector3.UP * 0.14, 0.06, Vector2(0.18, 0.18), dark).scale.z = 0.75
	for button in 3:
		var at := Vector3(0, 0.24 + 0.1 * button, 0.115 + 0.01 * button)
		Shapes.egg(spine, at, Vector3.ONE * 0.018, brass)
	Shapes.egg(neck, Vector3(0, 0.13, 0.01), Vector3(0.1, 0.125, 0.11), skin)
	Shapes.taper(neck, Vector3.UP * 0.34, 0.14, Vector2(0.105, 0.095), dark)
	Shapes.taper(neck, Vector3.UP * 0.21, 0.015, Vector2(0.16, 0.16), dark)
	for index in 2:
		Shapes.egg(neck, Vector3(SIDES[index] * 0.04, 0.15, 0.105), Vector3.ONE * 0.012, dark)
		Shapes.egg(hands[index], Vector3.ZERO, Vector3.ONE * 0.05, skin)
		Shapes.taper(knees[index], Vector3.DOWN * 0.06, 0.36, Vector2(0.075, 0.062), dark)

	_lantern = Shapes.joint(hands[0], Vector3.ZERO)
	Shapes.taper(_lantern, Vector3.DOWN * 0.04, 0.06, Vector2(0.02, 0.08), dark)
	Shapes.taper(_lantern, Vector3.DOWN * 0.1, 0.14, Vector2(0.06, 0.05), _flame)
	_light = Shapes.lamp(_lantern, Vector3(0.1, 0, 0.3), CALM, 6)


func _animate(delta: float) -> void:
	var is_dead: bool = hints.state == "dead"
	stride(hints.velocity.length(), SWING_RAD[hints.gait], delta)
	spine.rotation.x = lerp(spine.rotation.x, 0.25 if hints.gait == "run" else 0.0, min(8 * delta, 1))
	pose_limbs(0, delta)
	var fallen: float = min(hints.state_time_s * 2.5, 1) if is_dead else 0.0
	pelvis.rotation.x = -PI / 2 * fallen
	pelvis.translation.y = lerp(pelvis.translation.y, 0.15, fallen)
	neck.rotation.y = 0.7 * sin(2 * hints.state_time_s) if hints.state == "searching" else 0.0

	elbows[0].rotation.x = -1.2
	_lantern.global_transform.basis = Basis()
	_lantern.visible = not is_dead
	_light.light_color = CALM.linear_interpolate(ALARMED, hints.awareness)
	_flame.emission = _light.light_color
