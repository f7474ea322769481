extends RefCounted
## The type that a property, a parameter or an item of a container takes.

const Self := preload("slot.gd")
const Types := preload("types.gd")

## TYPE_NIL takes anything.
var type: int
## For an object: the classes of which it must be one, with commas between, and its script.
var classes: StringName
var required_script: Script
## For a typed array or dictionary.
var item: Self
var key: Self
## How far a float may read back from what was written.
var slack: float = 0.0


func _init(variant_type: int = TYPE_NIL, class_names: String = "", script: Script = null) -> void:
	type = variant_type
	classes = class_names
	required_script = script


## From an entry of get_property_list, or a parameter in get_method_list.
static func declared(info: Dictionary) -> Self:
	var slot: Self = new(info.type, info.hint_string if info.hint == PROPERTY_HINT_RESOURCE_TYPE else info["class_name"])
	if info.hint == PROPERTY_HINT_ARRAY_TYPE:
		slot.item = _named(info.hint_string)
	elif info.hint == PROPERTY_HINT_DICTIONARY_TYPE:
		slot.key = _named(info.hint_string.get_slice(";", 0))
		slot.item = _named(info.hint_string.get_slice(";", 1))
	return slot


## The slot for a value like `held`. A container knows its own types better than its declaration.
static func holding(held: Variant) -> Self:
	var slot: Self = new(typeof(held))
	if slot.type == TYPE_ARRAY and held.is_typed():
		slot.item = new(held.get_typed_builtin(), held.get_typed_class_name(), held.get_typed_script())
	elif slot.type == TYPE_DICTIONARY and held.is_typed():
		slot.key = new(held.get_typed_key_builtin(), held.get_typed_key_class_name(), held.get_typed_key_script())
		slot.item = new(held.get_typed_value_builtin(), held.get_typed_value_class_name(), held.get_typed_value_script())
	return slot


static func _named(name: String) -> Self:
	if name != "Object" and Types.named(name) >= 0:
		return new(Types.named(name))
	if ClassDB.class_exists(name):
		return new(TYPE_OBJECT, name)
	var path: String = Types.global_path(name)
	var script: Script = load(path) if path else null
	if script != null:
		return new(TYPE_OBJECT, script.get_instance_base_type(), script)
	# An enum goes by its owner and its name.
	return new(TYPE_INT if "." in name else TYPE_NIL)


func admits(object: Object) -> bool:
	if required_script != null:
		return is_instance_of(object, required_script)
	return classes.is_empty() or Array(classes.split(",")).any(func(name: String) -> bool: return Types.is_a(object, name))


func empty_array() -> Array:
	return [] if item == null else Array([], item.type, item.classes, item.required_script)


func empty_dictionary() -> Dictionary:
	if item == null:
		return {}
	return Dictionary({}, key.type, key.classes, key.required_script, item.type, item.classes, item.required_script)


func describe() -> String:
	if required_script != null:
		return required_script.resource_path
	if type == TYPE_OBJECT and not classes.is_empty():
		return classes
	if type in Types.FIELDS:
		return "%s (%s)" % [type_string(type), ", ".join(Types.FIELDS[type])]
	return "a value" if type == TYPE_NIL else type_string(type)
