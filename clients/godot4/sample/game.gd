extends Node3D
## The rules: bring the chalice from the gallery to the gate. Each player has their own to fetch.

const Hud := preload("hud.gd")
const Player := preload("player.gd")

const MENU := "res://sample/menu.tscn"
const REACH_M := 2.0
const BLACKOUT_S := 0.6
const COMMAND_EVERY_S := 0.5
const RUNNING_LOUDNESS := 0.4

## Empty for a match that a player hosts.
var dedicated_address := ""
var has_chalice := false
var has_won := false

var _blackout_left_s := 0.0
var _next_command_s := 0.0

@onready var client: StockstillClient = $Client
@onready var player: Player = $Player
@onready var hud: Hud = $Hud
@onready var _chalice: Node3D = $Chapel/Chalice
@onready var _gate: StockstillRespawn = $Chapel/gate


func _enter_tree() -> void:
	$Server.autostart = dedicated_address == ""
	$Client.autojoin = dedicated_address == ""


func _ready() -> void:
	_return_to_gate()
	client.event_received.connect(_on_event)
	$Server.failed.connect(_leave)
	multiplayer.connection_failed.connect(_leave.bind("Nobody is hosting there."))
	multiplayer.server_disconnected.connect(_leave.bind("The host has left."))
	if dedicated_address != "":
		client.disconnected.connect(func(_reason: String, explanation: String) -> void: _leave(explanation))
		if not client.connect_with_key({servers = dedicated_address}):
			_leave.call_deferred("Cannot find %s." % dedicated_address)


func _process(delta: float) -> void:
	_blackout_left_s -= delta
	var is_playing: bool = client.is_online() and not client.status.is_dead
	player.set_physics_process(is_playing)
	# He is free to move whenever the player is no watcher, so the screen must show nothing then.
	client.has_eyes_closed = _blackout_left_s > 0
	hud.is_black = client.has_eyes_closed or not is_playing
	client.has_torch = player.torch.visible
	client.is_crouching = player.is_crouching
	_next_command_s -= delta
	if client.is_online() and _next_command_s <= 0:
		_next_command_s = COMMAND_EVERY_S
		_send_repeated_commands()
	has_won = has_won or has_chalice and _is_near(_gate)
	_chalice.visible = not has_chalice
	hud.show_status(client.status, _message())


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	match event.physical_keycode:
		KEY_M:
			_leave("")
		KEY_E when client.is_online() and not client.status.is_dead:
			_use()


func _use() -> void:
	var door := _near_door()
	if _is_near(_chalice) and not has_chalice:
		has_chalice = true
		client.send_command({kind = "noise", position = _chalice.global_position, amount = 1})
	elif door != null:
		client.send_command({kind = "use_door", door = door.index})


func _on_event(event: Dictionary) -> void:
	if event.player != client.status.player:
		return
	match event.type:
		"hit":
			hud.flash()
		"stalemate":
			# Nobody can stare for ever.
			_blackout_left_s = BLACKOUT_S
		"player_died":
			has_chalice = false
		"player_respawned":
			_return_to_gate()


func _send_repeated_commands() -> void:
	if client.status.is_dead:
		# The server refuses this until they have been dead for long enough.
		client.send_command({kind = "respawn"})
	elif player.get_real_velocity().length() > player.walk_speed_mps + 0.5:
		client.send_command({kind = "noise", position = player.position, amount = RUNNING_LOUDNESS})


func _message() -> String:
	if not client.is_online():
		return "Joining…  M returns to the menu."
	if client.status.is_dead:
		return "You are dead."
	if has_won:
		return "You got out with the chalice. M returns to the menu."
	if _is_near(_chalice) and not has_chalice:
		return "E takes the chalice."
	if _near_door() != null:
		return "E opens and shuts the door."
	if client.status.is_hidden:
		return "You are hidden from the guards."
	if has_chalice:
		return "Back to the gate."
	return "WASD walks and climbs, Shift runs, C crouches, F is the torch." if _is_near(_gate) else ""


func _near_door() -> StockstillDoor:
	for door: StockstillDoor in get_tree().get_nodes_in_group(StockstillDoor.GROUP):
		if _is_near(door):
			return door
	return null


func _is_near(node: Node3D) -> bool:
	return node.global_position.distance_to(player.position + Vector3.UP) < REACH_M


func _return_to_gate() -> void:
	player.transform = _gate.global_transform


func _leave(notice: String) -> void:
	if not is_inside_tree():
		return  # it was left for another reason in this frame
	var menu: Node = load(MENU).instantiate()
	menu.notice = notice
	get_tree().change_scene_to_node(menu)
