extends RefCounted
## Owns the sockets, on a thread of its own, so that a game that is busy or stopped can still say so.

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
const MAX_REQUEST_BYTES: int = 4 * 1024 * 1024
const MAX_STRANGERS: int = 64
const TOKEN_LIMIT_MSEC: int = 2000
## The engine has no way to wait on a socket, so the thread naps: briefly while calls are coming.
const IDLE_NAP_USEC: int = 8000
const BUSY_NAP_USEC: int = 250
const STAY_BUSY_MSEC: int = 250
const OPENING: String = '{"token":"'

var _listener: TCPServer = TCPServer.new()
var _thread: Thread = Thread.new()
var _stopping: Semaphore = Semaphore.new()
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
	if _listener.listen(USUAL_PORT, ADDRESS) != OK and _listener.listen(0, ADDRESS) != OK:
		return 0
	return _listener.get_local_port()


func start() -> void:
	_thread.start(_serve)


func stop() -> void:
	_stopping.post()
	_thread.wait_to_finish()


func _serve() -> void:
	var busy_until_msec: int = 0
	while not _stopping.try_wait():
		while _listener.is_connection_available():
			_admit(_listener.take_connection())
		if not _peers.is_empty():
			busy_until_msec = Time.get_ticks_msec() + STAY_BUSY_MSEC
			for peer: Peer in _peers:
				_tend(peer)
			_peers = _peers.filter(func(peer: Peer) -> bool: return peer.stage != Peer.Stage.CLOSED)
		OS.delay_usec(BUSY_NAP_USEC if Time.get_ticks_msec() < busy_until_msec else IDLE_NAP_USEC)
	_listener.stop()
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
