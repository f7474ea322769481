extends RefCounted
## Knows whether the main thread is held by a debugger. The engine has no query for that, so a halt
## is a sign of one (a script fault, the terminal debugger's banner, word from the editor) after
## which the main thread does not come back. A call that is merely slow gives no sign.

const PATIENCE_MSEC: int = 2000
const CAPTURE: StringName = &"mcdk_bridge"

## While a call loads a file. The engine stops for a parse error there before it logs one.
var is_loading: bool = false

var _mutex: Mutex = Mutex.new()
var _reason: String = ""
var _since_msec: int = 0


func start() -> void:
	EngineDebugger.register_message_capture(CAPTURE, _on_editor_message)


func stop() -> void:
	EngineDebugger.unregister_message_capture(CAPTURE)


## The engine logs a script fault just before it enters the debugger.
func note_fault(fault: String, is_ours: bool) -> void:
	if _suspect(fault) and is_ours:
		EngineDebugger.send_message("mcdk_bridge:continue", [])


func note_print(text: String) -> void:
	if text.begins_with("Debugger Break, Reason:"):
		_suspect("a breakpoint")


func clear() -> void:
	_mutex.lock()
	_reason = ""
	_mutex.unlock()


## What the game is stopped at, or "". Any thread may ask.
func reason() -> String:
	_mutex.lock()
	var found: String = _reason if Time.get_ticks_msec() - _since_msec > PATIENCE_MSEC else ""
	_mutex.unlock()
	return found


func _on_editor_message(_message: String, _data: Array) -> bool:
	note_fault("a breakpoint or a pause", is_loading)
	return true


func _suspect(why: String) -> bool:
	if not EngineDebugger.is_active() or OS.get_thread_caller_id() != OS.get_main_thread_id():
		return false
	_mutex.lock()
	if _reason.is_empty():
		_reason = why
		clear.call_deferred()
	_since_msec = Time.get_ticks_msec()
	_mutex.unlock()
	return true
