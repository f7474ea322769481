@tool
extends Node
## The autoload through which mcdk_stdio_bridge inspects and drives this game.
## This file parses on any Godot 4. The rest needs 4.5, and loads only where it is to run.

var _half: Object


func _enter_tree() -> void:
	if not OS.is_debug_build() or OS.has_feature("template"):
		return
	if not ClassDB.class_exists("Logger"):
		push_warning("mcdk_stdio_bridge is off: it needs Godot 4.5 or later.")
		return
	var file: String = "editor.gd" if Engine.is_editor_hint() else "runtime.gd"
	_half = load(get_script().resource_path.get_base_dir().path_join(file)).new()
	_half.start(self)


func _exit_tree() -> void:
	if _half != null:
		_half.stop()
		_half = null
