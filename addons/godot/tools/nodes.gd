extends RefCounted
## The tools that find, describe, add and remove nodes.

const Call := preload("../call.gd")
const Paths := preload("paths.gd")
const Properties := preload("properties.gd")
const Types := preload("../values/types.gd")
const Writer := preload("../values/writer.gd")


## Level by level, so that a cut hides the deepest nodes and not the last branches.
func get_scene_tree(call: Call) -> Variant:
	var top: Node = call.node("root_path", "/root")
	if top == null:
		return null
	var nodes: Array[Node] = []
	var level: Array[Node] = [top]
	var depth: int = 0
	while not level.is_empty() and depth <= call.argument("max_depth", INF):
		nodes.append_array(level)
		var below: Array[Node] = []
		for node: Node in level:
			below.append_array(node.get_children())
		level = below
		depth += 1
	var found: Dictionary = call.page("nodes", nodes, _summary.bind(call.argument("include_properties", false)))
	if not level.is_empty():
		found["deeper"] = "There are nodes below max_depth. Raise it, or give a root_path."
	return found


func find_nodes(call: Call) -> Variant:
	var type: String = call.argument("type", "")
	var group: StringName = call.argument("group", "")
	var pattern: RegEx = call.pattern("name")
	if pattern == null:
		return null
	var nodes: Array[Node] = [call.tree.root]
	nodes.append_array(call.tree.root.find_children("*", "", true, false))
	var found: Array[Node] = []
	for node: Node in nodes:
		if (
			(group.is_empty() or node.is_in_group(group))
			and (type.is_empty() or Types.is_a(node, type))
			and pattern.search(node.name) != null
		):
			found.append(node)
	if found.is_empty() and not type.is_empty() and not ClassDB.class_exists(type):
		if not nodes.any(Types.is_a.bind(type)) and Types.global_path(type).is_empty():
			return call.refuse("There is no class %s." % Writer.brief(type), "Give an engine class or a class_name.")
	return call.page("nodes", found, _summary.bind(false))


func get_node_info(call: Call) -> Variant:
	var node: Node = call.node("node_path")
	if node == null:
		return null
	var info: Dictionary = _summary(node, false)
	info["groups"] = node.get_groups().filter(func(group: StringName) -> bool: return not group.begins_with("_"))
	info["properties"] = Properties.values(node, Properties.SHOWN)
	var script: Script = node.get_script()
	if script != null:
		info["methods"] = script.get_script_method_list().map(Properties.signature)
		info["signals"] = script.get_script_signal_list().map(Properties.signature)
	return info


func create_node(call: Call) -> Variant:
	var parent: Node = call.node("parent_path")
	var name: String = call.argument("node_name")
	if parent == null:
		return null
	if name.is_empty() or name != name.validate_node_name():
		return call.refuse("%s cannot name a node." % Writer.brief(name), 'Give a name without . : @ / " or %.')
	if parent.has_node(name):
		return call.refuse("%s already has a child named %s." % [parent.get_path(), name], "Give another name.")
	var node: Node = _instantiate(call, call.argument("node_type"))
	if node == null:
		var cause: String = "%s is not a kind of node that can be made." % Writer.brief(call.argument("node_type"))
		return call.refuse(cause, "Give a class such as Sprite2D, a class_name, or the res:// path of a scene.")
	node.name = name
	parent.add_child(node)
	if not is_instance_valid(node) or not node.is_inside_tree():
		return call.fail("ran", "The node did not stay in the tree.", "See get_logs.")
	return _summary(node, false)


func delete_node(call: Call) -> Variant:
	var node: Node = call.node("node_path")
	if node == null:
		return null
	if node == call.tree.root or node == call.autoload:
		return call.refuse("Deleting %s would cut the bridge off." % node.get_path(), "Delete another node.")
	var path: String = str(node.get_path())
	node.queue_free()
	# Out of the tree now, so that the next call does not find it.
	node.get_parent().remove_child(node)
	return {"deleted": path}


static func _instantiate(call: Call, type: String) -> Node:
	if ClassDB.class_exists(type):
		return ClassDB.instantiate(type) if ClassDB.is_parent_class(type, "Node") and ClassDB.can_instantiate(type) else null
	var path: String = type if "://" in type else Types.global_path(type)
	var source: Resource = Paths.load_resource(call, path) if path else null
	if source is PackedScene:
		return source.instantiate()
	if source is Script and source.can_instantiate() and ClassDB.is_parent_class(source.get_instance_base_type(), "Node"):
		return source.new()
	return null


static func _summary(node: Node, with_properties: bool) -> Dictionary:
	var summary: Dictionary = {"path": str(node.get_path()), "type": node.get_class()}
	if node.get_script() != null:
		summary["script"] = node.get_script().resource_path
	if node.get_child_count() > 0:
		summary["children"] = node.get_child_count()
	if with_properties:
		summary["properties"] = Properties.changed(node)
	return summary
