extends RefCounted
## One tool call: its arguments, and its content or failure. The bridge has checked the arguments
## against the tool's schema.

const Journal := preload("journal.gd")
const Writer := preload("values/writer.gd")

const PAGE_SIZE: int = 200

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


## A filter argument as a pattern for matchn. One without wildcards matches any part.
func pattern(name: String) -> String:
	var filter: String = argument(name, "")
	# Runs of stars mean no more than one, and matchn takes exponential time over them.
	var wild: String = filter if "*" in filter or "?" in filter else "*%s*" % filter
	return RegEx.create_from_string("\\*+").sub(wild, "*", true)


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
	var path: String = argument(name, default)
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
static func outcome(function: Callable, values: Array) -> Dictionary:
	var value: Variant = function.callv(values)
	if is_instance_valid(value) and value.is_class("GDScriptFunctionState"):
		value = await value.completed
	return {"value": value}


## The line that answers the bridge.
func reply() -> String:
	if has_failed():
		return Writer.write({"failure": failure})
	return Writer.write({"result": {"content": content, "isError": false}})
