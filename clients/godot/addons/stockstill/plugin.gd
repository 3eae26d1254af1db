# Adds the Stockstill nodes, the two layer settings and the export command to the editor.
tool
extends EditorPlugin

const Layers := preload("layers.gd")
const WorldExporter := preload("world_exporter.gd")

const MENU_ITEM := "Export Stockstill World"
const BASES := {
	"Client": "Node",
	"Agent": "Spatial",
	"World": "Spatial",
	"Door": "StaticBody",
	"Marker": "Position3D",
	"Spawner": "Position3D",
}


func _enter_tree() -> void:
	for type in BASES:
		var script: Script = load("res://addons/stockstill/%s.gd" % type.to_lower())
		add_custom_type("Stockstill" + type, BASES[type], script, null)
	Layers.add_settings()
	add_tool_menu_item(MENU_ITEM, self, "export_open_scene")


func _exit_tree() -> void:
	for type in BASES:
		remove_custom_type("Stockstill" + type)
	remove_tool_menu_item(MENU_ITEM)


func export_open_scene(_user_data = null) -> void:
	var scene := get_editor_interface().get_edited_scene_root()
	if scene == null or scene.filename == "":
		push_error("Stockstill: open and save the level's scene first.")
		return
	var path := scene.filename.get_basename() + ".toml"
	var problems := WorldExporter.new().export_world(scene, path)
	for problem in problems:
		push_error("Stockstill: " + problem)
	if problems.empty():
		print("Wrote ", path)
