extends RefCounted
## Turns JSON into the Variant that a slot takes, or refuses the call. The engine would convert a
## wrong value to a default, or ignore it, in silence.

const Call := preload("../call.gd")
const Paths := preload("../tools/paths.gd")
const Slot := preload("slot.gd")
const Types := preload("types.gd")
const Writer := preload("writer.gd")

const SPECIAL_FLOATS: Dictionary = {"inf": INF, "-inf": -INF, "nan": NAN}
const REMEDY: String = 'Give the value in the form that get_property shows, such as {"x":1,"y":2} for a Vector2.'

var _call: Call


func _init(call: Call) -> void:
	_call = call


## `where` names the value in a refusal. Check the call for one before using the result.
func read(given: Variant, slot: Slot, where: String) -> Variant:
	given = _unquoted(given, slot.type)
	var value: Variant = given
	var type: int = slot.type
	if given is Dictionary and given.has("$cut"):
		return _call.refuse("%s is a value that was cut short." % where, "Give the whole value.")
	if given is Dictionary and given.has("$type"):
		var tag: String = str(given["$type"])
		var tagged: int = TYPE_OBJECT if tag in ["Node", "Resource"] else Types.named(tag)
		if tagged <= TYPE_NIL:
			return _call.refuse("%s has the unknown $type %s." % [where, Writer.brief(tag)], REMEDY)
		if type != TYPE_NIL and type != tagged:
			return _mismatch(given, slot, where)
		type = tagged
		value = given.get("value", given)
	elif type == TYPE_NIL:
		type = typeof(given)
	if typeof(given) == TYPE_NIL and type in [TYPE_NIL, TYPE_OBJECT]:
		return null
	var made: Variant = _make(value, type, slot, where)
	if typeof(made) == TYPE_NIL:
		return _mismatch(given, slot if slot.type != TYPE_NIL else Slot.new(type), where)
	return made


## For a variable with no declared type, such as `var speed = 2.0`. The game relies on the type that it `held`, so
## only null or a $type changes that.
func read_like(given: Variant, held: Variant, where: String) -> Variant:
	var type: int = typeof(held) if held != null else TYPE_NIL
	given = _unquoted(given, type)
	if typeof(given) == TYPE_NIL or (given is Dictionary and given.has("$type")):
		return read(given, Slot.new(), where)
	var is_fraction: bool = type == TYPE_INT and (given is float or (given is String and given.is_valid_float()))
	var slot: Slot = Slot.new(TYPE_FLOAT) if is_fraction and _integer(given) == null else Slot.holding(held)
	var made: Variant = read(given, slot if type != TYPE_NIL else Slot.new(), where)
	if _call.has_failed() and type != TYPE_NIL:
		_call.failure.remedy += ' To change its type, give one, as in {"$type":"String","value":"a"}.'
	return made


## Some hosts send a value as JSON text when the tool's schema gives it no type.
static func _unquoted(given: Variant, type: int) -> Variant:
	if given is not String or type in [TYPE_NIL, TYPE_STRING, TYPE_STRING_NAME, TYPE_NODE_PATH]:
		return given
	var may_be_json: bool = type in [TYPE_BOOL, TYPE_FLOAT] or given.left(1) in ["{", "["] or given == "null"
	# The engine's JSON would make floats of the integers. Its other parser is given nothing but JSON.
	return str_to_var(given) if may_be_json and JSON.new().parse(given) == OK else given


func _mismatch(given: Variant, slot: Slot, where: String) -> Variant:
	var shown: String = Writer.brief(given)
	if given is Dictionary and given.has("$type"):
		var members: Dictionary = given.duplicate()
		members.erase("$type")
		shown = "the %s %s" % [given["$type"], Writer.brief(members)]
	return _call.refuse("%s takes %s, not %s." % [where, slot.describe(), shown], REMEDY)


