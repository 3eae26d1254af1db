# A jointed body that walks, runs and strikes as the hints say. Its legs are driven by the distance
# covered and not by the clock, so a stalker who is caught stays in the middle of his stride.
extends "res://addons/stockstill/agent.gd"

const Shapes := preload("shapes.gd")

const SWING_RAD := {"unknown": 0.0, "stand": 0.0, "walk": 0.42, "run": 0.75}
const SIDES := [1, -1]  # left, right

var pelvis: Spatial
var spine: Spatial
var neck: Spatial
var hips := []
var knees := []
var shoulders := []
var elbows := []
var hands := []

var _leg_m := 0.0
var _stride_rad := 0.0
var _swing_rad := 0.0
var _strike := 0.0  # from 0 to 1, with the arm raised


# Lengths are in metres; `girth` is the radius of a thigh.
func build(leg: float, back: float, arm: float, girth: float, cloth: Material) -> void:
	_leg_m = leg
	pelvis = Shapes.joint(self, Vector3.UP * leg)
	spine = Shapes.joint(pelvis, Vector3.ZERO)
	neck = Shapes.joint(spine, Vector3.UP * back)
	Shapes.egg(pelvis, Vector3.ZERO, Vector3(0.17, 0.12, 0.12), cloth)
	Shapes.taper(spine, Vector3.UP * (back - 0.07), back - 0.07, Vector2(0.23, 0.15), cloth).scale.z = 0.62
	Shapes.egg(spine, Vector3.UP * (back - 0.07), Vector3(0.26, 0.085, 0.145), cloth)
	for side in SIDES:
		hips.append(Shapes.joint(pelvis, Vector3(side * 0.1, 0, 0)))
		knees.append(_add_limb(hips.back(), leg / 2, girth, cloth))
		var ankle := _add_limb(knees.back(), leg / 2 - 0.04, girth * 0.75, cloth)
		Shapes.egg(ankle, Vector3(0, 0, 0.06), Vector3(0.055, 0.045, 0.14), cloth)
		shoulders.append(Shapes.joint(spine, Vector3(side * 0.24, back - 0.08, 0)))
		elbows.append(_add_limb(shoulders.back(), arm / 2, girth * 0.75, cloth))
		hands.append(_add_limb(elbows.back(), arm / 2, girth * 0.56, cloth))


# A cycle of two steps covers about four times a leg's reach forwards.
func stride(speed_mps: float, swing_rad: float, delta: float) -> void:
	_swing_rad = move_toward(_swing_rad, swing_rad, 4 * delta)
	_stride_rad += TAU * speed_mps * delta / (4 * _leg_m * sin(max(swing_rad, 0.2)))


# `crouch_rad` bends both legs, and lowers the pelvis to match.
func pose_limbs(crouch_rad: float, delta: float) -> void:
	var is_winding_up: bool = hints.attack_phase == "wind_up"
	_strike = move_toward(_strike, float(is_winding_up), (4 if is_winding_up else 12) * delta)
	pelvis.translation.y = _leg_m * cos(crouch_rad) * cos(0.6 * _swing_rad * sin(_stride_rad))
	for index in 2:
		var side: float = SIDES[index]
		var ahead := side * _swing_rad * sin(_stride_rad)
		var lift := _swing_rad * max(0, side * cos(_stride_rad))
		hips[index].rotation.x = -ahead - crouch_rad - 0.4 * lift
		knees[index].rotation.x = 2 * crouch_rad + 1.5 * lift
		var hanging := 0.8 * ahead - spine.rotation.x
		var raised := _strike if index == 1 else 0.0
		shoulders[index].rotation = Vector3(lerp(hanging, -2.6, raised), 0, side * 0.12)
		elbows[index].rotation.x = -0.15 - 0.9 * _swing_rad


func _add_limb(parent: Spatial, length: float, radius: float, cloth: Material) -> Spatial:
	Shapes.egg(parent, Vector3.ZERO, Vector3.ONE * radius, cloth)
	Shapes.taper(parent, Vector3.ZERO, length, Vector2(radius, radius * 0.75), cloth)
	return Shapes.joint(parent, Vector3.DOWN * length)
