// Waiting, late results, and the state of the game's streams afterwards, on a real Python 2.7.
import assert from "node:assert/strict";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { until } from "../support/host.ts";
import { spawnProgram } from "../support/program.ts";
import { faults, pythonGame, scores } from "./support.ts";

const WRAPPER = `class Wrapper(object):
    def __init__(self, inner): self.inner = inner
    def write(self, text): self.inner.write(text)
`;

async function startWaiting({ game, untouched }, seconds) {
  const args = ["test", "--port", `${game.port}`, "--code", 'say("a")', "--rounds", "3", "--wait", `${seconds}`];
  const child = spawnProgram({ args });
  await until(async () => !(await untouched()));
  return child;
}

test("a wait hears both sides' later ticks, and without one the report says to wait", async (t) => {
  const { run, untouched } = await pythonGame(t);
  const code = 'later(0.1, say, "client"); later_on_server(0.1, say, "server", False)';
  const waited = await run(code, "--rounds", "2", "--wait", "0.5");
  assert.deepEqual([scores(waited), await untouched()], [{ client: "2/2", server: "0/2" }, true]);
  const hasty = await run(code);
  assert.deepEqual([hasty.code, faults(hasty)], [1, ["1 no_result"]]);
  assert.match(hasty.failures[0].cause, /later ticks/);
});

test("an exception on a later tick fails the round", async (t) => {
  const report = await (await pythonGame(t)).run('say("a"); later(0.05, crash)', "--wait", "0.5");
  assert.deepEqual([report.code, faults(report), report.failures[0].cause], [1, ["1 exception"], "KeyError: 'late'"]);
});

test("a result that an earlier round prints late is not the next round's, and its failure is not lost", async (t) => {
  const { run } = await pythonGame(t);
  const late = 'later(1.5, lambda: [say("slow"), say("slow", False)])';
  const report = await run(`say("a")\nif count() == 1: ${late}`, "--rounds", "2", "--wait", "1");
  assert.deepEqual([report.code, scores(report), faults(report), report.uncounted], [1, { a: "2/2" }, ["1 stray"], 2]);
});

test("what an earlier run's code prints or raises late does not count", async (t) => {
  const { run } = await pythonGame(t);
  await run("def tick():\n  later(0.05, tick); say('old', False); crash()\nlater(0.05, tick)");
  const report = await run('say("a")', "--wait", "0.5");
  assert.deepEqual([report.code, scores(report), report.uncounted > 0], [0, { a: "1/1" }, true]);
});

test("without a wait, the other side's line cannot pass a round that printed nothing", async (t) => {
  const report = await (await pythonGame(t)).run('later_on_server(0, say, "other"); time.sleep(0.3)');
  assert.deepEqual([report.code, faults(report), report.uncounted], [1, ["1 no_result"], 1]);
});

test("Ctrl+C during a wait restores the streams and prints what finished", async (t) => {
  const world = await pythonGame(t);
  const child = await startWaiting(world, 300);
  child.kill("SIGINT");
  const [stdout, [code]] = await Promise.all([text(child.stdout), once(child, "close")]);
  assert.deepEqual([code, await world.untouched()], [130, true]);
  assert.match(stdout, /^INCOMPLETE: 0 of 0 finished rounds.*cancelled/s);
});

test("after a killed bridge the game restores its streams by itself, and the next run is clean", async (t) => {
  const world = await pythonGame(t);
  (await startWaiting(world, 1)).kill("SIGKILL");
  await until(world.untouched, 4000);
  assert.deepEqual(scores(await world.run('say("b")', "--wait", "0.1")), { b: "1/1" });
});

test("a wrapper that the mod adds meanwhile stays, on the stream or on its write method", async (t) => {
  const { game, run, evaluate, untouched } = await pythonGame(t);
  const wrapped = await run(`${WRAPPER}sys.stdout = mine = Wrapper(sys.stdout); say("a")`, "--rounds", "2");
  assert.deepEqual([wrapped.code, scores(wrapped)], [0, { a: "2/2" }]);
  assert.equal(await evaluate("sys.stdout is mine and mine.inner.inner is out"), true);
  await evaluate("sys.stdout = out");
  assert.equal(await untouched(), true);
  assert.equal((await run('before = out.write; out.write = mine = lambda text: before(text); say("a")')).code, 0);
  assert.equal(await evaluate("out.write is mine"), true);
  await evaluate('out.write = before; print "again"');
  assert.deepEqual([await untouched(), game.logs.all.at(-1)], [true, "[Python] again"]);
});

test("a stream that is replaced mid-round fails it, since results may have gone unseen", async (t) => {
  const { run } = await pythonGame(t);
  const report = await run('import StringIO; say("a"); sys.stdout = StringIO.StringIO(); say("b", False)');
  assert.deepEqual([report.code, faults(report)], [1, ["1 unseen"]]);
  assert.deepEqual(faults(await run('say("a"); reload(sys); say("b", False)')), ["1 unseen", "1 unseen"]);
});

test("a real file that serves as both streams is heard once, keeps its softspace and is put back", async (t) => {
  const { run, evaluate } = await pythonGame(t);
  await evaluate(
    'import tempfile; sys.stdout = sys.stderr = real = tempfile.TemporaryFile().__enter__(); print "before",',
  );
  assert.deepEqual(scores(await run('say("a"); print "during",')), { a: "1/1" });
  await evaluate('print "after"; real.seek(0)');
  assert.equal(await evaluate("sys.stdout is real is sys.stderr and type(real) is file"), true);
  assert.match(await evaluate("real.read()"), /^before \[MCDK_TEST\] .*\nduring after\n$/);
});

test("runs from several bridges at once each count only their own results", async (t) => {
  const { run, untouched } = await pythonGame(t);
  const reports = await Promise.all([
    run('later(0.1, say, "a")', "--rounds", "3", "--wait", "0.5"),
    run('later(0.1, say, "b", False)', "--rounds", "3", "--wait", "0.5"),
    run('say("c"); time.sleep(0.01)', "--rounds", "40"),
  ]);
  assert.deepEqual(reports.map(scores), [{ a: "3/3" }, { b: "0/3" }, { c: "40/40" }]);
  assert.equal(await untouched(), true);
});

test("a world reload during a wait ends the run, and its new streams are left alone", async (t) => {
  const world = await pythonGame(t);
  const child = await startWaiting(world, 1);
  world.python.reloadWorld();
  const [stdout, [code]] = await Promise.all([text(child.stdout), once(child, "close")]);
  assert.deepEqual([code, world.game.ran.length], [4, 2]);
  assert.match(stdout, /the world was reloaded/);
  assert.equal(await world.evaluate('"write" in vars(__import__("sys").stdout)'), false);
});

test("after a timeout the run goes on only once that code has ended", async (t) => {
  const { game, run, untouched } = await pythonGame(t);
  game.pythonLimitMs = 1000;
  const report = await run('if count() == 2: time.sleep(1.3)\nsay("a")', "--rounds", "3");
  assert.deepEqual([report.code, scores(report), faults(report)], [1, { a: "2/3" }, ["1 timeout", "1 missing"]]);
  assert.deepEqual([game.ran.length, await untouched()], [4, true]);
});
