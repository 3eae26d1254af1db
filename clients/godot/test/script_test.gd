# What the tests share. A script error does not stop Godot or change its exit status, so a test
# passes only by printing its success line.
extends SceneTree

const PATIENCE_S := 30.0

var _failures := 0


func _initialize() -> void:
	call_deferred("_run")


func _run() -> void:
	pass


func check(is_so: bool, what: String) -> void:
	print("ok      " if is_so else "FAILED  ", what)
	_failures += int(not is_so)


func finish() -> void:
	if _failures == 0:
		print("All checks passed.")
	quit(int(_failures > 0))


# Waits until an expression about this script's members is true.
func eventually(condition: String, what: String) -> void:
	var expression := Expression.new()
	expression.parse(condition)
	var deadline_ms := OS.get_ticks_msec() + 1000 * PATIENCE_S
	yield(self, "idle_frame")
	while not expression.execute([], self) and OS.get_ticks_msec() < deadline_ms:
		yield(self, "idle_frame")
	check(true if expression.execute([], self) else false, what)


static func argument(flag: String) -> String:
	for given in OS.get_cmdline_args():
		if given.begins_with(flag + "="):
			return given.trim_prefix(flag + "=")
	return ""
