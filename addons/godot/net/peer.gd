extends RefCounted
## One connection, which carries one call: the token in, the proof out, a request in, a reply out.
## Only `claim` and `answer` may be used off the server's thread.

enum Stage { STRANGER, TRUSTED, CALLING, CLOSED }

const LINE_FEED: int = 10
const CHUNK_BYTES: int = 256 * 1024

var stage: Stage = Stage.STRANGER
var opened_msec: int = Time.get_ticks_msec()
## The unfinished line.
var input: PackedByteArray = []

var _socket: StreamPeerTCP
var _output: PackedByteArray = []
var _sent_bytes: int = 0
var _is_last_output: bool = false
var _mutex: Mutex = Mutex.new()
var _is_claimed: bool = false
var _answer: String = ""


func _init(socket: StreamPeerTCP) -> void:
	_socket = socket
	_socket.set_no_delay(true)


## True for the first caller alone: the main thread, to run the call, or the server, to drop it.
func claim() -> bool:
	_mutex.lock()
	var is_first: bool = not _is_claimed
	_is_claimed = true
	_mutex.unlock()
	return is_first


## The first answer is sent, and ends the connection.
func answer(line: String) -> void:
	_mutex.lock()
	if _answer.is_empty():
		_answer = line
	_mutex.unlock()


func is_answered() -> bool:
	return _is_last_output


## Reads what has arrived. Returns whether `input` now holds a whole line.
func receive() -> bool:
	_socket.poll()
	if _socket.get_status() != StreamPeerTCP.STATUS_CONNECTED:
		close()
		return false
	var available: int = mini(_socket.get_available_bytes(), CHUNK_BYTES)
	if available <= 0:
		return false
	var chunk: PackedByteArray = _socket.get_partial_data(available)[1]
	if stage == Stage.CALLING:
		return false
	input.append_array(chunk)
	return chunk.has(LINE_FEED)


func send(line: String) -> void:
	_output.append_array(line.to_utf8_buffer())
	_output.append(LINE_FEED)


## Writes as much as the socket takes without waiting.
func flush() -> void:
	_mutex.lock()
	var line: String = _answer
	_mutex.unlock()
	if not line.is_empty() and not _is_last_output:
		_is_last_output = true
		send(line)
	while _sent_bytes < _output.size() and stage != Stage.CLOSED:
		var written: Array = _socket.put_partial_data(_output.slice(_sent_bytes, _sent_bytes + CHUNK_BYTES))
		if written[0] != OK:
			close()
		if written[1] == 0:
			return
		_sent_bytes += written[1]
	if _is_last_output:
		close()


## A call that has not begun never will: nobody waits for it any more.
func close() -> void:
	claim()
	stage = Stage.CLOSED
	_socket.disconnect_from_host()
