extends RefCounted
## One tool call: its arguments, and its content or failure. The bridge has checked the arguments
## against the tool's schema.

const Journal := preload("journal.gd")
const Writer := preload("values/writer.gd")

const PAGE_SIZE: int = 200
const MAX_FILTER_CHARS: int = 1000

var tool: String
var arguments: Dictionary
var content: Array[Dictionary] = []
## Empty, or the fate, cause and remedy that the bridge puts into words.
var failure: Dictionary = {}

# Set before a tool runs on the main thread.
var autoload: Node
var tree: SceneTree
var journal: Journal
var watch: Journal.Watch


func _init(request: Dictionary) -> void:
	tool = str(request.get("tool"))
	arguments = request.arguments if request.get("arguments") is Dictionary else {}


func argument(name: String, default: Variant = null) -> Variant:
	var given: Variant = arguments.get(name)
	return default if typeof(given) == TYPE_NIL else given


## Models also send empty text for "not given".
func text(name: String, default: String) -> String:
	return argument(name) if argument(name) else default


## A filter argument, in any case, or null after refusing the call. One without wildcards matches any part.
## String.matchn takes exponential time over many stars; here each piece keeps the first place that fits.
func pattern(name: String) -> RegEx:
	var filter: String = argument(name, "")
	if filter.length() > MAX_FILTER_CHARS:
		return refuse("%s is longer than %d characters." % [name, MAX_FILTER_CHARS], "Give a shorter one.")
	var wild: String = filter if "*" in filter or "?" in filter else "*%s*" % filter
	var pieces: PackedStringArray = [""]
	for character: String in wild:
		if character == "*":
			pieces.append("")
		else:
			pieces[-1] += "." if character == "?" else "\\x{%x}" % character.unicode_at(0)
	return RegEx.create_from_string("(*UTF)(?is)^(?>%s$)" % ")(?>.*?".join(pieces))


func say(value: Variant) -> void:
	content.append({"type": "text", "text": Writer.write(value)})


## Fails a call that has changed nothing. Returns null, for `return call.refuse(...)`.
func refuse(cause: String, remedy: String) -> Variant:
	return fail("refused", cause, remedy)


## The first failure stands.
func fail(fate: String, cause: String, remedy: String) -> Variant:
	if failure.is_empty():
		failure = {"fate": fate, "cause": cause, "remedy": remedy}
	return null


func has_failed() -> bool:
	return not failure.is_empty()


## A path is absolute, or starts at the current scene or else at /root.
func find_node(path: String) -> Node:
	if path.is_empty() or ":" in path:
		return null
	var found: Node = tree.current_scene.get_node_or_null(path) if tree.current_scene else null
	return found if found else tree.root.get_node_or_null(path)


## The node that an argument names, or null after refusing the call.
func node(name: String, default: String = "") -> Node:
	var path: String = text(name, default)
	var found: Node = find_node(path)
	if found == null:
		refuse("There is no node at %s." % Writer.brief(path), "Look it up with find_nodes or get_scene_tree.")
	return found


## The part of `items` that the offset argument asks for, each as `describe` gives it.
func page(name: String, items: Array, describe: Callable) -> Dictionary:
	var start: int = int(minf(argument("offset", 0), items.size()))
	var end: int = mini(start + PAGE_SIZE, items.size())
	var found: Dictionary = {"total": items.size()}
	if end < items.size():
		found["note"] = "Cut at %d. Pass offset %d for the next part, or ask for less." % [PAGE_SIZE, end]
	found[name] = items.slice(start, end).map(describe)
	return found


## Waits for a function that awaits. A plain await would also wait for a Signal that it returns.
static func outcome(object: Object, method: String, values: Array) -> Dictionary:
	# Only Object.callv reports arguments that are not accepted, but an object that is inside it cannot be freed.
	var value: Variant = Callable(object, method).call() if method == "free" else object.callv(method, values)
	if is_instance_valid(value) and value.is_class("GDScriptFunctionState"):
		value = await value.completed
	return {"value": value}


## The line that answers the bridge.
func reply() -> String:
	if has_failed():
		return Writer.write({"failure": failure})
	return Writer.write({"result": {"content": content, "isError": false}})
