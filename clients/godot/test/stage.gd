# Starts the sample, and beside it a host with which to set the scene.
extends "script_test.gd"

const Client := preload("res://addons/stockstill/client.gd")

var game: Node
var client: Client
var host := Client.new()
var heard := []  # by the player


func open_stage() -> void:
	game = load("res://sample/main.tscn").instance()
	root.add_child(game)
	client = game.client
	client.connect("event_received", self, "_hear")
	root.add_child(host)
	host.connect_with_key({servers = game.server_address(), role = "host", timeout_s = 60})
	yield(eventually("client.find_agent('tall') and host.find_agent('tall')", "connects"), "completed")


func place(agent_name: String, position: Vector3, yaw_deg: float) -> void:
	var id: int = host.find_agent(agent_name).hints.id
	host.send_command({kind = "teleport_agent", agent = id, position = position, yaw_deg = yaw_deg})


func has_heard(fields: Dictionary) -> bool:
	for event in heard:
		var matches := true
		for key in fields:
			matches = matches and event[key] == fields[key]
		if matches:
			return true
	return false


func _hear(event: Dictionary) -> void:
	heard.append(event)
