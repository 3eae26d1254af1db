# Exports a level with no editor:
# godot3-server --path PROJECT -s addons/stockstill/export_world.gd res://LEVEL.tscn WORLD.toml
extends SceneTree

const WorldExporter := preload("world_exporter.gd")


func _initialize() -> void:
	# Nodes have no place in the world until the tree has started.
	yield(self, "idle_frame")
	var problems := _export(Array(OS.get_cmdline_args()))
	for problem in problems:
		printerr("Stockstill: ", problem)
	if problems.empty():
		print("Wrote the world.")
	quit(int(not problems.empty()))


func _export(arguments: Array) -> Array:
	var world_path: String = arguments.pop_back()
	if not world_path.ends_with(".toml"):
		return ["name the level's scene, and then the .toml file to write"]
	var packed := load(arguments.back()) as PackedScene
	if packed == null:
		return ["cannot load the scene %s" % arguments.back()]
	var scene := packed.instance()
	root.add_child(scene)
	return WorldExporter.new().export_world(scene, world_path)
