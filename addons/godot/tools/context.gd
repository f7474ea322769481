extends RefCounted
## What the code given to execute_code can use.

var node: Node
var tree: SceneTree


func get_tree() -> SceneTree:
	return tree


func get_viewport() -> Viewport:
	return node.get_viewport()


func get_node(path: NodePath) -> Node:
	return node.get_node(path)


func get_node_or_null(path: NodePath) -> Node:
	return node.get_node_or_null(path)
