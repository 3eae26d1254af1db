class_name StockstillClient
extends Node
## Joins a match, reports the player's camera, and draws each agent as a [StockstillAgent].
##
## Every dictionary has the fields of the C struct of the same name, with enumerations as lower-case
## text. A call that fails reports an error that names the cause.

signal connected
signal disconnected(reason: String, explanation: String)
## A dedicated server was lost. Get a new token for that player, and connect again.
signal token_needed(player: int)
signal agent_appeared(agent: StockstillAgent)
signal agent_gone(agent: StockstillAgent)
signal event_received(event: Dictionary)

enum Role { PLAYER = 1, HOST = 2, SPECTATOR = 3 }

const Placeholder := preload("starter/placeholder.gd")
const Scenery := preload("world/scenery.gd")

const GROUP := &"stockstill_clients"
const EYE_HEIGHT_M := 1.6
const MAX_BODIES_ON_A_LINE := 16
const TOKEN_RETRY_MS := 1000

## The player's perspective camera. Without one, the viewport's current camera is used.
@export var camera: Camera3D
## A node whose origin is between the player's feet. Without one, they are 1.6 m below the camera.
@export var body: Node3D
## A scene for each archetype's name, or else for "guard" and "stalker". Its root is a
## [StockstillAgent]. An agent who has none is drawn as a plain figure.
@export var figures: Dictionary[String, PackedScene] = {}
## Joins the match of the scene's [StockstillServer] when ready.
@export var autojoin := true
## Spawns figures, moves doors and reports a camera. Turn it off for a client that only commands.
@export var draws := true

## How far the player can see now, in darkness or fog. The stalker is free to move beyond it.
var view_range := INF
## From 0 to 1. It scales how far off guards see the player.
var visibility := 1.0
var is_crouching := false
var has_torch := false
## For a blink or a full-screen menu: the player is still a target, and watches nothing.
var has_eyes_closed := false

var status := {}
var archetypes: Array[Dictionary] = []
var doors: Array[Dictionary] = []
## The figures, by their agents' ids.
var agents: Dictionary[int, StockstillAgent] = {}

var _native := StockstillNativeClient.new()
var _server: StockstillServer  # which carries the datagrams, unless the server is a dedicated one
var _role := Role.PLAYER
var _awaits_token := false
var _next_request_ms := 0
var _pose := {}
var _line := PhysicsRayQueryParameters3D.new()


func _init() -> void:
	add_to_group(GROUP)
	status = _native.status()
	# A pause menu must not drop the connection, and the camera must be final before it is reported.
	process_mode = PROCESS_MODE_ALWAYS
	process_priority = 1000


func _ready() -> void:
	var server := _first_in(StockstillServer.GROUP) as StockstillServer
	if autojoin and server != null:
		join(server)


func _exit_tree() -> void:
	disconnect_from_server()


func _process(delta: float) -> void:
	if draws:
		_report_pose()
	_checked(_native.update(is_clear))
	var earlier := status
	status = _native.status()
	archetypes.assign(_native.archetypes())
	doors.assign(_native.doors())
	_send_datagrams()
	_ask_for_token()
	var gone: Array[StockstillAgent] = []
	if draws:
		_draw_doors()
		gone = _draw_agents(delta)
	_announce_connection(earlier)
	for event: Dictionary in _native.take_events():
		event_received.emit(event)
	_free_figures(gone)


## Joins the match that a player hosts, and joins it again whenever the connection is lost. Only on
## the hosting machine can [param role] be other than a player's.
func join(server: StockstillServer, role := Role.PLAYER) -> void:
	_start_afresh()
	_native.use_own_transport()
	_server = server
	_role = role
	_awaits_token = true
	_next_request_ms = 0


## Joins a dedicated server with its key, which is for development and for hosts. The request has
## the fields of stockstill_token_request. Looking up a host name in "servers" waits.
func connect_with_key(request := {}) -> bool:
	_start_afresh()
	return _checked(_native.connect_with_key(_resolved(request))) != null


