# A first-person walker. Its shape floats above the height of a step, and a ray finds the floor.
extends KinematicBody

const START := Vector3(0, 0, 18)
const WALK_MPS := 3.5
const RUN_MPS := 5.5
const CROUCH_MPS := 1.8
const STEP_M := 0.45
const GRAVITY_MPS2 := 12.0
const RADIANS_PER_PIXEL := 0.0025

var can_move := false
var is_crouching := false

var _fall_mps := 0.0

onready var camera: Camera = $Camera


func _ready() -> void:
	go_to_start()
	Input.set_mouse_mode(Input.MOUSE_MODE_CAPTURED)


func _input(event: InputEvent) -> void:
	var is_captured := Input.get_mouse_mode() == Input.MOUSE_MODE_CAPTURED
	if event is InputEventMouseMotion and is_captured:
		rotate_y(-event.relative.x * RADIANS_PER_PIXEL)
		camera.rotation.x = clamp(camera.rotation.x - event.relative.y * RADIANS_PER_PIXEL, -1.5, 1.5)
	elif event.is_action_pressed("ui_cancel"):
		Input.set_mouse_mode(Input.MOUSE_MODE_VISIBLE if is_captured else Input.MOUSE_MODE_CAPTURED)


func _physics_process(delta: float) -> void:
	is_crouching = Input.is_key_pressed(KEY_C)
	camera.translation.y = move_toward(camera.translation.y, 0.95 if is_crouching else 1.6, 4 * delta)
	if can_move:
		var wish := Vector3(_axis(KEY_A, KEY_D), 0, _axis(KEY_W, KEY_S)).normalized()
		var upright_mps := RUN_MPS if Input.is_key_pressed(KEY_SHIFT) else WALK_MPS
		move_and_slide(transform.basis * wish * (CROUCH_MPS if is_crouching else upright_mps))
	_follow_floor(delta)


func go_to_start() -> void:
	transform = Transform(Basis(), START)


func look_towards(point: Vector3) -> void:
	var offset := point - camera.global_transform.origin
	rotation.y = atan2(-offset.x, -offset.z)
	camera.rotation.x = asin(offset.normalized().y)


func _follow_floor(delta: float) -> void:
	_fall_mps += GRAVITY_MPS2 * delta
	var reach := Vector3.UP * STEP_M
	var space := get_world().direct_space_state
	var hit := space.intersect_ray(translation + reach, translation - reach, [], collision_mask)
	if hit.empty():
		translation.y -= min(_fall_mps * delta, STEP_M)
	else:
		translation.y = move_toward(translation.y, hit.position.y, max(_fall_mps, 4) * delta)
		_fall_mps = 0
	if translation.y < -20:
		go_to_start()


static func _axis(negative: int, positive: int) -> float:
	return float(Input.is_key_pressed(positive)) - float(Input.is_key_pressed(negative))
