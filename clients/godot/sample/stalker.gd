# The tall man. The hints bend his spine, aim his neck and shuffle his feet through a turn.
extends "figure.gd"

const LEG_M := 1.32
const STOOP_SPINE_RAD := 1.1
const STOOP_KNEE_RAD := 0.5

var head: Spatial


func _ready() -> void:
	var suit := Shapes.paint(Color(0.1, 0.1, 0.12))
	var bone := Shapes.paint(Color(0.68, 0.7, 0.68))
	var hollow := Shapes.paint(Color(0.01, 0.01, 0.01))
	var ember := Shapes.paint(Color(1, 0.3, 0.12), 2)
	build(LEG_M, 0.82, 1.2, 0.072, suit)
	Shapes.taper(pelvis, Vector3(0, 0.1, -0.02), 0.5, Vector2(0.15, 0.2), suit).scale.z = 0.7
	Shapes.taper(spine, Vector3(0, 0.76, 0.122), 0.36, Vector2(0.075, 0.004), bone).scale.z = 0.35
	Shapes.taper(neck, Vector3.UP * 0.18, 0.22, Vector2(0.035, 0.05), bone)
	head = Shapes.joint(neck, Vector3.UP * 0.14)
	Shapes.egg(head, Vector3(0, 0.17, 0), Vector3(0.115, 0.15, 0.125), bone)
	Shapes.egg(head, Vector3(0, 0.11, 0.01), Vector3(0.088, 0.175, 0.1), bone)
	Shapes.egg(head, Vector3(0, 0.04, 0.093), Vector3(0.02, 0.045, 0.016), hollow)
	for index in 2:
		var eye := Vector3(SIDES[index] * 0.047, 0.17, 0.098)
		Shapes.egg(head, eye, Vector3(0.032, 0.04, 0.024), hollow)
		Shapes.egg(head, eye + Vector3(0, 0, 0.02), Vector3.ONE * 0.009, ember)
		_add_fingers(hands[index], bone)


func _animate(delta: float) -> void:
	if hints.turn_clip != "none":
		# The yaw already includes the turn, so the clip only moves his feet.
		stride(2.0, 0.3 * sin(PI * hints.turn_progress), delta)
	elif hints.state != "frozen":
		stride(hints.velocity.length(), SWING_RAD[hints.gait] * 0.8, delta)
	spine.rotation.x = STOOP_SPINE_RAD * hints.lean
	pose_limbs(STOOP_KNEE_RAD * hints.lean, delta)
	# The gaze is given relative to the upright body, so it is not bent with the spine.
	var gaze := Basis(Vector3(deg2rad(-hints.head_pitch_deg), deg2rad(hints.head_yaw_deg), 0))
	head.global_transform.basis = global_transform.basis * gaze


func _add_fingers(hand: Spatial, bone: Material) -> void:
	Shapes.egg(hand, Vector3.DOWN * 0.04, Vector3(0.042, 0.065, 0.022), bone)
	for finger in 4:
		var knuckle := Shapes.joint(hand, Vector3(0.02 * (finger - 1.5), -0.07, 0))
		knuckle.rotation = Vector3(0.2, 0, 0.16 * (finger - 1.5))
		Shapes.taper(knuckle, Vector3.ZERO, 0.22, Vector2(0.011, 0.003), bone)
