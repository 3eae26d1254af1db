class_name StockstillServer
extends Node
## Hosts the match inside the game, over the scene's [MultiplayerPeer] or alone.
##
## Put it at the same path on every peer. The match runs on the multiplayer server, and on the
## others this node only carries datagrams.

## The match is running, and [member host] can send commands.
signal started
## The level cannot be used. [param problems] has one cause to a line.
signal failed(problems: String)

const GROUP := &"stockstill_servers"
const CACHE := "user://stockstill_cache"

## The level. Without one, the first [StockstillWorld] in the tree is used.
@export var world: StockstillWorld
## Starts the match when ready, if this peer is the multiplayer server.
@export var autostart := true
@export_range(1, 4095) var max_players := 16
## Decides the first round's random choices. 0 picks another each time.
@export var round_seed := 0

## Has "state" ("stopped", "loading", "running" or "failed"). Once started it also has "load_progress",
## "client_count", "tick", "tick_hz", "is_paused" and "failure".
var status := {state = "stopped"}
## On the hosting machine, a client that hears of everything and may send any command.
var host := StockstillClient.new()

var _native: StockstillNativeServer
var _folder: DirAccess  # of the exported world, and deleted with this object
var _own_clients: Dictionary[int, StockstillClient] = {}  # by negative peer numbers, which no guest has
var _has_started := false
var _guest: StockstillClient  # on the other machines


func _init() -> void:
	add_to_group(GROUP)
	process_mode = PROCESS_MODE_ALWAYS
	process_priority = 999  # just before the clients
	host.autojoin = false
	host.draws = false
	host.connected.connect(_announce_start)
	add_child(host, false, INTERNAL_MODE_FRONT)


func _ready() -> void:
	# Deferred, so that the rest of the level has built itself.
	_autostart.call_deferred()


func _exit_tree() -> void:
	stop()


func _process(_delta: float) -> void:
	if _native == null:
		return
	var warnings: Variant = _checked(_native.update())
	status = _native.status()
	if status.state == "failed":
		_fail(_without_folder(status.failure))
		return
	if warnings != null:
		for line: String in warnings:
			push_warning("Stockstill: " + _without_folder(line))
	_deliver()


## Exports the level as it now stands in the tree, and loads it in the background. To play a world
## file instead, give its path on the disk. The library cannot read inside a .pck.
func start(world_file := "") -> void:
	stop()
	if not _can_host():
		_fail("only the multiplayer server can host the match")
		return
	var path := _export() if world_file == "" else ProjectSettings.globalize_path(world_file)
	if path == "":
		return
	_native = StockstillNativeServer.new()
	var first_seed := round_seed if round_seed != 0 else randi()
	if _native.open(path, ProjectSettings.globalize_path(CACHE), max_players + 1, first_seed) == null:
		_fail("cannot start the server: " + _native.last_error())
		return
	status = _native.status()
	host.join(self, StockstillClient.Role.HOST)


## Ends the match, and tells every client.
func stop() -> void:
	if _native != null:
		_native.disconnect_all()
		_deliver()
	host.disconnect_from_server()
	_native = null
	_folder = null
	_has_started = false
	status = {state = "stopped"}


## The running match, or no bytes after an error. It leaves out where the players are.
func save() -> PackedByteArray:
	var bytes: Variant = _checked(null if _native == null else _native.save())
	return PackedByteArray() if bytes == null else bytes


## Starts a round from what [method save] gave. A save that is refused changes nothing.
func restore(bytes: PackedByteArray) -> bool:
	return _checked(null if _native == null else _native.restore(bytes)) != null


## The id by which Stockstill knows a peer's player, or 0 to turn them away. A guest's peer id is new
## on each visit, so override this with a lasting id if their health is to be kept or saved.
func _player_of(peer: int) -> int:
	return peer


func _autostart() -> void:
	if autostart and is_inside_tree() and _native == null and _can_host():
		start()


