extends RefCounted
## Keeps the tools that read files inside the project and its user data, and loads resources for them.

const Call := preload("../call.gd")
const Record := preload("../net/record.gd")
const Writer := preload("../values/writer.gd")


## Refuses the call if not.
static func is_inside(call: Call, path: String) -> bool:
	var parts: PackedStringArray = path.replace("\\", "/").split("/")
	if path.get_slice("://", 0) in ["res", "user", "uid"] and path.count(":") == 1 and ".." not in parts:
		return true
	call.refuse("%s is not inside the project." % Writer.brief(path), "Give a path that starts with res:// or user://.")
	return false


## The resource, or null after refusing the call.
static func load_resource(call: Call, path: String) -> Resource:
	if not is_inside(call, path):
		return null
	if path.replace("\\", "/").simplify_path().containsn(Record.FOLDER):
		return call.refuse("That folder holds the bridge's secrets.", "Give another path.")
	var found: Resource = _load(call, path, ResourceLoader.CACHE_MODE_REUSE) if ResourceLoader.exists(path) else null
	if found == null:
		var remedy: String = "Look it up with list_resources. Images and sounds load only once the editor has imported them."
		return call.refuse("No resource loads from %s." % Writer.brief(path), remedy)
	var broken: String = _broken_script(call, found.resource_path)
	if not broken.is_empty():
		return call.refuse("The script %s does not compile." % broken, "Correct the file, then try again.")
	return found


## The paths of the resources that a file names.
static func dependencies(path: String) -> Array:
	return Array(ResourceLoader.get_dependencies(path)).map(
		func(entry: String) -> String:
			var id: int = ResourceUID.text_to_id(entry.get_slice("::", 0))
			return ResourceUID.get_id_path(id) if ResourceUID.has_id(id) else entry.split("::")[-1]
	)


## A script in or below the loaded resource `top` that does not compile, or "". The engine reports one only once, and
## from then on leaves it off its nodes in silence. Reading it anew names the fault again, or finds it mended.
static func _broken_script(call: Call, top: String) -> String:
	var seen: Dictionary = {}
	var waiting: Array = [top]
	while not waiting.is_empty():
		var path: String = waiting.pop_back()
		if path in seen or not ResourceLoader.has_cached(path):
			continue
		seen[path] = true
		var resource: Resource = ResourceLoader.get_cached_ref(path)
		if call.watch.faults.is_empty() and _is_broken(resource):
			_load(call, path, ResourceLoader.CACHE_MODE_IGNORE)
		if _is_broken(resource):
			return path
		if resource is not Script and not resource.is_built_in():
			waiting.append_array(dependencies(path))
	return ""


static func _load(call: Call, path: String, mode: ResourceLoader.CacheMode) -> Resource:
	call.journal.halt.is_loading = true
	var found: Resource = ResourceLoader.load(path, "", mode)
	call.journal.halt.is_loading = false
	return found


static func _is_broken(resource: Resource) -> bool:
	return resource is GDScript and not resource.can_instantiate() and not resource.is_abstract()
