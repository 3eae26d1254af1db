# The game: connects, and turns the player's actions into commands.
# Pass --server=ADDRESS:PORT to play on another server than 127.0.0.1:7717.
extends Spatial

const Client := preload("res://addons/stockstill/client.gd")
const Player := preload("player.gd")

const DOOR_REACH_M := 2.5
const SHOT_DAMAGE := 34

onready var client: Client = $Stockstill
onready var player: Player = $Player


func _ready() -> void:
	client.connect("event_received", self, "_on_event")
	client.connect_with_key({servers = server_address()})


func _process(_delta: float) -> void:
	player.can_move = client.is_online() and not client.status.is_dead
	client.is_crouching = player.is_crouching
	client.has_eyes_closed = Input.is_key_pressed(KEY_B)


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo() or not client.is_online():
		return
	if event is InputEventMouseButton and event.button_index == BUTTON_LEFT:
		shoot()
	elif event is InputEventKey and event.scancode == KEY_E:
		use_nearest_door()
	elif event is InputEventKey and event.scancode == KEY_R:
		client.send_command({kind = "respawn"})


static func server_address() -> String:
	for argument in OS.get_cmdline_args():
		if argument.begins_with("--server="):
			return argument.trim_prefix("--server=")
	return "127.0.0.1:7717"


# The server checks the range and the line of fire, against where the guard was drawn.
func shoot() -> void:
	var eye := player.camera.global_transform
	client.send_command({kind = "noise", position = eye.origin, amount = 1})
	for agent in client.agents.values():
		var feet: Vector3 = agent.hints.position
		var nearest := Geometry.get_closest_points_between_segments(
			eye.origin, eye * Vector3(0, 0, -60), feet, feet + Vector3.UP * agent.archetype.height
		)
		if nearest[0].distance_to(nearest[1]) < agent.archetype.radius:
			client.send_command(
				{
					kind = "damage_agent",
					agent = agent.hints.id,
					position = eye.origin,
					amount = SHOT_DAMAGE,
				}
			)


func use_nearest_door() -> void:
	for door in client.doors:
		if door.centre.distance_to(player.camera.global_transform.origin) < DOOR_REACH_M:
			client.send_command({kind = "use_door", door = door.index})


func _on_event(event: Dictionary) -> void:
	var is_ours: bool = event.player == client.status.player
	if event.type == "round" or (event.type == "player_respawned" and is_ours):
		player.go_to_start()