## Null if `value` does not fit.
func _make(value: Variant, type: int, slot: Slot, where: String) -> Variant:
	match type:
		TYPE_BOOL:
			return value if value is bool else null
		TYPE_INT:
			return _integer(value)
		TYPE_FLOAT:
			return float(value) if value is float or value is int else SPECIAL_FLOATS.get(value)
		TYPE_STRING, TYPE_STRING_NAME, TYPE_NODE_PATH:
			return type_convert(value, type) if value is String else null
		TYPE_ARRAY:
			return _array(value, slot, where) if value is Array else null
		TYPE_DICTIONARY:
			return _dictionary(value, slot, where) if value is Dictionary else null
		TYPE_OBJECT:
			return _object(value, slot)
	if type in Types.PACKED:
		return _packed(value, type, where) if value is Array else null
	if type == TYPE_COLOR and value is String:
		var color: Color = Color.from_string(value, Color(-1, 0, 0))
		return color if color.r >= 0 else null
	return _struct(value, type, where) if type in Types.FIELDS else null


static func _integer(value: Variant) -> Variant:
	if value is float and value == floorf(value) and absf(value) <= 2.0 ** 53:
		return int(value)
	if value is String and value.is_valid_int():
		var limit: String = "9223372036854775808" if value.begins_with("-") else "9223372036854775807"
		var digits: String = value.lstrip("+-").lpad(limit.length(), "0")
		return value.to_int() if digits.length() == limit.length() and digits <= limit else null
	return value if value is int else null


func _struct(value: Variant, type: int, where: String) -> Variant:
	var names: Array = Types.FIELDS[type]
	var fields: Dictionary = {}
	if value is Dictionary:
		fields = value.duplicate()
		fields.erase("$type")
	elif value is Array and value.size() <= names.size():
		for index: int in value.size():
			fields[names[index]] = value[index]
	if type == TYPE_COLOR:
		fields.get_or_add("a", 1.0)
	if fields.size() != names.size() or not fields.has_all(names):
		return null
	var made: Variant = type_convert(null, type)
	for name: String in names:
		var field: Variant = read(fields[name], Slot.new(typeof(made[name])), where + "." + name)
		if _call.has_failed():
			return null
		made[name] = field
		if not Types.is_same_value(field, made[name]):
			return _call.refuse("%s.%s does not fit in 32 bits." % [where, name], "Give a smaller number.")
	return made


func _array(items: Array, slot: Slot, where: String) -> Variant:
	var made: Array = slot.empty_array()
	var item_slot: Slot = slot.item if slot.item else Slot.new()
	for index: int in items.size():
		var item: Variant = read(items[index], item_slot, "%s[%d]" % [where, index])
		if _call.has_failed():
			return null
		made.append(item)
	return made


func _packed(items: Array, type: int, where: String) -> Variant:
	var slot: Slot = Slot.new(TYPE_ARRAY)
	slot.item = Slot.new(Types.PACKED[type])
	var plain: Variant = _array(items, slot, where)
	if plain == null:
		return null
	var made: Variant = type_convert(plain, type)
	for index: int in items.size():
		if not Types.is_same_value(plain[index], made[index]):
			return _call.refuse("%s[%d] does not fit in a %s." % [where, index, type_string(type)], "Give a smaller number.")
	return made


func _dictionary(members: Dictionary, slot: Slot, where: String) -> Variant:
	var entries: Variant = members.get("entries")
	if not members.has("$type"):
		entries = members.keys().map(func(key: String) -> Array: return [key, members[key]])
	if entries is not Array:
		return null
	var made: Dictionary = slot.empty_dictionary()
	for entry: Variant in entries:
		if entry is not Array or entry.size() != 2:
			return null
		var key: Variant = read(entry[0], slot.key if slot.key else Slot.new(), "A key of " + where)
		var item: Variant = read(entry[1], slot.item if slot.item else Slot.new(), "%s[%s]" % [where, str(key).left(40)])
		if _call.has_failed():
			return null
		made[key] = item
	return made


func _object(value: Variant, slot: Slot) -> Variant:
	var found: Object = null
	var path: Variant = value.get("path") if value is Dictionary else value
	if path is String:
		found = Paths.load_resource(_call, path) if "://" in path else _call.find_node(path)
	elif value is Dictionary:
		var id: Variant = _integer(value.get("id"))
		found = instance_from_id(id) if id != null and is_instance_id_valid(id) else null
	if found == null and (path is String or (value is Dictionary and value.has("id"))):
		var place: String = Writer.brief(path if path is String else value.id)
		return _call.refuse("There is no node or object at %s." % place, "Look it up with find_nodes.")
	return found if found != null and slot.admits(found) else null
