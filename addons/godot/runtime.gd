extends RefCounted
## The half that runs in the game. Tools run on the main thread, when the server's thread hands one over.

const Call := preload("call.gd")
const Journal := preload("journal.gd")
const Peer := preload("net/peer.gd")
const Record := preload("net/record.gd")
const Server := preload("net/server.gd")
const Tools := preload("tools/tools.gd")

var _journal: Journal = Journal.new()
var _record: Record = Record.new()
var _server: Server
var _tools: Tools


func start(autoload: Node) -> void:
	# A pack that the editor's binary runs is an export too.
	if not Record.has_project_folder():
		return
	_tools = Tools.new(autoload, _journal)
	_server = Server.new(_record, _journal, _run)
	var port: int = _server.listen()
	var problem: String = _record.publish(port) if port > 0 else "it cannot listen on 127.0.0.1"
	if not problem.is_empty():
		push_warning("mcdk_stdio_bridge is off: %s." % problem)
		_server = null
		return
	OS.add_logger(_journal)
	_journal.halt.start()
	_server.start()
	autoload.get_tree().process_frame.connect(_server.glance)


func stop() -> void:
	if _server == null:
		return
	_record.withdraw()
	_server.stop()
	_journal.halt.stop()
	OS.remove_logger(_journal)


func _run(peer: Peer, call: Call) -> void:
	if peer.claim():
		await _tools.run(call)
		peer.answer(call.reply())
