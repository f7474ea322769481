extends RefCounted
## Keeps the tools that read files inside the project and its user data.

const Call := preload("../call.gd")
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
	var found: Resource = load(path) if ResourceLoader.exists(path) else null
	if found == null:
		var remedy: String = "Look it up with list_resources. Images and sounds load only once the editor has imported them."
		call.refuse(" ".join(PackedStringArray(["No resource loads from %s." % Writer.brief(path)]) + call.watch.faults), remedy)
	return found
