"""Runs one round of a mod's tests and keeps the result lines that it prints. Python 2.7.

The bridge sends this whole file with each call, so nothing is installed in the game. MCDK's log drops
lines that mention an error, which is why results are taken from the streams and never from the log.
"""
import binascii
import sys
import threading
import traceback

MARKER = "[MCDK_TEST]"
TRACEBACK = "Traceback (most recent call last):"
# Test code is compiled under a file name that holds its run and round, so a stack shows whose line it prints.
TAG = "<test code #"
# The captures that outlive their call, by run. It is among the code's globals, which a world reload drops.
WAITING = "_bridge_test_captures"

MAX_EXCEPTIONS = 20
MAX_TRACEBACK_BYTES = 16 * 1024
GRACE_SECONDS = 1
KEEP_SECONDS = 60

# Whose line it is: this round's code's, the game's while the round listens, nobody's for sure, another run's.
OWN, GAME, STRAY, FOREIGN = range(4)


def utf8(text):
    return text.encode("utf-8") if isinstance(text, unicode) else str(text)


class Proxy(object):
    """Stands in for a stream, such as a real file, whose write method cannot be replaced."""

    def __init__(self, stream):
        vars(self)["stream"] = stream

    def __getattr__(self, name):
        return getattr(self.stream, name)

    def __setattr__(self, name, value):
        setattr(self.stream, name, value)  # The print statement keeps its softspace flag on the stream.

    def writelines(self, lines):
        for line in lines:
            self.write(line)


class Tap(object):
    """Takes the place of a stream's write method, so it also hears loggers that already hold the stream."""

    def __init__(self, name, capture):
        self.name, self.capture, self.heard, self.bridge_tap_closed = name, capture, False, False
        self.original = getattr(sys, name)
        self.stream = self.original if "__dict__" in dir(type(self.original)) else Proxy(self.original)
        self.write, self.shadowed = self.stream.write, vars(self.stream).get("write")
        vars(self.stream)["write"] = self
        setattr(sys, name, self.stream)

    def __call__(self, data):
        self.heard = True
        if self.bridge_tap_closed:
            self.unwind()
            return self.write(data)
        return self.capture.relay(self, data)

    def is_bypassed(self):
        """A stream that took this one's place may wrap it or replace it. Only a line sent through it tells."""
        current = getattr(sys, self.name)
        if current is self.stream:
            return False
        self.heard = False
        try:
            current.write("\n")
            current.flush()
        except Exception:
            pass
        return not self.heard

    def close(self):
        self.bridge_tap_closed = True
        self.unwind()

    def unwind(self):
        """Removes closed taps from the top, any run's. One that is covered passes text on until it is uncovered."""
        members = vars(self.stream)
        while getattr(members.get("write"), "bridge_tap_closed", False):
            tap = members.pop("write")
            if tap.shadowed is not None:
                members["write"] = tap.shadowed
            if getattr(sys, tap.name) is tap.stream:
                setattr(sys, tap.name, tap.original)


