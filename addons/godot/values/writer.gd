extends RefCounted
## Any Variant as JSON text that reader.gd takes back. JSON.stringify would turn vectors into display
## text and NaN into null, and leave control characters raw.

const Types := preload("types.gd")

const MAX_ITEMS: int = 1000
const MAX_VALUES: int = 50000
## More than any result may be. A list of one long string, many times over, must not fill the memory.
const MAX_CHARS: int = 10 * 1024 * 1024
const MAX_DEPTH: int = 32
const BRIEF_CHARS: int = 200

static var _control: RegEx = RegEx.create_from_string("[\\x01-\\x1f]")

var _values_left: int = MAX_VALUES
var _chars_left: int = MAX_CHARS


static func write(value: Variant) -> String:
	return new()._value(value, 0)


## For a message.
static func brief(value: Variant) -> String:
	var text: String = write(value)
	return text if text.length() <= BRIEF_CHARS else text.left(BRIEF_CHARS) + "..."


func _quoted(text: String) -> String:
	_chars_left -= text.length()
	var escaped: String = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("\t", "\\t")
	if _control.search(escaped) != null:
		for code: int in range(1, 32):
			escaped = escaped.replace(char(code), "\\u%04x" % code)
	return '"' + escaped + '"'


static func _tagged(type: int, members: String) -> String:
	return '{"$type":"' + type_string(type) + '",' + members + "}"


func _value(value: Variant, depth: int) -> String:
	_values_left -= 1
	var type: int = typeof(value)
	match type:
		TYPE_STRING, TYPE_STRING_NAME:
			return _quoted(value)
		TYPE_NIL:
			return "null"
		TYPE_BOOL, TYPE_INT:
			return str(value)
		TYPE_FLOAT:
			if is_finite(value):
				return JSON.stringify(value, "", false, true)
			return _tagged(type, '"value":"%s"' % str(value))
		TYPE_OBJECT:
			return _object(value)
		TYPE_ARRAY, TYPE_DICTIONARY:
			if depth >= MAX_DEPTH:
				return '{"$cut":"Nested over %d deep, or inside itself. Read it with execute_code."}' % MAX_DEPTH
			return _list(value, depth + 1) if type == TYPE_ARRAY else _dictionary(value, depth + 1)
	if type in Types.FIELDS:
		return _tagged(type, _fields(value))
	if type in Types.PACKED:
		return _tagged(type, '"value":' + _list(value, depth + 1))
	return _tagged(type, '"value":' + _quoted(str(value)))


func _fields(value: Variant) -> String:
	var parts: PackedStringArray = []
	for name: String in Types.FIELDS[typeof(value)]:
		var field: Variant = value[name]
		var text: String
		if typeof(field) in Types.FIELDS:
			text = "{" + _fields(field) + "}"
		else:
			# A field has 32 bits, for which var_to_str gives 0.1 and not 0.10000000149011612.
			text = var_to_str(field) if is_finite(field) else _value(field, 0)
		parts.append('"' + name + '":' + text)
	return ",".join(parts)


func _is_full(parts: PackedStringArray) -> bool:
	return parts.size() >= MAX_ITEMS or _values_left <= 0 or _chars_left <= 0


static func _rest(count: int) -> String:
	return '"$cut":"%d more. Read them in slices with execute_code."' % count


func _list(items: Variant, depth: int) -> String:
	var parts: PackedStringArray = []
	for item: Variant in items:
		if _is_full(parts):
			parts.append("{" + _rest(items.size() - parts.size()) + "}")
			break
		parts.append(_value(item, depth))
	return "[" + ",".join(parts) + "]"


func _dictionary(members: Dictionary, depth: int) -> String:
	var parts: PackedStringArray = []
	var keys: Array = members.keys().slice(0, MAX_ITEMS)
	var is_plain: bool = true
	for key: Variant in keys:
		is_plain = is_plain and typeof(key) in [TYPE_STRING, TYPE_STRING_NAME] and key != "$type" and key != "$cut"
	for key: Variant in keys:
		if _is_full(parts):
			break
		if is_plain:
			parts.append(_quoted(key) + ":" + _value(members[key], depth))
		else:
			parts.append("[" + _value(key, depth) + "," + _value(members.get(key), depth) + "]")
	if parts.size() < members.size():
		var rest: String = _rest(members.size() - parts.size())
		parts.append(rest if is_plain else "{" + rest + "}")
	if is_plain:
		return "{" + ",".join(parts) + "}"
	return _tagged(TYPE_DICTIONARY, '"entries":[' + ",".join(parts) + "]")


func _object(object: Variant) -> String:
	if not is_instance_valid(object):
		return "null"
	var kind: String = "Object"
	# An id is text, because hosts round numbers of its size.
	var place: String = '"id":"%d"' % object.get_instance_id()
	if object is Node and object.is_inside_tree():
		kind = "Node"
		place = '"path":' + _quoted(str(object.get_path()))
	elif object is Resource and not object.is_built_in():
		kind = "Resource"
		place = '"path":' + _quoted(object.resource_path)
	return '{"$type":"%s","class":"%s",%s}' % [kind, object.get_class(), place]
