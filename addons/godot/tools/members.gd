extends RefCounted
## The tools that read and write a node's properties and call its methods.

const Call := preload("../call.gd")
const Properties := preload("properties.gd")
const Reader := preload("../values/reader.gd")
const Record := preload("../net/record.gd")
const Slot := preload("../values/slot.gd")
const Types := preload("../values/types.gd")
const Writer := preload("../values/writer.gd")

const MIN_SIMILARITY: float = 0.5
## For a property that the engine works out from others, as it does global_position from the parent's.
const DERIVED_SLACK: float = 0.001
## These ignore an unknown property or a wrong value in silence.
const UNCHECKED_SETTERS: Array[String] = ["set", "set_deferred", "set_indexed"]


func get_property(call: Call) -> Variant:
	var node: Node = call.node("node_path")
	var name: String = call.argument("property_name")
	if node == null or _slot(call, node, name) == null:
		return null
	return {"value": node.get_indexed(name)}


func set_property(call: Call) -> Variant:
	var node: Node = call.node("node_path")
	var name: String = call.argument("property_name")
	var slot: Slot = _slot(call, node, name) if node else null
	if slot == null:
		return null
	var given: Variant = call.argument("value")
	var before: Variant = node.get_indexed(name)
	var reader: Reader = Reader.new(call)
	var wanted: Variant = reader.read(given, slot, name) if slot.type != TYPE_NIL else reader.read_like(given, before, name)
	if call.has_failed():
		return null
	node.set_indexed(name, wanted)
	var after: Variant = node.get_indexed(name) if is_instance_valid(node) else null
	if not Types.is_same_value(wanted, after, slot.slack) and call.watch.faults.is_empty():
		var cause: String = "%s was set to %s, but reads back as %s." % [name, Writer.brief(wanted), Writer.brief(after)]
		return call.fail("ran", cause, "It is read-only, or a setter or the engine limits it. Give a value that it accepts.")
	return {"value": after, "previous": before}


func call_method(call: Call) -> Variant:
	var node: Node = call.node("node_path")
	if node == null:
		return null
	# A script's methods come last, and go before the engine's.
	var methods: Array[Dictionary] = node.get_method_list()
	if node.get_script() != null:
		var own: Array[Dictionary] = node.get_script().get_script_method_list()
		own.reverse()
		methods.append_array(own)
	var method: Dictionary = _named(call, methods, call.argument("method_name"), "%s has no method" % node.get_path())
	if method.is_empty():
		return null
	if not node.has_method(method.name):
		return call.refuse("%s has no script that defines %s." % [node.get_path(), method.name], "See get_node_info.")
	if method.name in UNCHECKED_SETTERS:
		return call.refuse("%s does not say whether a write took." % method.name, "Use set_property.")
	var given: Array = call.argument("arguments", [])
	var is_too_many: bool = given.size() > method.args.size() and method.flags & METHOD_FLAG_VARARG == 0
	if is_too_many or given.size() < method.args.size() - method.default_args.size():
		var cause: String = "The argument count is wrong: %s was given %d." % [Properties.signature(method), given.size()]
		return call.refuse(cause, "Give one value for each parameter; those with ? are optional.")
	var arguments: Array = []
	for index: int in given.size():
		var slot: Slot = Slot.declared(method.args[index]) if index < method.args.size() else Slot.new()
		arguments.append(Reader.new(call).read(given[index], slot, "Argument %d of %s" % [index + 1, method.name]))
	if call.has_failed():
		return null
	call.watch.functions = [method.name]
	return await Call.outcome(node, method.name, arguments)


## Follows a name such as "position:x" or "material:albedo_color". Null after refusing the call.
static func _slot(call: Call, node: Node, path: String) -> Slot:
	var holder: Variant = node
	var slot: Slot
	var place: String = str(node.get_path())
	var slack: float = 0.0
	for name: String in path.split(":"):
		var info: Dictionary
		if typeof(holder) == TYPE_OBJECT and is_instance_valid(holder):
			if holder is Record:
				return call.refuse("%s holds the bridge's secrets." % place, "Give another property.")
			info = _named(call, Properties.all(holder), name, "%s has no property" % place)
			if info.is_empty():
				return null
			slack = 0.0 if info.usage & (PROPERTY_USAGE_STORAGE | PROPERTY_USAGE_SCRIPT_VARIABLE) else DERIVED_SLACK
		elif name not in Types.FIELDS.get(typeof(holder), []) and not (typeof(holder) == TYPE_DICTIONARY and holder.has(name)):
			return call.refuse("%s has no part %s." % [place, Writer.brief(name)], "Read it whole with get_property.")
		var is_entry: bool = typeof(holder) == TYPE_DICTIONARY
		var entry_slot: Slot = Slot.holding(holder).item if is_entry else null
		holder = holder.get(name) if not info.is_empty() else holder[name]
		if is_entry:
			slot = entry_slot if entry_slot else Slot.new()
		elif info.is_empty() or (info.type in [TYPE_ARRAY, TYPE_DICTIONARY] and info.type == typeof(holder)):
			slot = Slot.holding(holder)
		else:
			slot = Slot.declared(info)
		place += ":" + name
	slot.slack = slack
	return slot


## The last entry of that name, or an empty one after refusing the call.
static func _named(call: Call, entries: Array[Dictionary], name: String, lack: String) -> Dictionary:
	var index: int = entries.rfind_custom(func(entry: Dictionary) -> bool: return entry.name == name)
	if index >= 0:
		return entries[index]
	var remedy: String = "See what it has with get_node_info."
	var best: float = MIN_SIMILARITY
	for entry: Dictionary in entries:
		var similarity: float = name.left(Writer.BRIEF_CHARS).similarity(entry.name)
		if similarity > best:
			best = similarity
			remedy = "Did you mean %s?" % entry.name
	call.refuse("%s %s." % [lack, Writer.brief(name)], remedy)
	return {}
