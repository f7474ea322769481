extends RefCounted
## Owns the sockets, on a thread of its own, so that a game that is busy or stopped can still say so.
## The engine cannot wait on a socket, and waking a thread often is costly. So the thread sleeps until
## a connection is seen: by the main thread once a frame, or by a slow lookout when no frames run.

const Call := preload("../call.gd")
const Journal := preload("../journal.gd")
const Peer := preload("peer.gd")
const Record := preload("record.gd")
const Wire := preload("wire.gd")
const Writer := preload("../values/writer.gd")

## Changes whenever a bridge and an add-on of different versions would misread each other.
const PROTOCOL: int = 1
const ADDRESS: String = "127.0.0.1"
const USUAL_PORT: int = 7777
## For a game that needs the usual port itself. 0 means any.
const PORT_SETTING: String = "mcdk_bridge/port"
const MAX_REQUEST_BYTES: int = 4 * 1024 * 1024
const MAX_STRANGERS: int = 64
const TOKEN_LIMIT_MSEC: int = 2000
const NAP_USEC: int = 250
const STAY_AWAKE_MSEC: int = 100
const LOOKOUT_NAP_MSEC: int = 100
const HOLD_FRAME_USEC: int = 4000
const OPENING: String = '{"token":"'

var _listener: TCPServer = TCPServer.new()
var _thread: Thread = Thread.new()
var _lookout: Thread = Thread.new()
var _wake: Semaphore = Semaphore.new()
var _is_stopping: bool = false
var _requests_taken: int = 0
var _peers: Array[Peer] = []
var _journal: Journal
var _run: Callable
var _password: PackedByteArray
var _greeting: Dictionary


## `run` takes a Peer and its Call, on the main thread.
func _init(record: Record, journal: Journal, run: Callable) -> void:
	_journal = journal
	_run = run
	_password = (OPENING + record.token + '"}\n').to_utf8_buffer()
	_greeting = {
		"proof": record.proof,
		"protocol": PROTOCOL,
		"engine": Engine.get_version_info().string,
		"debugger": EngineDebugger.is_active(),
	}


## Returns the port, or 0.
func listen() -> int:
	var port: int = clampi(int(ProjectSettings.get_setting(PORT_SETTING, USUAL_PORT)), 0, 65535)
	if _listener.listen(port, ADDRESS) != OK and _listener.listen(0, ADDRESS) != OK:
		return 0
	return _listener.get_local_port()


func start() -> void:
	_thread.start(_serve)
	_lookout.start(_look_out)


func stop() -> void:
	_is_stopping = true
	_wake.post()
	_thread.wait_to_finish()
	_lookout.wait_to_finish()
	_listener.stop()


## Once a frame. It holds the frame briefly for a new connection, so that the call need not wait for the next.
func glance() -> void:
	if not _listener.is_connection_available():
		return
	var taken: int = _requests_taken
	var until_usec: int = Time.get_ticks_usec() + HOLD_FRAME_USEC
	_wake.post()
	while _requests_taken == taken and Time.get_ticks_usec() < until_usec:
		OS.delay_usec(NAP_USEC)


func _look_out() -> void:
	while not _is_stopping:
		if _listener.is_connection_available():
			_wake.post()
		OS.delay_msec(LOOKOUT_NAP_MSEC)


func _serve() -> void:
	var awake_until_msec: int = 0
	while not _is_stopping:
		if _peers.is_empty() and Time.get_ticks_msec() >= awake_until_msec:
			_wake.wait()
		while _listener.is_connection_available():
			_admit(_listener.take_connection())
		if not _peers.is_empty():
			for peer: Peer in _peers:
				_tend(peer)
			_peers = _peers.filter(func(peer: Peer) -> bool: return peer.stage != Peer.Stage.CLOSED)
			awake_until_msec = Time.get_ticks_msec() + STAY_AWAKE_MSEC
		OS.delay_usec(NAP_USEC)
	# The call that made the game quit still gets its answer.
	for peer: Peer in _peers:
		peer.flush()
		peer.close()


## The oldest stranger makes way, so that idle connections cannot lock the bridge out.
func _admit(socket: StreamPeerTCP) -> void:
	if socket == null:
		return
	var strangers: Array[Peer] = _peers.filter(func(peer: Peer) -> bool: return peer.stage == Peer.Stage.STRANGER)
	if strangers.size() >= MAX_STRANGERS:
		strangers[0].close()
		_peers.erase(strangers[0])
	_peers.append(Peer.new(socket))


func _tend(peer: Peer) -> void:
	var has_line: bool = peer.receive()
	match peer.stage:
		Peer.Stage.STRANGER:
			_check_token(peer, has_line)
		Peer.Stage.TRUSTED:
			if peer.input.size() > MAX_REQUEST_BYTES + 1:
				peer.close()
			elif has_line:
				_take_request(peer)
		Peer.Stage.CALLING:
			var halt: String = _journal.halt.reason()
			if not halt.is_empty() and not peer.is_answered():
				peer.answer(Writer.write({"halt": halt, "began": not peer.claim()}))
	peer.flush()


## Nothing from a stranger is parsed, or even decoded.
func _check_token(peer: Peer, has_line: bool) -> void:
	var known: int = mini(peer.input.size(), OPENING.length())
	if peer.input.size() == _password.size() and Crypto.new().constant_time_compare(_password, peer.input):
		peer.stage = Peer.Stage.TRUSTED
		peer.input = []
		peer.send(Writer.write(_greeting))
	elif (
		has_line
		or peer.input.size() >= _password.size()
		or peer.input.slice(0, known) != _password.slice(0, known)
		or Time.get_ticks_msec() - peer.opened_msec > TOKEN_LIMIT_MSEC
	):
		peer.close()


func _take_request(peer: Peer) -> void:
	var call: Call = Call.new(Wire.read(peer.input))
	peer.stage = Peer.Stage.CALLING
	peer.input = []
	if call.tool == "get_logs":
		call.say(_journal.read(call.arguments))
		peer.answer(call.reply())
	else:
		_run.call_deferred(peer, call)
	_requests_taken += 1
