extends "script_test.gd"
## Builds the scene of the guide's five steps, and plays it alone. It needs nothing of the sample.

const Pilot = preload("pilot.gd")

var world = StockstillWorld.new()
var server = StockstillServer.new()
var client = StockstillClient.new()
var heard = []


func _run():
	add(world, CSGBox3D.new(), Vector3(0, -0.5, 0), {size = Vector3(60, 1, 60), use_collision = true})
	var route = add(world, StockstillRoute.new())
	add(route, StockstillMarker.new(), Vector3(-5, 0, 0))
	add(route, StockstillMarker.new(), Vector3(5, 0, 0))
	add(world, StockstillSpawner.new(), Vector3.ZERO, {name = "Guard", route = route})
	add(world, StockstillSpawner.new(), Vector3(2, 0, 18), {name = "Stalker", archetype = "stalker"})
	var player = add(world, StockstillPlayer.new(), Vector3(0, 0, 25))
	add(world, server)
	add(world, client)
	var starts = []
	server.started.connect(func(): starts.append(true))
	server.host.event_received.connect(heard.append)
	root.add_child(world)

	await eventually(func(): return client.find_agent("Stalker") and client.find_agent("Guard"), "both appear")
	var stalker = client.find_agent("Stalker")
	await eventually(func(): return stalker.hints.look_at == 1 and stalker.hints.head_yaw_deg < -12, "the stalker stares")
	await eventually(func(): return _has_heard({type = "marker_reached", order = 2}), "the guard patrols")
	check(stalker.position.distance_to(Vector3(2, 0, 18)) < 0.3, "the stalker has stayed put")
	check(not stalker.is_physics_interpolated(), "and is not smoothed twice")
	Pilot.press(KEY_S, true)
	await eventually(func(): return player.position.z > 26, "S walks backward")
	Pilot.press(KEY_S, false)
	player.rotation.y = PI
	await eventually(func(): return client.status.health < 100, "he comes when the player looks away")
	player.camera.look_at(stalker.position + Vector3.UP * 1.5)
	check(starts.size() == 1, "the server said once that it had started")

	await _check_save()
	server.host.send_command({kind = "set_player_health", player = 1, amount = 0})
	await eventually(func(): return client.status.is_dead, "the player can die")
	await eventually(func(): return not client.status.is_dead and absf(player.position.z - 25) < 0.1, "and comes back at the start")
	await _check_door()
	await _check_lost_camera(player)
	await _check_mistakes()


func _check_save():
	var saved = server.save()
	var health = client.status.health
	server.start()
	await eventually(func(): return client.is_online() and client.status.health == 100, "a new match is joined unasked")
	check(not server.restore(saved.slice(0, 100)), "a cut save is refused")
	check_error("save")
	check(server.restore(saved), "a whole one is taken")
	await eventually(func(): return client.is_online() and client.status.health == health, "with the player's wound")


func _check_door():
	get_multiplayer().multiplayer_peer = null  # as a game may leave it after a session
	var door = add(world, StockstillDoor.new(), Vector3(20, 1.05, 0), {state = "locked"})
	server.start()
	await eventually(func(): return door.index >= 0 and server.host.is_online(), "a match starts with no peer")
	server.host.send_command({kind = "set_door", door = door.index, door_state = "open"})
	await eventually(func(): return door.state == "open" and door.progress == 1, "the host opens a locked door")
	server.start()
	await eventually(func(): return door.state == "locked" and door.progress == 0, "a new match locks it again")


func _check_lost_camera(player):
	player.camera.look_at(Vector3(2, 1.5, 18))
	server.start()
	await server.started
	await eventually(func(): return server.host.find_hints("Stalker").get("state") == "frozen", "he is held")
	await wait(1)
	var spot = server.host.find_hints("Stalker").position
	player.free()
	var has_moved = func(): return server.host.find_hints("Stalker").position.distance_to(spot) > 1
	check(await until(has_moved, 5), "a camera that is gone holds him no longer")


func _check_mistakes():
	for mistake in [
		[{kind = "shout"}, "kind must be one of noise, "],
		[{kind = "noise", loudness = 1}, "loudness"],
		[{kind = &"noise", position = Vector2.ONE}, "position must be a Vector3"],
		[{kind = "set_route", route = "é".repeat(32)}, "63 bytes"],
	]:
		check(client.send_command(mistake[0]) == 0, "refuses %s" % mistake[0].kind)
		check_error(mistake[1])
	var number = client.send_command({kind = "pause"})
	client.event_received.connect(heard.append)
	await eventually(func(): return _has_heard({command = number, outcome = "not_allowed"}), "a player may not pause")

	world.settings = "\n[archetype.guard]\nsigt_m = 3"
	server.start()
	await server.failed
	check_error("world.settings.toml:3")
	world.settings = ""
	world.get_node("Guard").position.x = 100
	server.start()
	await server.failed
	check_error("Guard")
	server.save()
	check_error("no match is running")
	await eventually(func(): return client.agents.is_empty(), "the figures go with the match")


func _has_heard(fields):
	return heard.any(func(event): return event.merged(fields, true) == event)
