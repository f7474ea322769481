extends RefCounted
## The file that tells the bridge this run's port and secrets. Each run has its own.

## Under .godot, which exports leave out.
const FOLDER: String = "res://.godot/mcdk_bridge"
const SESSION_ARGUMENT: String = "--bridge-session="
const OWNER_ONLY: int = 0x1C0
const OWNER_READ_WRITE: int = 0x180

## The bridge opens with the token. The game answers with the proof, which no other listener knows.
var token: String = _random_hex(32)
var proof: String = _random_hex(32)
var _name: String = _random_hex(8) + ".json"


static func has_project_folder() -> bool:
	var file: String = ProjectSettings.globalize_path("res://project.godot")
	return file.is_absolute_path() and FileAccess.file_exists(file)


## Returns what went wrong, or "".
func publish(port: int) -> String:
	var folder: String = ProjectSettings.globalize_path(FOLDER)
	DirAccess.make_dir_recursive_absolute(folder)
	# Of two games that start together, either may be the one to write it.
	var ignore: String = folder.path_join(".gitignore")
	if not _ignores_all(ignore) and not _write(ignore, "*\n") and not _ignores_all(ignore):
		return "it cannot write to %s" % folder
	_remove_stale(folder, port)
	var record: Dictionary = {"session": _session(), "pid": OS.get_process_id(), "port": port}
	var secrets: Dictionary = {"token": token, "proof": proof}
	# Windows has no modes, and a project there is often open to all users. Its profile folder is not.
	var has_profile: bool = OS.has_environment("LOCALAPPDATA")
	if not has_profile and _make_private(folder):
		record.merge(secrets)
	else:
		DirAccess.make_dir_recursive_absolute(_user_folder())
		var is_private: bool = has_profile if OS.has_feature("windows") else _make_private(_user_folder())
		if not is_private or not _write(_user_folder().path_join(_name), JSON.stringify(secrets)):
			return "it cannot keep its token private in %s" % _user_folder()
	return "" if _write(folder.path_join(_name), JSON.stringify(record)) else "it cannot write to %s" % folder


func withdraw() -> void:
	_remove(_name)


## The editor's stop button kills the game, which leaves its record. A port that is free gives it away.
func _remove_stale(folder: String, own_port: int) -> void:
	for name: String in DirAccess.get_files_at(folder):
		var json: JSON = JSON.new()
		if not name.ends_with(".json") or json.parse(FileAccess.get_file_as_string(folder.path_join(name))) != OK:
			continue
		var port: Variant = json.data.get("port") if json.data is Dictionary else null
		if port is float and (port == own_port or TCPServer.new().listen(int(port), "127.0.0.1") == OK):
			_remove(name)


static func _remove(name: String) -> void:
	for folder: String in [ProjectSettings.globalize_path(FOLDER), _user_folder()]:
		if FileAccess.file_exists(folder.path_join(name)):
			DirAccess.remove_absolute(folder.path_join(name))


static func _ignores_all(path: String) -> bool:
	return FileAccess.file_exists(path) and FileAccess.get_file_as_string(path) == "*\n"


static func _session() -> String:
	for argument: String in OS.get_cmdline_args() + OS.get_cmdline_user_args():
		if argument.begins_with(SESSION_ARGUMENT):
			return argument.trim_prefix(SESSION_ARGUMENT)
	return str(OS.get_process_id())


static func _user_folder() -> String:
	var base: String = OS.get_environment("LOCALAPPDATA")
	if base.is_empty():
		base = OS.get_environment("HOME").path_join(".cache")
	return base.path_join("mcdk_stdio_bridge/godot")


## Some drives accept a mode and ignore it, so it is read back.
static func _make_private(folder: String) -> bool:
	if OS.has_feature("windows") or FileAccess.set_unix_permissions(folder, OWNER_ONLY) != OK:
		return false
	return FileAccess.get_unix_permissions(folder) & 0x1FF == OWNER_ONLY


## A reader sees the whole file or none, and a link left at `path` is replaced, not followed.
static func _write(path: String, text: String) -> bool:
	var draft: String = "%s.%s" % [path, _random_hex(4)]
	var file: FileAccess = FileAccess.open(draft, FileAccess.WRITE)
	if file == null:
		return false
	if not OS.has_feature("windows"):
		FileAccess.set_unix_permissions(draft, OWNER_READ_WRITE)
	var is_stored: bool = file.store_string(text)
	file.close()
	return is_stored and DirAccess.rename_absolute(draft, path) == OK


static func _random_hex(bytes: int) -> String:
	return Crypto.new().generate_random_bytes(bytes).hex_encode()
