extends RefCounted
## What the reader and the writer both know about Variant types.

## A few steps of a 32-bit float, as a part of its size.
const FLOAT_ROUNDING: float = 1e-6

## The types that JSON shows as an object of their fields.
const FIELDS: Dictionary = {
	TYPE_VECTOR2: ["x", "y"],
	TYPE_VECTOR2I: ["x", "y"],
	TYPE_VECTOR3: ["x", "y", "z"],
	TYPE_VECTOR3I: ["x", "y", "z"],
	TYPE_VECTOR4: ["x", "y", "z", "w"],
	TYPE_VECTOR4I: ["x", "y", "z", "w"],
	TYPE_QUATERNION: ["x", "y", "z", "w"],
	TYPE_COLOR: ["r", "g", "b", "a"],
	TYPE_RECT2: ["position", "size"],
	TYPE_RECT2I: ["position", "size"],
	TYPE_AABB: ["position", "size"],
	TYPE_PLANE: ["normal", "d"],
	TYPE_TRANSFORM2D: ["x", "y", "origin"],
	TYPE_BASIS: ["x", "y", "z"],
	TYPE_TRANSFORM3D: ["basis", "origin"],
	TYPE_PROJECTION: ["x", "y", "z", "w"],
}

## The type of the items in each packed array.
const PACKED: Dictionary = {
	TYPE_PACKED_BYTE_ARRAY: TYPE_INT,
	TYPE_PACKED_INT32_ARRAY: TYPE_INT,
	TYPE_PACKED_INT64_ARRAY: TYPE_INT,
	TYPE_PACKED_FLOAT32_ARRAY: TYPE_FLOAT,
	TYPE_PACKED_FLOAT64_ARRAY: TYPE_FLOAT,
	TYPE_PACKED_STRING_ARRAY: TYPE_STRING,
	TYPE_PACKED_VECTOR2_ARRAY: TYPE_VECTOR2,
	TYPE_PACKED_VECTOR3_ARRAY: TYPE_VECTOR3,
	TYPE_PACKED_VECTOR4_ARRAY: TYPE_VECTOR4,
	TYPE_PACKED_COLOR_ARRAY: TYPE_COLOR,
}


## The Variant type of that name, or -1.
static func named(name: String) -> int:
	for type: int in TYPE_MAX:
		if type_string(type) == name:
			return type
	return -1


## The file behind a class_name, if the editor has imported the project, or "".
static func global_path(name: String) -> String:
	for entry: Dictionary in ProjectSettings.get_global_class_list():
		if entry["class"] == name:
			return entry.path
	return ""


## `name` is an engine class or a script's class_name.
static func is_a(object: Object, name: String) -> bool:
	var script: Script = object.get_script()
	while script != null:
		if script.get_global_name() == name:
			return true
		script = script.get_base_script()
	return object.is_class(name)


## Whether a write took: equal, but for the rounding of a float to 32 bits and for `slack`.
static func is_same_value(wanted: Variant, found: Variant, slack: float = 0.0) -> bool:
	var type: int = typeof(wanted)
	if type in [TYPE_STRING, TYPE_STRING_NAME] and typeof(found) in [TYPE_STRING, TYPE_STRING_NAME]:
		return wanted == found
	if type == TYPE_NIL:
		return found == null
	if type != typeof(found):
		return (wanted is int or wanted is float) and (found is int or found is float) and wanted == found
	if type == TYPE_FLOAT:
		var is_near: bool = is_finite(wanted) and absf(wanted - found) <= absf(wanted) * FLOAT_ROUNDING + slack
		return is_near or wanted == found or (is_nan(wanted) and is_nan(found))
	if type in FIELDS:
		return FIELDS[type].all(func(field: String) -> bool: return is_same_value(wanted[field], found[field], slack))
	return wanted == found
