extends Logger
## Keeps the newest prints, warnings and faults, and hands each call those that it caused.
## The engine calls it from any thread. It must never print.

const Halt := preload("halt.gd")

const MAX_ENTRIES: int = 1000
const DEFAULT_COUNT: int = 50
const MAX_PLACES: int = 8
const MAX_MESSAGE_CHARS: int = 4000
const MAX_WATCHED_ENTRIES: int = 100
const LEVELS: Array[String] = ["info", "warning", "error"]
## What the engine calls a script that has no file.
const CODE_SCHEME: String = "gdscript://"
## The lines that tools/code.gd puts before the caller's code.
const CODE_HEADER_LINES: int = 3


## Collects all that `thread` logs and, once that is 0, the faults raised under any of `functions`.
class Watch:
	var thread: int = OS.get_thread_caller_id()
	var functions: Array[String] = []
	var lines: PackedStringArray = []
	var faults: PackedStringArray = []
	var skipped: int = 0

	func add(text: String, is_fault: bool) -> void:
		if is_fault and text in faults:
			return
		if (faults if is_fault else lines).size() >= MAX_WATCHED_ENTRIES:
			skipped += 1
		elif is_fault:
			faults.append(text)
		else:
			lines.append(text)


var halt: Halt = Halt.new()
var _mutex: Mutex = Mutex.new()
var _entries: Array[Dictionary] = []
var _total: int = 0
var _watches: Array[Watch] = []
var _own_folder: String = (get_script() as Script).resource_path.get_base_dir() + "/"


func watch() -> Watch:
	var made: Watch = Watch.new()
	_mutex.lock()
	_watches.append(made)
	_mutex.unlock()
	return made


func unwatch(ended: Watch) -> void:
	_mutex.lock()
	_watches.erase(ended)
	_mutex.unlock()


## What get_logs gives: the newest `count` entries of `level` or worse, oldest first.
func read(arguments: Dictionary) -> Dictionary:
	var count: int = arguments.count if arguments.get("count") else DEFAULT_COUNT
	var level: String = arguments.level if arguments.get("level") else LEVELS[0]
	_mutex.lock()
	var kept: Array[Dictionary] = _entries.duplicate()
	var dropped: int = _total - kept.size()
	_mutex.unlock()
	var wanted: Array[String] = LEVELS.slice(LEVELS.find(level))
	kept = kept.filter(func(entry: Dictionary) -> bool: return entry.level in wanted)
	var found: Dictionary = {"entries": kept.slice(-count)}
	if kept.size() > count:
		found["note"] = "%d older entries match. Raise count to see them." % (kept.size() - count)
	elif dropped > 0:
		found["note"] = "%d older entries are gone: the newest %d are kept." % [dropped, MAX_ENTRIES]
	return found


func _log_message(message: String, error: bool) -> void:
	var text: String = _shortened(message.trim_suffix("\n"))
	halt.note_print(text.strip_edges())
	_keep({"level": "error" if error else "info", "message": text}, text, false, [])


func _log_error(
	_function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	script_backtraces: Array[ScriptBacktrace]
) -> void:
	var functions: PackedStringArray = []
	var places: PackedStringArray = []
	if error_type == ERROR_TYPE_SCRIPT:
		places.append(_place(file, line))
	for trace: ScriptBacktrace in script_backtraces:
		for frame: int in trace.get_frame_count():
			functions.append(trace.get_frame_function(frame))
			var place: String = _place(trace.get_frame_file(frame), trace.get_frame_line(frame))
			if places.size() < MAX_PLACES and not place.begins_with(_own_folder) and place not in places:
				places.append(place)
	var is_fault: bool = error_type != ERROR_TYPE_WARNING
	var entry: Dictionary = {
		"level": "error" if is_fault else "warning",
		"message": _shortened(code if rationale.is_empty() else rationale),
		"at": _place(file, line) if places.is_empty() else ", from ".join(places),
	}
	var text: String = "%s (%s)" % [entry.message, entry.at]
	var is_ours: bool = _keep(entry, text, is_fault, functions)
	if error_type == ERROR_TYPE_SCRIPT:
		halt.note_fault(text, is_ours and not functions.is_empty())


## Returns whether a call caused the entry.
func _keep(entry: Dictionary, text: String, is_fault: bool, functions: PackedStringArray) -> bool:
	var is_watched: bool = false
	_mutex.lock()
	_total += 1
	entry["frame"] = Engine.get_process_frames()
	_entries.append(entry)
	if _entries.size() > MAX_ENTRIES:
		_entries.pop_front()
	for each: Watch in _watches:
		if each.thread == OS.get_thread_caller_id() or each.functions.any(func(name: String) -> bool: return name in functions):
			each.add(text, is_fault)
			is_watched = true
	_mutex.unlock()
	return is_watched


static func _place(file: String, line: int) -> String:
	if file.begins_with(CODE_SCHEME):
		return "line %d of the code" % maxi(line - CODE_HEADER_LINES, 1)
	return "%s:%d" % [file, line]


static func _shortened(text: String) -> String:
	if text.length() <= MAX_MESSAGE_CHARS:
		return text
	return "%s [%d more characters]" % [text.left(MAX_MESSAGE_CHARS), text.length() - MAX_MESSAGE_CHARS]
