extends RefCounted
## Runs a call on the main thread, and fails it if it made the engine log a fault.

const Call := preload("../call.gd")
const Journal := preload("../journal.gd")
const Writer := preload("../values/writer.gd")

const SCENE_CHANGE_FRAMES: int = 2

## Each public method of these is the tool of that name. It takes the Call and returns a Dictionary.
var _groups: Array[RefCounted] = [
	preload("code.gd").new(),
	preload("engine.gd").new(),
	preload("input.gd").new(),
	preload("members.gd").new(),
	preload("nodes.gd").new(),
	preload("resources.gd").new(),
]
var _tools: Dictionary = {}
var _autoload: Node
var _journal: Journal
var _had_scene: bool = false


func _init(autoload: Node, journal: Journal) -> void:
	_autoload = autoload
	_journal = journal
	for group: RefCounted in _groups:
		for method: Dictionary in group.get_script().get_script_method_list():
			if method.name[0] not in "_@":
				_tools[method.name] = Callable(group, method.name)


func run(call: Call) -> void:
	if call.tool == "batch":
		await _run_batch(call)
	elif call.tool in _tools:
		await _run_one(call)
	else:
		call.refuse("The add-on has no tool %s." % Writer.brief(call.tool), "Run setup again, then restart the game.")


func _run_one(call: Call) -> void:
	call.autoload = _autoload
	call.tree = _autoload.get_tree()
	call.journal = _journal
	# A scene change that the last call began leaves no scene for a moment, and paths would start at /root.
	for _frame: int in SCENE_CHANGE_FRAMES:
		if _had_scene and call.tree.current_scene == null:
			await call.tree.process_frame
	_had_scene = call.tree.current_scene != null
	call.watch = _journal.watch()
	var task: Task = Task.new()
	task.start(_tools[call.tool], call)
	_journal.halt.clear()
	if not task.is_done:
		# The rest of the game runs while the tool waits, and what that logs is not the call's.
		call.watch.thread = 0
		await task.done
	_journal.unwatch(call.watch)
	var result: Dictionary = task.result if task.result is Dictionary else {}
	if not call.watch.lines.is_empty():
		result["log"] = Array(call.watch.lines)
	if call.watch.skipped > 0:
		result["log_note"] = "%d more entries; see get_logs." % call.watch.skipped
	if call.watch.faults.is_empty():
		call.say(result)
	elif call.has_failed():
		call.failure.cause += " The game reported: %s." % "\n".join(call.watch.faults)
	else:
		var cause: String = "The game reported a fault: %s\nIt gave %s." % ["\n".join(call.watch.faults), Writer.write(result)]
		call.fail("ran", cause, "What it did before the fault stands. Correct the cause before you repeat it.")


func _run_batch(batch: Call) -> void:
	var requests: Array = batch.argument("calls", [])
	for index: int in requests.size():
		var call: Call = Call.new(requests[index])
		await run(call)
		if call.has_failed():
			var cause: String = "Call %d of %d, %s, failed, and none after it ran. " % [index + 1, requests.size(), call.tool]
			cause += call.failure.cause
			if index > 0:
				var texts: Array = batch.content.map(func(item: Dictionary) -> String: return item.get("text", "an image"))
				var own: String = "It changed nothing. " if call.failure.fate == "refused" else ""
				cause += "\n%sThe calls before it gave:\n%s" % [own, "\n".join(texts)]
			batch.fail("ran" if index > 0 else call.failure.fate, cause, call.failure.remedy)
			return
		batch.content.append_array(call.content)


## Tells a tool that has ended from one that waits for later frames.
class Task:
	signal done

	var is_done: bool = false
	var result: Variant

	func start(tool: Callable, call: Call) -> void:
		result = await tool.call(call)
		is_done = true
		done.emit()
