# Plays the sample against a real server.
extends "stage.gd"

const HALL := Vector3(0, 0, 9)
const AWAY := Vector3(0, 1.6, 100)

var tall: Spatial
var butler: Spatial
var study: Spatial


func _run() -> void:
	yield(open_stage(), "completed")
	tall = client.find_agent("tall")
	butler = client.find_agent("butler")
	study = game.get_node("Manor/Doors/study")
	_check_lines()
	_check_mistakes()
	yield(_check_stalker(), "completed")
	yield(_check_guard_and_door(), "completed")
	yield(_check_controls(), "completed")
	check(client.status.loss == 0, "every snapshot was read")
	yield(_check_new_token(), "completed")
	finish()


func _check_lines() -> void:
	check(client.is_clear(Vector3(0, 1, 20), HALL + Vector3.UP), "a player's body hides nothing")
	check(client.is_clear(Vector3(5, 2, 18), Vector3(5, 2, 12)), "glass hides nothing")
	check(not client.is_clear(Vector3(2, 2, 18), Vector3(2, 2, 12)), "a wall hides")
	check(not client.is_clear(Vector3(11, 2, 11), Vector3(16, 2, 11)), "ferns hide")
	check(not client.is_clear(Vector3(-8, 1, 11.5), Vector3(-10, 1, 11.5)), "a shut door hides")


func _check_mistakes() -> void:
	var native := Client.open_native()
	for mistake in [
		[{kind = "shout"}, "kind must be one of noise, "],
		[{kind = "noise", loudness = 1}, "unknown keys: [loudness]"],
		[{kind = "noise", position = 1}, "position must be a Vector3"],
		[{kind = "set_door", door = -1}, "door must be within its range"],
		[{kind = "set_route", route = "é".repeat(32)}, "63 bytes"],
		[{kind = "pause"}, "not connected"],
		["pause", "a dictionary is needed"],
	]:
		var is_refused: bool = native.send_command(mistake[0]) == null
		check(is_refused and mistake[1] in native.last_error(), "says: " + mistake[1])


func _check_stalker() -> void:
	heard.clear()
	place("tall", HALL, 180)
	yield(eventually("tall.translation.y < 1 and tall.hints.is_held", "he is held in view"), "completed")
	var caught_at := tall.translation
	yield(eventually("has_heard({'type': 'turn'})", "he starts a turn"), "completed")
	yield(eventually("abs(tall.hints.yaw_deg) < 5", "he comes to face the player"), "completed")
	game.player.translation.x = 1
	yield(eventually("abs(gaze_error_deg()) < 1", "his head follows the player"), "completed")
	check(host.find_agent("tall").hints.state == "frozen", "the server has him frozen")
	check(tall.translation == caught_at, "he has not moved")

	heard.clear()
	game.player.translation.x = 0
	game.player.look_towards(AWAY)
	yield(eventually("has_heard({'reason': 'released'})", "looking away releases him"), "completed")
	yield(eventually("tall.hints.lean > 0.9", "he stoops for the doorway"), "completed")
	check(tall.head.global_transform.origin.y < 2, "his head is under the lintel")
	game.player.look_towards(HALL + Vector3.UP)
	yield(eventually("has_heard({'reason': 'watched'})", "looking back freezes him"), "completed")
	check(tall.translation.z > caught_at.z + 2, "he came closer meanwhile")


func _check_guard_and_door() -> void:
	var is_striding := "butler.hints.gait != 'stand' and abs(butler.hips[0].rotation.x) > 0.3"
	yield(eventually(is_striding, "a guard's legs follow his gait"), "completed")
	host.send_command({kind = "set_door", door = study.index, door_state = "open"})
	yield(eventually("study.progress == 1", "a door opens"), "completed")
	check(client.is_clear(Vector3(-8, 1, 11.5), Vector3(-10, 1, 11.5)), "an open door hides nothing")
	host.send_command({kind = "remove_agent", agent = butler.hints.id})
	yield(eventually("not client.find_agent('butler')", "a removed guard's figure goes"), "completed")


func _check_controls() -> void:
	for agent_name in ["tall", "footman"]:
		host.send_command({kind = "remove_agent", agent = host.find_agent(agent_name).hints.id})
	yield(eventually("not client.find_agent('footman')", "the hall is cleared"), "completed")
	game.player.translation = Vector3(-7.9, 0, 11.5)
	yield(create_timer(1.5), "timeout")
	_press(KEY_E, true)
	yield(eventually("study.state == 'closed'", "E shuts a door"), "completed")

	game.player.translation = Vector3(-7.7, 0, 5.5)
	game.player.look_towards(Vector3(-7.7, 1.6, 0))
	_press(KEY_W, true)
	yield(eventually("game.player.translation.z < -3.5", "W walks"), "completed")
	_press(KEY_W, false)
	check(abs(game.player.translation.y - 3.6) < 0.05, "up the stairs")

	place("gardener", Vector3(2, 3.6, -3.5), 90)
	yield(eventually("client.find_agent('gardener').translation.y > 3", "a guard is near"), "completed")
	game.player.look_towards(Vector3(2, 4.8, -3.5))
	game.shoot()
	yield(eventually("client.find_agent('gardener').hints.health == 66", "a shot hits"), "completed")


func _press(key: int, is_down: bool) -> void:
	var event := InputEventKey.new()
	event.scancode = key
	event.pressed = is_down
	Input.parse_input_event(event)


func _check_new_token() -> void:
	var address: String = game.server_address().replace("127.0.0.1", "localhost")
	check(client.connect_with_token(host.mint_token({servers = address, player = -7})), "takes a token")
	yield(eventually("client.status.player == -7", "keeps all 64 bits of a player's id"), "completed")


func gaze_error_deg() -> float:
	var gaze: Vector3 = tall.head.global_transform.basis.z
	var to_player: Vector3 = game.player.translation - tall.translation
	return rad2deg(Vector2(gaze.x, gaze.z).angle_to(Vector2(to_player.x, to_player.z)))
