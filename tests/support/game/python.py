"""The simulated game's Python 2.7: two ticking sides that share an interpreter, with MCDK's habits.

Requests come on stdin and replies and log lines leave on stdout, one JSON object a line.
The arguments are folders of mods.
"""
import Queue
import itertools
import json
import os
import sys
import thread
import time
import traceback
import types

sys.dont_write_bytecode = True
sys.path += sys.argv[1:]
wire, wire_lock = os.fdopen(os.dup(1), "wb"), thread.allocate_lock()
os.dup2(2, 1)


def send(**message):
    with wire_lock:
        wire.write(json.dumps(message) + "\n")
        wire.flush()


class LogStream(object):
    """Like MCDK's, it holds text back until a line ends, and cannot join Chinese bytes to unicode."""

    def __init__(self, name):
        self.name, self.held = name, ""

    def write(self, text):
        with stream_lock:
            lines = (self.held + text).split("\n")
            self.held = lines.pop() or ""
            for line in lines:
                text = line if isinstance(line, unicode) else line.decode("utf-8", "replace")
                send(stream=self.name, line="[Python] " + text)

    def writelines(self, lines):
        for line in lines:
            self.write(line)

    def flush(self):
        pass


class Side(object):
    """One of the game's threads. As in the engine, the threading module did not start it."""

    def __init__(self):
        self.tasks = Queue.Queue()
        thread.start_new_thread(self.serve, ())

    def AddTimer(self, seconds, function, *args):
        def later():
            time.sleep(seconds)
            self.tasks.put((world, function, args))

        world = scope
        thread.start_new_thread(later, ())

    def serve(self):
        while True:
            world, function, args = self.tasks.get()
            try:
                if world is scope:
                    function(*args)
            except Exception:
                traceback.print_exc()


def api_of(side):
    """As much of the mod API as timers need."""
    api = types.ModuleType("api")
    api.GetLevelId = lambda: "level"
    api.GetEngineCompFactory = lambda: api
    api.CreateGame = lambda level: side
    return api


def enter_world():
    global scope
    sys.stdout, sys.stderr = LogStream("stdout"), LogStream("stderr")
    scope = {"__name__": "game", "clientApi": api_of(client), "serverApi": api_of(server)}


def evaluate(source):
    try:
        return eval(compile(source, "<string>", "eval"), scope)
    except SyntaxError:
        eval(compile(source, "<string>", "exec"), scope)
        return scope.pop("_result", None)


def answer(number, source):
    try:
        value = evaluate(source)
        send(id=number, type=type(value).__name__, repr=repr(value), value=json.loads(json.dumps(value, default=repr)))
    except Exception as error:  # As in MCDK, SystemExit gets past and ends the side.
        send(id=number, error="%r\n%s" % (error, traceback.format_exc().decode("utf-8", "replace")))


stream_lock = thread.allocate_lock()
client, server = Side(), Side()
for name in ("mod", "mod.client", "mod.server"):
    sys.modules[name] = types.ModuleType(name)
for name, side, member in (("client", client, "extraClientApi"), ("server", server, "extraServerApi")):
    setattr(sys.modules["mod"], name, sys.modules["mod." + name])
    setattr(sys.modules["mod." + name], member, sys.modules.setdefault("mod.%s.%s" % (name, member), api_of(side)))
enter_world()

# Not sys.stdin, which with PYTHONUNBUFFERED set takes a system call for each byte.
for request in itertools.imap(json.loads, iter(os.fdopen(os.dup(0), "rb").readline, "")):
    if "code" in request:
        task = (scope, answer, (request["id"], request["code"].encode("utf-8")))
        (client if request["isClient"] else server).tasks.put(task)
    else:
        enter_world()
os._exit(0)