## Joins a dedicated server with a token from your backend.
func connect_with_token(base64_token: String) -> bool:
	_start_afresh()
	return _checked(_native.connect_with_token(base64_token)) != null


func disconnect_from_server() -> void:
	_checked(_native.leave())
	_send_datagrams()
	_server = null


## A token for a dedicated server, in base64, or "" if the request is wrong.
func mint_token(request: Dictionary) -> String:
	var bytes: Variant = _checked(_native.mint_token(_resolved(request)))
	return "" if bytes == null else Marshalls.raw_to_base64(PackedByteArray(bytes))


## Returns the number that its "answer" event will carry, or 0 if it could not be sent.
func send_command(command: Dictionary) -> int:
	var number: Variant = _checked(_native.send_command(command))
	return 0 if number == null else number


## For a host: a player's pose, as [method pose_of] makes it, [param age_s] ago.
func feed_player(player: int, pose: Dictionary, age_s := 0.0) -> bool:
	return _checked(_native.feed_player(player, pose, age_s)) != null


## Draws every held stalker where the server has him. Call it for a frame that is too dark to see.
func release_holds() -> void:
	_checked(_native.release_holds())


## Why the last "load_level" was answered "bad_level".
func level_problems() -> String:
	return _native.level_problems()


func is_online() -> bool:
	return status.connection == "connected"


## An agent's figure, or null.
func find_agent(agent_name: String) -> StockstillAgent:
	return agents.get(find_hints(agent_name).get("id", 0))


## An agent's hints, or an empty dictionary. It also works when [member draws] is off.
func find_hints(agent_name: String) -> Dictionary:
	for hints: Dictionary in _native.agents():
		if hints.name == agent_name:
			return hints
	return {}


## Whether nothing opaque lies between two points. Override it if physics layers are not enough.
func is_clear(from: Vector3, to: Vector3) -> bool:
	var space := get_viewport().find_world_3d().direct_space_state
	var passed: Array[RID] = []
	_line.from = from
	_line.to = to
	while passed.size() < MAX_BODIES_ON_A_LINE:
		_line.exclude = passed
		var hit := space.intersect_ray(_line)
		if hit.is_empty():
			break
		if Scenery.hides(hit.collider):
			return false
		passed.append(hit.rid)
	return true


static func pose_of(view: Camera3D, feet: Vector3) -> Dictionary:
	var eye := view.get_camera_transform()
	return {
		feet = feet,
		camera_position = eye.origin,
		camera_forward = -eye.basis.z,
		camera_up = eye.basis.y,
		fov_deg = view.fov,
		fov_axis = "horizontal" if view.keep_aspect == Camera3D.KEEP_WIDTH else "vertical",
		aspect = view.get_viewport().get_visible_rect().size.aspect(),
	}


# For StockstillServer. A guest's token may come after they have left.
func _take_token(token: PackedByteArray) -> void:
	if _server == null or not _awaits_token:
		return
	if _checked(_native.connect_with_token(Marshalls.raw_to_base64(token))) != null:
		_awaits_token = false


# For StockstillServer. The library refuses only what could not have been ours.
func _take_datagram(bytes: PackedByteArray) -> void:
	if _server != null:
		_native.give_datagram(bytes)


func _send_datagrams() -> void:
	if is_instance_valid(_server):
		for bytes: PackedByteArray in _native.take_datagrams():
			_server._carry(self, bytes)


# The host may still be loading, so the request is repeated.
func _ask_for_token() -> void:
	_awaits_token = _awaits_token or status.needs_token
	if is_instance_valid(_server) and _awaits_token and Time.get_ticks_msec() >= _next_request_ms:
		if _server._request_token(self, _role):
			_next_request_ms = Time.get_ticks_msec() + TOKEN_RETRY_MS


