@tool
extends EditorDebuggerPlugin
## The half that runs in the editor. A game cannot leave the debugger by itself, so this does it on
## request, and tells the game whenever it has been stopped. halt.gd is the other end.

var _plugin: EditorPlugin


func start(_autoload: Node) -> void:
	_plugin = EditorPlugin.new()
	_plugin.add_debugger_plugin(self)


func stop() -> void:
	_plugin.remove_debugger_plugin(self)
	_plugin.free()


func _setup_session(session_id: int) -> void:
	get_session(session_id).breaked.connect(_on_stopped.bind(session_id))


func _on_stopped(_can_debug: bool, session_id: int) -> void:
	get_session(session_id).send_message("mcdk_bridge:stopped")


func _has_capture(capture: String) -> bool:
	return capture == "mcdk_bridge"


func _capture(message: String, _data: Array, session_id: int) -> bool:
	if message != "mcdk_bridge:continue":
		return false
	get_session(session_id).send_message("continue")
	return true
