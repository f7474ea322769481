// What the runner hears on a real Python 2.7.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import fc from "fast-check";
import { PYTHON } from "../support/game/python.ts";
import { startBridge } from "../support/host.ts";
import { scratch } from "../support/scratch.ts";
import { faults, HOSTILE_NAMES, pythonGame, runTests, scores } from "./support.ts";

test("failures that the log drops are counted, earlier lines are not, and the log still gets its lines", async (t) => {
  const { game, run, evaluate, untouched } = await pythonGame(t);
  await evaluate('say("old", False)');
  const names = await evaluate("sorted(globals())");
  const report = await run('say("a"); say("a"); say("b", False, error="KeyError"); print "plain"', "--rounds", "2");
  assert.deepEqual([report.code, scores(report)], [1, { a: "4/4", b: "0/2" }]);
  assert.deepEqual(
    game.logs.all.map((line) => /"case": "(\w+)"/.exec(line)?.[1] ?? line),
    ["old", "a", "a", "[Python] plain", "a", "a", "[Python] plain"],
  );
  assert.deepEqual([await untouched(), await evaluate("sorted(globals())")], [true, names]);
});

test("the example passes, at once and on a later tick, at two calls a round when it waits", async (t) => {
  const { game, run } = await pythonGame(t);
  const code = "import shop_tests; shop_tests.run(); shop_tests.run_later()";
  const report = await run(code, "--side", "server", "--rounds", "2", "--wait", "0.5");
  assert.deepEqual([report.code, scores(report)], [0, { 批量折扣: "2/2", discount_after_a_tick: "2/2" }]);
  assert.equal(game.ran.length, 4);
});

test("every way to print a line is heard once", async (t) => {
  const { run, evaluate } = await pythonGame(t);
  await evaluate("import logging; log = logging.getLogger(); log.addHandler(logging.StreamHandler(sys.stdout))");
  const report = await run(`
for character in line("pieces") + "\\r\\n": sys.stdout.write(character)
sys.stdout.writelines([line("many"), "\\n", line("many") + "\\n" + line("many") + "\\n"])
print "[MCDK_TEST]", line("comma")[12:]
print >>sys.stderr, line("stderr")
log.critical("prefix %s", line("logger"))
print u'[MCDK_TEST] {"case": "中文", "ok": true}'
print '[MCDK_TEST] {"case": "bytes", "ok": true, "stage": "\\xff\\xed\\xa0\\x80"}'
say("nan", duration_ms=float("nan"), metrics={"x": float("inf")}, stage="\\nReturn value JSON: 1")
workers = [threading.Thread(target=lambda: [say("threads") for _ in range(200)]) for _ in range(4)]
[worker.start() for worker in workers]; [worker.join() for worker in workers]
sys.stdout.write(line("unended"))`);
  const once = ["pieces", "comma", "stderr", "logger", "中文", "bytes", "nan", "unended"].map((name) => [name, "1/1"]);
  assert.deepEqual(scores(report), { ...Object.fromEntries(once), many: "3/3", threads: "800/800" });
  assert.equal(report.code, 0);
});

test("a tuple, a repr and a name in GBK are malformed, not passed over", async (t) => {
  const { run } = await pythonGame(t);
  const report = await run(`say("a")
print("[MCDK_TEST]", '{"case": "b", "ok": false}')
print "[MCDK_TEST]", {"case": "c", "ok": True}
print '[MCDK_TEST] {"case": "\\xd6\\xd0", "ok": true}'`);
  assert.deepEqual([report.code, faults(report)], [1, ["2 malformed", "1 malformed"]]);
});

test("any exception fails its round with its traceback, and leaves the streams and the side working", async (t) => {
  const { run, untouched } = await pythonGame(t);
  for (const [code, cause] of [
    ["{}[count()]", "KeyError: 1"],
    ["sys.exit(0)", "SystemExit: 0"],
    ["raise KeyboardInterrupt", "KeyboardInterrupt"],
    ['raise ValueError(u"没有实体")', "ValueError: 没有实体"],
    ['raise ValueError("没有实体")', "ValueError: 没有实体"],
    ["class Old: pass\nraise Old()", "Old: <game.Old instance"],
    ["def f(): f()\nf()", "RuntimeError: maximum recursion"],
    ["def f():\n  sys.stdout.write('.'); f()\nf()", "RuntimeError: maximum recursion"],
    ["raise OSError('x' * 30000000)", "OSError: xxx"],
    ["eval('1 +')", "SyntaxError: unexpected EOF"],
  ]) {
    const report = await run(`say("a")\n${code}`, "--rounds", "2");
    assert.deepEqual([report.code, scores(report), faults(report)], [1, { a: "2/2" }, ["2 exception"]], code);
    assert.ok(report.failures[0].cause.startsWith(cause), report.failures[0].cause.slice(0, 200));
    assert.match(report.failures[0].detail, /^Traceback.*\n {2}File "<test code>", line \d/);
    assert.equal(await untouched(), true);
  }
  assert.match((await run("\n\nx y")).failures[0].detail, /"<test code>", line 3.*SyntaxError/s);
});

