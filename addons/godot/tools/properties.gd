extends RefCounted
## Lists what an object has.

const HEADINGS: int = PROPERTY_USAGE_CATEGORY | PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP
## What the inspector shows, and every variable of a script.
const SHOWN: int = PROPERTY_USAGE_EDITOR | PROPERTY_USAGE_SCRIPT_VARIABLE


static func all(object: Object) -> Array[Dictionary]:
	return object.get_property_list().filter(func(info: Dictionary) -> bool: return info.usage & HEADINGS == 0)


## The values of the properties that have any of the `usage` flags.
static func values(object: Object, usage: int) -> Dictionary:
	var found: Dictionary = {}
	for info: Dictionary in all(object):
		if info.usage & usage != 0:
			found[info.name] = object.get(info.name)
	return found


## The script's variables, and the engine's properties that are not at their defaults.
static func changed(object: Object) -> Dictionary:
	var found: Dictionary = values(object, SHOWN)
	var variables: Dictionary = values(object, PROPERTY_USAGE_SCRIPT_VARIABLE)
	found.erase("script")
	for name: String in found.keys():
		var default: Variant = ClassDB.class_get_property_default_value(object.get_class(), name)
		var is_unset: bool = typeof(found[name]) == TYPE_OBJECT and not is_instance_valid(found[name])
		if name not in variables and (is_unset or (typeof(default) == typeof(found[name]) and default == found[name])):
			found.erase(name)
	return found


## Of a method or a signal.
static func signature(info: Dictionary) -> String:
	var parameters: PackedStringArray = []
	var required: int = info.args.size() - info.default_args.size()
	for parameter: Dictionary in info.args:
		var text: String = parameter.name + ("?" if parameters.size() >= required else "")
		if parameter.type != TYPE_NIL:
			text += ": " + (parameter["class_name"] if parameter["class_name"] else type_string(parameter.type))
		parameters.append(text)
	if info.flags & METHOD_FLAG_VARARG != 0:
		parameters.append("...")
	return "%s(%s)" % [info.name, ", ".join(parameters)]
