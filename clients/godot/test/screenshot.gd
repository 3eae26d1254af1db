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
	game.player.translation = Vector3(-5.2, 0, 7.7)
	game.player.look_towards(Vector3(0, 1.6, 12))
	yield(create_timer(1.5), "timeout")
	place("tall", Vector3(-13, 0, 5.5), 90)
	yield(eventually("tall.translation.y < 1 and tall.translation.x > -8.9", "he comes"), "completed")
	game.player.look_towards(Vector3(-8.5, 1.55, 4.5))
	yield(create_timer(1), "timeout")
	place("butler", Vector3(-6, 0, 1.8), 10)
	yield(eventually("butler.translation.x > -7 and butler.translation.z > 3", "so does he"), "completed")
	client.set_process(false)

	VisualServer.render_loop_enabled = true
	for _frame in 3:
		yield(VisualServer, "frame_post_draw")
	var picture := root.get_texture().get_data()
	picture.flip_y()
	check(picture.save_png(argument("--out")) == OK, "saves the picture")
	finish()
