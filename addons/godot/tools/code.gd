extends RefCounted
## execute_code.

const Call := preload("../call.gd")
const Context := preload("context.gd")
const Journal := preload("../journal.gd")

## Journal.CODE_HEADER_LINES long. A project may count these warnings as errors in its own scripts.
const HEADER: String = """extends "%s"
@warning_ignore_start("untyped_declaration", "inferred_declaration", "inference_on_variant", \
"unsafe_property_access", "unsafe_method_access", "unsafe_call_argument", "unsafe_cast", "return_value_discarded")
func %s():
"""
const COMPILE_SPIN_MSEC: int = 100

## A comment, a string, a bracket, an escaped line break, or a real one with (group 2) the character
## that indents the code after it.
var _pieces: RegEx = RegEx.create_from_string(
	r'''(?s)#[^\n]*+|"{3}(?:[^"\\]++|\\.|"(?!""))*+"{3}|'{3}(?:[^'\\]++|\\.|'(?!''))*+'{3}|'''
	+ r'''"(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'|[(\[{]|[)\]}]|\\\n|(\n)([ \t](?=[ \t]*+[^\s#]))?'''
)
var _count: int = 0


func execute_code(call: Call) -> Variant:
	_count += 1
	var function: String = "_bridge_code_%d" % _count
	call.watch.functions = [function]
	var script: GDScript = GDScript.new()
	var base: String = (Context as Script).resource_path
	script.source_code = HEADER % [base, function] + _indented(call.argument("code"))
	var faults: PackedStringArray = await _compile(script, call)
	if not faults.is_empty():
		var cause: String = "The code does not compile: %s." % "\n".join(faults)
		call.watch.faults.clear()
		return call.refuse(cause, "Correct it: it is the body of a GDScript function.")
	var context: Context = script.new()
	context.node = call.node("context_node", "." if call.tree.current_scene else "/root")
	context.tree = call.tree
	if call.has_failed():
		return null
	var result: Dictionary = await Call.outcome(context, function, [])
	if "return" not in call.argument("code"):
		result["note"] = "The code has no return, so it gives no value."
	return result


## Indents with the character that the code itself uses, and leaves the text of its strings alone.
func _indented(code: String) -> String:
	var text: String = "\n" + code.replace("\r\n", "\n") + "\n"
	var lines: PackedStringArray = []
	var outer: String = ""
	var inner: String = ""
	var margin: String = ""
	var brackets: int = 0
	var start: int = 1
	for piece: RegExMatch in _pieces.search_all(text):
		var first: String = text[piece.get_start()]
		brackets += int(first in "([{") - int(first in ")]}")
		if first != "\n":
			continue
		if piece.get_start() > 0:
			lines.append(text.substr(start, piece.get_start() - start))
			start = piece.get_start() + 1
		# Inside brackets only a lambda's indentation matters, so any outside them goes first.
		if brackets == 0:
			outer += piece.get_string(2)
		else:
			inner += piece.get_string(2)
	var indent: String = (outer + inner + "\t")[0]
	for line: String in lines:
		if not line.strip_edges().is_empty() and not line.strip_edges().begins_with("#"):
			margin = line.left(line.length() - line.lstrip(" \t").length())
			break
	# The last statement lets code that is only comments compile.
	lines.append(margin + "pass\n")
	return indent + ("\n" + indent).join(lines)


## Returns the faults. A debugger stops for a parse error on the main thread only, so that is avoided.
func _compile(script: GDScript, call: Call) -> PackedStringArray:
	if not EngineDebugger.is_active():
		return _reload(script, call.journal)
	var thread: Thread = Thread.new()
	thread.start(_reload.bind(script, call.journal))
	var spin_until_msec: int = Time.get_ticks_msec() + COMPILE_SPIN_MSEC
	while thread.is_alive():
		if Time.get_ticks_msec() < spin_until_msec:
			OS.delay_usec(100)
		else:
			# A preload may need the main thread.
			await call.tree.process_frame
	return thread.wait_to_finish()


func _reload(script: GDScript, journal: Journal) -> PackedStringArray:
	var watch: Journal.Watch = journal.watch()
	var error: Error = script.reload()
	journal.unwatch(watch)
	if error == OK:
		return []
	return watch.faults if not watch.faults.is_empty() else PackedStringArray([error_string(error)])
