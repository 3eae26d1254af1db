# Sets a scene on a real server, and saves what the player sees as --out=FILE.png.
extends "stage.gd"

var tall: Spatial
var butler: Spatial


func _run() -> void:
	# A software renderer takes seconds over a frame, so only the last is drawn.
	VisualServer.render_loop_enabled = false
	yield(open_stage(), "completed")
	tall = client.find_agent("tall")
	butler = client.find_agent("butler")
	place("footman", Vector3(0, 3.6, -9), 0)
	place("butler", Vector3(10, 0, -3.5), 0)
	game.player.translation = Vector3(-5, 0, 7.8)
	game.player.look_towards(Vector3(0, 1.6, 12))
	yield(create_timer(1.5), "timeout")
	place("tall", Vector3(-13, 0, 5.5), 90)
	yield(eventually("tall.translation.x < -10", "he is in the next room"), "completed")
	yield(eventually("tall.translation.x > -8.9", "he reaches the doorway"), "completed")
	game.player.look_towards(Vector3(-8.1, 1.3, 4.1))
	place("butler", Vector3(-5.9, 0, -1), 0)
	yield(eventually("butler.translation.x < -5", "the butler is in the hall"), "completed")
	yield(eventually("butler.translation.z > 3.1", "the butler comes closer"), "completed")
	check(tall.hints.lean > 0.5, "he was caught stooping")
	client.set_process(false)

	VisualServer.render_loop_enabled = true
	for _frame in 3:
		yield(VisualServer, "frame_post_draw")
	var picture := root.get_texture().get_data()
	picture.flip_y()
	check(picture.save_png(argument("--out")) == OK, "saves the picture")
	finish()