# Returns the world file's path, or "" after failing.
func _export() -> String:
	var level: StockstillWorld = world if world != null else get_tree().get_first_node_in_group(StockstillWorld.GROUP)
	if level == null:
		_fail("there is no StockstillWorld to host; make one the root of your level")
		return ""
	_folder = DirAccess.create_temp("stockstill")
	if _folder == null:
		_fail("cannot make a folder in " + OS.get_temp_dir())
		return ""
	var path := _folder.get_current_dir().path_join("world.toml")
	var problems := level.export_to(path)
	if problems.is_empty():
		return path
	_fail("\n".join(problems))
	return ""


func _fail(problems: String) -> void:
	stop()
	status = {state = "failed", failure = problems}
	push_error("Stockstill: " + problems)
	failed.emit(problems)


func _without_folder(text: String) -> String:
	return text if _folder == null else text.replace(_folder.get_current_dir() + "/", "")


# The host's client connects again after each change of level.
func _announce_start() -> void:
	if not _has_started:
		_has_started = true
		started.emit()


func _deliver() -> void:
	var guests := multiplayer.get_peers() if _is_linked() else PackedInt32Array()
	for datagram: Dictionary in _native.take_datagrams():
		if is_instance_valid(_own_clients.get(datagram.peer)):
			_own_clients[datagram.peer]._take_datagram(datagram.bytes)
		elif datagram.peer > 0 and datagram.peer in guests:
			_to_guest.rpc_id(datagram.peer, datagram.bytes)


# For StockstillClient. Returns whether there was anyone to ask.
func _request_token(client: StockstillClient, role: StockstillClient.Role) -> bool:
	if status.state == "running":
		_own_clients[_peer_of(client)] = client
		var player := _player_of(1) if role == StockstillClient.Role.PLAYER else 0
		var token: Variant = _checked(_native.mint_token(role, player))
		if token != null:
			client._take_token(token)
		return true
	if not _is_guest():
		return false
	if role != StockstillClient.Role.PLAYER:
		push_error("Stockstill: a guest can join only as a player.")
		client.disconnect_from_server()
		return false
	_guest = client
	_ask_host.rpc_id(1)
	return true


# For StockstillClient.
func _carry(client: StockstillClient, bytes: PackedByteArray) -> void:
	if _native != null:
		_native.give_datagram(_peer_of(client), bytes)
	elif _is_guest():
		_to_host.rpc_id(1, bytes)


@rpc("any_peer", "reliable")
func _ask_host() -> void:
	if status.state != "running":
		return
	var peer := multiplayer.get_remote_sender_id()
	var player := _player_of(peer)
	if player != 0:
		_give_token.rpc_id(peer, _native.mint_token(StockstillClient.Role.PLAYER, player))


@rpc("authority", "reliable")
func _give_token(token: PackedByteArray) -> void:
	if is_instance_valid(_guest):
		_guest._take_token(token)


@rpc("any_peer", "unreliable")
func _to_host(bytes: PackedByteArray) -> void:
	if _native != null:
		_native.give_datagram(multiplayer.get_remote_sender_id(), bytes)


@rpc("authority", "unreliable")
func _to_guest(bytes: PackedByteArray) -> void:
	if is_instance_valid(_guest):
		_guest._take_datagram(bytes)


# Many games leave a session by setting the peer to null, and then play alone.
func _can_host() -> bool:
	return not multiplayer.has_multiplayer_peer() or multiplayer.is_server()


func _is_linked() -> bool:
	if not is_inside_tree() or not multiplayer.has_multiplayer_peer():
		return false
	return multiplayer.multiplayer_peer.get_connection_status() == MultiplayerPeer.CONNECTION_CONNECTED


func _is_guest() -> bool:
	return _is_linked() and not multiplayer.is_server()


func _checked(result: Variant) -> Variant:
	if result == null:
		push_error("Stockstill: " + ("no match is running here" if _native == null else _native.last_error()))
	return result


static func _peer_of(client: StockstillClient) -> int:
	return -client.get_instance_id()