class Capture(object):
    def __init__(self, run, number, waits, room):
        self.run_tag = "%s%s." % (TAG, run)
        self.filename = "%s%d>" % (self.run_tag, number)
        self.waits, self.room = waits, room
        self.results, self.strays, self.exceptions, self.bypassed = [], [], [], []
        self.foreign = 0
        self.pieces, self.tracebacks, self.writing = {}, {}, set()
        self.older_threads = set(threading.enumerate())
        self.closing, self.collected = threading.Lock(), threading.Event()
        self.taps = []

    def origin(self, thread):
        frame, outermost = sys._getframe(), None
        while frame:
            if frame.f_code.co_filename.startswith(TAG):
                outermost = frame.f_code.co_filename
            frame = frame.f_back
        if outermost == self.filename:
            return OWN
        if outermost:
            return STRAY if outermost.startswith(self.run_tag) else FOREIGN
        # The game's own threads are dummies, which exist only from the moment that Python asks about them.
        is_new = thread not in self.older_threads and not isinstance(thread, threading._DummyThread)
        return GAME if self.waits or is_new else STRAY

    def relay(self, tap, data):
        thread = threading.current_thread()
        if thread in self.writing:  # One stream writes to the other, or is the other.
            return tap.write(data)
        self.writing.add(thread)
        try:
            source = (self.origin(thread), thread, id(tap.stream))
            lines = utf8(data).split("\n")
            rest = lines.pop()
            for line in lines:
                self.take(source, "".join(self.pieces.pop(source, ())) + line)
            if rest:
                self.pieces.setdefault(source, []).append(rest)
            return tap.write(data)
        finally:
            self.writing.discard(thread)

    def take(self, source, line):
        origin = source[0]
        if source in self.tracebacks:
            self.tracebacks[source].append(line)
            if line.startswith(" "):
                return
            self.end_traceback(source)
        start = line.find(MARKER)
        if start < 0:
            if origin == GAME and line.rstrip().endswith(TRACEBACK):
                self.tracebacks[source] = [TRACEBACK]
        elif origin == FOREIGN:
            self.foreign += 1
        else:
            self.room -= len(line) - start + 1
            if self.room >= 0:
                (self.strays if origin == STRAY else self.results).append(line[start:])

    def end_traceback(self, source):
        text = "\n".join(self.tracebacks.pop(source, ()))
        if text and (TAG not in text or self.run_tag in text):
            self.add_exception(text)

    def add_exception(self, text):
        half = MAX_TRACEBACK_BYTES // 2
        if len(self.exceptions) < MAX_EXCEPTIONS:
            self.exceptions.append(text if len(text) <= 2 * half else text[:half] + "\n  ...\n  " + text[-half:])

    def execute(self, code, scope):
        try:
            for name in ("stdout", "stderr"):
                self.taps.append(Tap(name, self))
            eval(compile(code, self.filename, "exec", 0, True), scope)
        except:  # SystemExit too, which would get past MCDK and into the engine.
            kind, error, stack = sys.exc_info()
            lines = traceback.format_exception(kind, error, stack.tb_next)
            if type(error).__str__ == BaseException.__str__ and [type(part) for part in error.args] == [unicode]:
                lines[-1] = kind.__name__ + u": " + error.args[0]  # Python would show Chinese as escapes.
            self.add_exception("".join(map(utf8, lines)))

    def close(self):
        with self.closing:
            taps, self.taps = self.taps, []
            try:
                self.bypassed += [tap.name for tap in taps if tap.is_bypassed()]
            finally:
                for tap in reversed(taps):
                    tap.close()
            for source in self.pieces.keys():
                self.take(source, "".join(self.pieces.pop(source, ())))
            for source in self.tracebacks.keys():
                self.end_traceback(source)

    def expire(self, seconds, scope, run):
        """The bridge may be dead, so the game puts its streams back by itself."""
        self.collected.wait(seconds + GRACE_SECONDS)
        self.close()
        self.collected.wait(KEEP_SECONDS)
        if scope.get(WAITING, {}).get(run) is self:
            forget(scope, run)

    def finish(self):
        self.collected.set()
        self.close()
        pack = binascii.b2a_base64  # Printed bytes need not be text that JSON can carry.
        return Reply(
            state="done",
            results=pack("\n".join(self.results)),
            strays=pack("\n".join(self.strays)),
            exceptions=map(pack, self.exceptions),
            bypassed=self.bypassed,
            foreign=self.foreign,
            overflowed=self.room < 0,
        )


class Reply(dict):
    def __repr__(self):
        return "<test round>"  # MCDK sends a value twice: as JSON and as its repr.


def forget(scope, run):
    capture = scope.get(WAITING, {}).pop(run, None)
    if not scope.get(WAITING):
        scope.pop(WAITING, None)
    return capture


def play(scope, run, number, seconds, room, code):
    """Runs `code` in the globals `scope`. With `seconds`, goes on listening until `collect` or for about that long."""
    if seconds and any(other.taps for other in scope.get(WAITING, {}).values()):
        return Reply(state="busy")  # Two runs that listen at once could not tell their results apart.
    capture = Capture(run, number, seconds > 0, room)
    try:
        capture.execute(code, scope)
        if not seconds:
            return capture.finish()
        scope.setdefault(WAITING, {})[run] = capture
        expiry = threading.Thread(target=capture.expire, args=(seconds, scope, run))
        expiry.daemon = True
        expiry.start()
        return Reply(state="listening")
    except:
        capture.close()
        raise


def collect(scope, run):
    capture = forget(scope, run)
    return capture.finish() if capture else Reply(state="lost")
