extends RefCounted
## send_input. Events go through Input, as real ones do, so both polling and handlers see them.

const Call := preload("../call.gd")
const Writer := preload("../values/writer.gd")

const BUTTONS: Dictionary = {"left": MOUSE_BUTTON_LEFT, "right": MOUSE_BUTTON_RIGHT, "middle": MOUSE_BUTTON_MIDDLE}
## What browsers and keyboards call the keys that Godot names otherwise.
const KEY_NAMES: Dictionary = {
	"esc": "escape", "return": "enter", "del": "delete", "control": "ctrl", "cmd": "meta",
	"arrowleft": "left", "arrowright": "right", "arrowup": "up", "arrowdown": "down",
}
const HEADLESS_SIZE: Vector2i = Vector2i(64, 64)


func send_input(call: Call) -> Variant:
	var steps: Array = call.argument("events")
	var events: Array[InputEvent] = []
	for step: Dictionary in steps:
		events.append(_event(call, step))
	if call.has_failed():
		return null
	await call.tree.process_frame
	for index: int in steps.size():
		var event: InputEvent = events[index]
		var pressed: Variant = steps[index].get("pressed")
		if event is InputEventMouseButton:
			var motion: InputEventMouseMotion = InputEventMouseMotion.new()
			motion.position = event.position
			motion.global_position = event.position
			await _deliver(call, motion)
		if pressed != false:
			await _deliver(call, _with_state(event, true))
		if steps[index].get("hold_ms"):
			await call.tree.create_timer(steps[index].hold_ms / 1000.0, true, false, true).timeout
		if pressed != true:
			await _deliver(call, _with_state(event, false))
	return {"sent": steps.size()}


## Returns once the event has been handled, and a physics step and a frame have seen its state.
static func _deliver(call: Call, event: InputEvent) -> void:
	call.watch.thread = OS.get_thread_caller_id()
	Input.parse_input_event(event)
	Input.flush_buffered_events()
	call.watch.thread = 0
	await call.tree.physics_frame
	await call.tree.process_frame


static func _with_state(event: InputEvent, pressed: bool) -> InputEvent:
	var copy: InputEvent = event.duplicate()
	copy.set("pressed", pressed)
	if pressed and copy is InputEventMouseButton:
		copy.button_mask = 1 << (copy.button_index - 1)
	return copy


static func _event(call: Call, step: Dictionary) -> InputEvent:
	if step.get("key") != null:
		return _key(call, step.key)
	if step.get("action") == null:
		return _click(call, step)
	if not InputMap.has_action(step.action):
		var own: Array = InputMap.get_actions().filter(func(name: StringName) -> bool: return not name.begins_with("ui_"))
		var remedy: String = "Use a ui_ action or one of %s." % Writer.write(own)
		return call.refuse("There is no action %s." % Writer.brief(step.action), remedy)
	var event: InputEventAction = InputEventAction.new()
	event.action = step.action
	return event


static func _key(call: Call, name: String) -> InputEvent:
	var is_character: bool = name.length() == 1 and name.unicode_at(0) >= KEY_SPACE
	var modifiers: Array = [name] if is_character else Array(name.to_lower().split("+"))
	modifiers = modifiers.map(func(part: String) -> String: return KEY_NAMES.get(part, part))
	var key: String = modifiers.pop_back()
	var is_printable: bool = key.length() == 1 and key.unicode_at(0) >= KEY_SPACE
	var code: int = key.to_upper().unicode_at(0) if is_printable else OS.find_keycode_from_string(key)
	if code & KEY_CODE_MASK == KEY_NONE or not modifiers.all(["ctrl", "shift", "alt", "meta"].has):
		var remedy: String = "Give one character, or a name such as Enter, Left or Ctrl+S."
		return call.refuse("There is no key %s." % Writer.brief(name), remedy)
	var event: InputEventKey = InputEventKey.new()
	event.keycode = (code & KEY_CODE_MASK) as Key
	event.physical_keycode = event.keycode
	event.key_label = event.keycode
	for modifier: String in modifiers:
		event.set(modifier + "_pressed", true)
	if is_character:
		event.unicode = name.unicode_at(0)
	elif (is_printable or code == KEY_SPACE) and modifiers.all(["shift"].has):
		event.unicode = code
	return event


static func _click(call: Call, step: Dictionary) -> InputEvent:
	var root: Window = call.tree.root
	# A headless window has a token size, and clicks outside it would miss.
	if DisplayServer.get_name() == "headless" and root.size == HEADLESS_SIZE:
		root.size = Vector2i(
			ProjectSettings.get_setting("display/window/size/viewport_width"),
			ProjectSettings.get_setting("display/window/size/viewport_height")
		)
	var point: Vector2 = Vector2(step.x, step.y)
	if not root.get_visible_rect().has_point(point):
		return call.refuse("%s is outside the viewport, of size %s." % [point, root.get_visible_rect().size], "Click inside it.")
	var event: InputEventMouseButton = InputEventMouseButton.new()
	event.button_index = BUTTONS.get(step.get("button"), MOUSE_BUTTON_LEFT)
	event.position = root.get_final_transform() * point
	event.global_position = event.position
	return event