# Another match may give the same ids to other agents.
func _start_afresh() -> void:
	disconnect_from_server()
	_free_figures(agents.values())
	_native = StockstillNativeClient.new()


func _report_pose() -> void:
	var world := _first_in(StockstillWorld.GROUP) as StockstillWorld
	_line.collision_mask = 1 if world == null else world.opaque_layers
	var view := camera if camera != null else get_viewport().get_camera_3d()
	if view != null:
		var feet := body.global_position if body != null else view.global_position + Vector3.DOWN * EYE_HEIGHT_M
		_pose = pose_of(view, feet)
	if _pose.is_empty():
		return
	_pose.view_range = view_range
	_pose.visibility = visibility
	_pose.is_crouching = is_crouching
	_pose.has_torch = has_torch
	# A pose stands until the next, so a camera that is gone would go on holding the stalker.
	_pose.has_eyes_closed = has_eyes_closed or view == null
	_checked(_native.set_pose(_pose))


# Returns the figures whose agents are gone.
func _draw_agents(delta: float) -> Array[StockstillAgent]:
	var unseen: Dictionary[int, StockstillAgent] = agents.duplicate()
	var appeared: Array[StockstillAgent] = []
	for hints: Dictionary in _native.agents():
		if not unseen.erase(hints.id):
			agents[hints.id] = _make_figure(hints)
			appeared.append(agents[hints.id])
		agents[hints.id].show_hints(hints, delta)
	for agent in appeared:
		agent_appeared.emit(agent)
	return unseen.values()


func _make_figure(hints: Dictionary) -> StockstillAgent:
	var archetype := archetypes[hints.archetype]
	var scene: PackedScene = figures.get(archetype.name, figures.get(archetype.behaviour))
	var root: Node = Placeholder.new() if scene == null else scene.instantiate()
	if root is not StockstillAgent:
		push_error("Stockstill: the root of %s must extend StockstillAgent." % scene.resource_path)
		root.free()
		root = Placeholder.new()
	var figure := root as StockstillAgent
	figure.name = hints.name
	figure.archetype = archetype
	figure.hints = hints
	# His pose is already interpolated. Smoothing it again would move the stalker in plain view.
	figure.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	add_child(figure)
	return figure


func _free_figures(gone: Array[StockstillAgent]) -> void:
	for agent in gone:
		if agents.erase(agent.hints.id):
			agent_gone.emit(agent)
			agent.queue_free()


func _draw_doors() -> void:
	var nodes: Dictionary[String, StockstillDoor] = {}
	for node in get_tree().get_nodes_in_group(StockstillDoor.GROUP):
		if node.multiplayer == multiplayer:
			nodes[StockstillWorld.name_of(node)] = node
	for door in doors:
		if nodes.has(door.name):
			nodes[door.name].show_door(door)


func _announce_connection(earlier: Dictionary) -> void:
	if is_online() and earlier.connection != "connected":
		connected.emit()
	if status.disconnection != earlier.disconnection and status.disconnection != "none":
		disconnected.emit(status.disconnection, status.disconnection_text)
	if status.needs_token and not earlier.needs_token and _server == null:
		token_needed.emit(status.player)


# One tree can hold several games, each with its own MultiplayerAPI.
func _first_in(group: StringName) -> Node:
	for node in get_tree().get_nodes_in_group(group):
		if node.multiplayer == multiplayer:
			return node
	return null


func _resolved(request: Dictionary) -> Dictionary:
	var parts := str(request.get("servers", "")).split(":")
	if parts.size() != 2 or parts[0].is_valid_ip_address():
		return request
	var address := IP.resolve_hostname(parts[0], IP.TYPE_IPV4)
	return request if address == "" else request.merged({servers = address + ":" + parts[1]}, true)


func _checked(result: Variant) -> Variant:
	if result == null:
		push_error("Stockstill: " + _native.last_error())
	return result