test("a file runs alike with a BOM, any line ends and any coding line", async (t) => {
  const { game } = await pythonGame(t);
  const body = 'if len(u"中") == 1 and len("中") == 3 and len("""\n""") == 1:\n    say("中")\n    # the end';
  for (const head of [
    "",
    "\ufeff",
    "# -*- coding: utf-8 -*-\n",
    "\ufeff#!python\n# coding=utf8\n",
    "# coding: gbk\n",
  ]) {
    for (const end of ["\n", "\r\n", "\r"]) {
      const folder = scratch({ "测试.py": `${head}from __future__ import division\n${body}`.replaceAll("\n", end) });
      assert.deepEqual(scores(await runTests(game, "--file", join(folder, "测试.py"))), { 中: "1/1" });
    }
  }
});

test("code stays text inside its wrapper, whatever it holds", async (t) => {
  const { game, evaluate } = await pythonGame(t);
  const host = await startBridge(t, { args: ["--port", `${game.port}`] });
  const unit = fc.constantFrom("'", "'''", "\\", "\\x27", "\n", "')); 1/0 #", "$&", "%s", "中", "🐷", "\x1a", "\u2028");
  await fc.assert(
    fc.asyncProperty(fc.string({ unit }), async (text) => {
      const { isError } = await host.call("run_game_tests", { code: `kept = r"""${text} """\nsay("a")` });
      assert.deepEqual([isError, await evaluate("kept")], [false, `${text} `]);
    }),
    { seed: 5, numRuns: 100 },
  );
});

test("lines cut into writes at random, among noise, are all counted", async (t) => {
  const { run } = await pythonGame(t);
  const code = `import random
dice = random.Random(count())
noise = lambda: "".join(dice.choice(["[MCDK_", "TEST", "\\r", "\\xff", "\\0", " ", "\\n"]) for _ in range(9)) + "\\n"
text = "".join(noise() + line("a", i % 2 == 0) + "\\n" for i in range(100))
while text:
    cut = dice.randrange(120)
    sys.stdout.write(text[:cut])
    text = text[cut:]`;
  const report = await run(code, "--rounds", "50");
  assert.deepEqual([scores(report), faults(report)], [{ a: "2500/5000" }, ["2500 failed"]]);
});

test("an XML parser reads the JUnit file, with each name as text", async (t) => {
  const { run } = await pythonGame(t);
  const folder = scratch();
  const names = Buffer.from(
    JSON.stringify(HOSTILE_NAMES).replace(/[^ -~]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`),
  );
  const code = `import json
for name in json.loads("${names.toString("hex")}".decode("hex")): say(name, False, error=name, stage=name)
say("fine", duration_ms=1500)
raise ValueError("<\\x00&\\xff>")`;
  await run(code, "--junit", join(folder, "reports", "junit.xml"));
  const reader = `import json, xml.etree.ElementTree as tree
suite = tree.parse("reports/junit.xml").find("testsuite")
print json.dumps([suite.attrib] + [[case.get("name"), case.get("time")] + [part.tag for part in case] for case in suite])`;
  const [totals, ...cases] = JSON.parse(execFileSync(PYTHON, ["-c", reader], { cwd: folder, encoding: "utf8" }));
  assert.deepEqual([totals.tests, totals.failures, totals.errors], ["8", "6", "1"]);
  assert.deepEqual(cases, [
    ...[
      HOSTILE_NAMES[0],
      HOSTILE_NAMES[1],
      "nul\\x00 escape\\x1b[2J bell\\x07 csi\\x9b2J del\\x7f",
      "line\\nbreak\\r\\ttab\\u2028",
      "half \\ud83d pair \\ufffe\\uffff \\u202e",
      "__proto__",
    ].map((name) => [name, "0.000", "failure"]),
    ["fine", "1.500"],
    ["(exception 1)", "0.000", "error"],
  ]);
});

test("code that shadows compile among the globals does not break later runs", async (t) => {
  const { run } = await pythonGame(t);
  await run("from re import *");
  assert.deepEqual(scores(await run('say("a")')), { a: "1/1" });
});
