extends RefCounted
## Reads a request. The engine's JSON parser makes every number a float, and not always the nearest
## one, so the bridge sends a number as a marked string: MARK, then i and its digits, or f and its
## eight bytes in hex. A real string that starts with MARK has MARK and s put before it.

const MARK: String = "\u0001"


## An empty dictionary if the line holds no JSON object.
static func read(line: PackedByteArray) -> Dictionary:
	var json: JSON = JSON.new()
	if json.parse(line.get_string_from_utf8()) != OK or json.data is not Dictionary:
		return {}
	return _restore(json.data)


static func _restore(value: Variant) -> Variant:
	if value is String and value.begins_with(MARK):
		var rest: String = value.substr(2)
		if value.begins_with(MARK + "i"):
			return rest.to_int()
		if value.begins_with(MARK + "f") and rest.length() == 16:
			return rest.hex_decode().decode_double(0)
		return rest
	if value is Array:
		var items: Array = []
		for item: Variant in value:
			items.append(_restore(item))
		return items
	if value is Dictionary:
		var members: Dictionary = {}
		for key: String in value:
			members[_restore(key)] = _restore(value[key])
		return members
	return value
