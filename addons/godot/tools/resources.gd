extends RefCounted
## The tools that work on the project's files.

const Call := preload("../call.gd")
const Paths := preload("paths.gd")
const Properties := preload("properties.gd")
const Writer := preload("../values/writer.gd")


func load_scene(call: Call) -> Variant:
	var path: String = call.argument("scene_path")
	var scene: Resource = Paths.load_resource(call, path)
	if scene == null:
		return null
	if scene is not PackedScene:
		return call.refuse("%s is a %s, not a scene." % [path, scene.get_class()], "Give a .tscn or .scn file.")
	var error: Error = call.tree.change_scene_to_packed(scene)
	if error != OK:
		return call.refuse("%s cannot be started: %s." % [path, error_string(error)], "See get_logs.")
	call.watch.functions = ["_enter_tree", "@implicit_ready", "_ready"]
	await call.tree.scene_changed
	if call.tree.current_scene == null:
		return {"note": "The scene started and left at once, perhaps for another. See get_scene_tree."}
	return {"current_scene": call.tree.current_scene}


func get_resource_info(call: Call) -> Variant:
	var resource: Resource = Paths.load_resource(call, call.argument("resource_path"))
	if resource == null:
		return null
	var info: Dictionary = {"path": resource.resource_path, "type": resource.get_class()}
	info["dependencies"] = Paths.dependencies(resource.resource_path)
	if resource is Texture2D:
		info["size"] = resource.get_size()
	elif resource is Script:
		info["extends"] = resource.get_instance_base_type()
		info["methods"] = resource.get_script_method_list().map(Properties.signature)
	elif resource is PackedScene:
		info["node_count"] = resource.get_state().get_node_count()
	info["properties"] = Properties.values(resource, Properties.SHOWN)
	return info


func list_resources(call: Call) -> Variant:
	var top: String = call.text("directory", "res://")
	if not Paths.is_inside(call, top):
		return null
	if not DirAccess.dir_exists_absolute(top):
		return call.refuse("There is no folder %s." % Writer.brief(top), "List res:// to see what there is.")
	var pattern: RegEx = call.pattern("filter")
	if pattern == null:
		return null
	var found: Array[String] = []
	var folders: Array[String] = [top]
	while not folders.is_empty():
		var path: String = folders.pop_back()
		var folder: DirAccess = DirAccess.open(path)
		if folder == null or folder.file_exists(".gdignore"):
			continue
		for name: String in folder.get_directories():
			if not name.begins_with(".") and not folder.is_link(name):
				folders.append(path.path_join(name))
		for name: String in folder.get_files():
			var file: String = path.path_join(name)
			if name.get_extension() not in ["import", "uid"] and (pattern.search(name) or pattern.search(file)):
				found.append(file)
	found.sort()
	return call.page("files", found, func(file: String) -> String: return file)
