extends RefCounted
## The tools that look at the game as a whole.

const Call := preload("../call.gd")
const Properties := preload("properties.gd")
const Writer := preload("../values/writer.gd")

const MAX_IMAGE_EDGE_PIXELS: int = 1920
## As Base64 this still fits in a result.
const MAX_PNG_BYTES: int = 4 * 1024 * 1024


## Not a tool: the bridge's diagnosis sends it to see the main thread answer.
func ping(call: Call) -> Dictionary:
	return {"scene": call.tree.current_scene.scene_file_path if call.tree.current_scene else "", "paused": call.tree.paused}


func get_logs(call: Call) -> Dictionary:
	return call.journal.read(call.arguments)


func get_global_variables(call: Call) -> Dictionary:
	var autoloads: Dictionary = {}
	for node: Node in call.tree.root.get_children():
		if node != call.autoload and ProjectSettings.has_setting("autoload/" + node.name):
			autoloads[node.name] = Properties.values(node, PROPERTY_USAGE_SCRIPT_VARIABLE)
	return {"autoloads": autoloads}


func get_performance_stats(call: Call) -> Dictionary:
	return {
		"fps": Engine.get_frames_per_second(),
		"frame": Engine.get_process_frames(),
		"paused": call.tree.paused,
		"process_ms": roundf(Performance.get_monitor(Performance.TIME_PROCESS) * 1e6) / 1e3,
		"physics_ms": roundf(Performance.get_monitor(Performance.TIME_PHYSICS_PROCESS) * 1e6) / 1e3,
		"memory_bytes": OS.get_static_memory_usage(),
		"video_memory_bytes": int(Performance.get_monitor(Performance.RENDER_VIDEO_MEM_USED)),
		"draw_calls": int(Performance.get_monitor(Performance.RENDER_TOTAL_DRAW_CALLS_IN_FRAME)),
		"objects": int(Performance.get_monitor(Performance.OBJECT_COUNT)),
		"resources": int(Performance.get_monitor(Performance.OBJECT_RESOURCE_COUNT)),
		"nodes": call.tree.get_node_count(),
		"orphan_nodes": int(Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT)),
	}


func take_screenshot(call: Call) -> Variant:
	if DisplayServer.get_name() == "headless":
		return call.refuse("The game runs headless, so it draws nothing.", "Start it with a window, or use get_scene_tree.")
	var path: String = call.argument("save_path", "")
	if not path.is_empty() and not _can_save(call, path):
		return null
	# Pending changes settle in a frame. A hidden window draws none, so one is drawn here, not awaited.
	await call.tree.process_frame
	RenderingServer.force_draw(false)
	var image: Image = call.tree.root.get_texture().get_image()
	if image == null or image.is_empty():
		return call.refuse("The window gave no image.", "Restore the window, then try again.")
	var is_linear: bool = call.tree.root.use_hdr_2d and image.get_format() not in [Image.FORMAT_RGB8, Image.FORMAT_RGBA8]
	image.convert(Image.FORMAT_RGB8)
	if is_linear:
		image.linear_to_srgb()
	var info: Dictionary = {"viewport_size": call.tree.root.get_visible_rect().size}
	if not path.is_empty():
		var error: Error = image.save_png(path)
		if error != OK:
			return call.refuse("%s cannot be written: %s." % [path, error_string(error)], "Give another save_path.")
		info["saved"] = ProjectSettings.globalize_path(path)
	call.content.append(_attachment(image))
	info["image_size"] = image.get_size()
	return info


static func _can_save(call: Call, path: String) -> bool:
	if not path.is_absolute_path() or path.get_extension().to_lower() != "png":
		call.refuse("%s is not the full path of a PNG file." % Writer.brief(path), "Give one such as user://shot.png.")
	elif FileAccess.file_exists(path):
		call.refuse("%s exists, and is not overwritten." % path, "Give another save_path.")
	elif not DirAccess.dir_exists_absolute(path.get_base_dir()):
		call.refuse("There is no folder %s." % path.get_base_dir(), "Give another save_path.")
	return not call.has_failed()


static func _attachment(image: Image) -> Dictionary:
	var scale: float = float(MAX_IMAGE_EDGE_PIXELS) / maxi(image.get_width(), image.get_height())
	if scale < 1.0:
		image.resize(maxi(roundi(image.get_width() * scale), 1), maxi(roundi(image.get_height() * scale), 1))
	var bytes: PackedByteArray = image.save_png_to_buffer()
	var is_png: bool = bytes.size() <= MAX_PNG_BYTES
	var data: String = Marshalls.raw_to_base64(bytes if is_png else image.save_jpg_to_buffer(0.85))
	return {"type": "image", "mimeType": "image/png" if is_png else "image/jpeg", "data": data}
