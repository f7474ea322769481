import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { Failure } from "../../bridge/failure.ts";
import { headlineOf, readLine } from "../../bridge/games/mcdk/testing/line.ts";
import { readReply } from "../../bridge/games/mcdk/testing/reply.ts";
import { Tally } from "../../bridge/games/mcdk/testing/tally.ts";
import { resultLine } from "../support/game/python-stand-in.ts";

const SEEDED = { seed: 5, numRuns: 1000 };
const EMPTY = { state: "done", results: [], strays: [], exceptions: [], bypassed: [], foreign: 0, overflowed: false };

const soup = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 30 });

/** `text` with a stretch of it replaced. */
const damaged = (text, patch) =>
  fc
    .tuple(fc.nat(text.length), fc.nat(6), patch)
    .map(([at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut));

test("any name and error come through a line unchanged, the word NaN included", () => {
  const text = fc.oneof(soup("NaN", "-Infinity", '"', "\\", "\n", "中", "\ud83d"), fc.string()).filter(Boolean);
  fc.assert(
    fc.property(text, text, fc.boolean(), (name, error, ok) => {
      const line = `${resultLine({ case: name, ok, error }).slice(0, -1)}, "metrics": {"a": NaN, "b": -Infinity, "c": 2}}\r`;
      assert.deepEqual(readLine(line), {
        name,
        ok,
        error,
        durationMs: undefined,
        stage: undefined,
        metrics: [["c", 2]],
      });
    }),
    SEEDED,
  );
});

test("a damaged line is malformed or means what JSON says, and never throws", () => {
  const good = '{"case":"a","ok":false,"duration_ms":1,"error":"x","metrics":{"n":1}}';
  const patch = fc.oneof(fc.constantFrom("", '"', "\\", "{", "}", ",", "true", "null", "[", "1e999", "-"), fc.json());
  fc.assert(
    fc.property(damaged(good, patch), (json) => {
      const result = readLine(`[MCDK_TEST] ${json}`);
      if (typeof result === "string") return assert.match(result, /must|not/);
      assert.deepEqual([result.name, result.ok], [JSON.parse(json).case, JSON.parse(json).ok]);
    }),
    { ...SEEDED, numRuns: 10_000 },
  );
});

test("a value of the wrong type makes a line malformed, and is named", () => {
  const wrong = [
    { ok: "false" },
    { ok: 1 },
    { case: "" },
    { case: 7 },
    { duration_ms: "3" },
    { duration_ms: -1 },
    { metrics: [] },
  ];
  for (const change of wrong) {
    assert.ok(readLine(resultLine({ case: "a", ok: true, ...change })).startsWith(`"${Object.keys(change)}" must`));
  }
});

test("a line of 256 KiB is read, a longer one is malformed, and awkward ones take no longer", () => {
  const padded = (bytes) => resultLine({ case: "a", ok: true }).padEnd(bytes);
  assert.equal(readLine(padded(2 ** 18)).ok, true);
  assert.match(readLine(padded(2 ** 22)), /limit of 0.25 MiB/);
  const deep = `{"case":"a","ok":false,"error":${"[".repeat(1e5)}${"]".repeat(1e5)}}`;
  for (const json of ['"\\'.repeat(1e5), `"${'\\"'.repeat(1e5)}`, "[".repeat(2e5), deep]) {
    const result = readLine(`[MCDK_TEST]${json}`);
    assert.ok(typeof result === "string" || !result.ok);
  }
});

test("a headline is one line of its error, and a traceback's is the exception", () => {
  const syntax =
    'Traceback (most recent call last):\r\n  File "a", line 1\r\n    x y\r\n      ^\r\nSyntaxError: bad\r\nmore';
  assert.equal(headlineOf(syntax), "SyntaxError: bad");
  fc.assert(
    fc.property(soup('  File "', "\n", "\r\n", " ", "E: x"), (error) => {
      const headline = headlineOf(error);
      assert.ok(error.includes(headline) && !headline.includes("\n"));
      assert.equal(headline === "", error.trim() === "");
    }),
    SEEDED,
  );
});

test("a reply is read past a repr that imitates it, and a damaged one is a Failure or still a reply", () => {
  const value = JSON.stringify({ ...EMPTY, results: btoa("one\ntwo"), strays: "" }, null, 2);
  const label = "\nReturn value JSON: ";
  const text = `Code executed successfully on client.\nReturn repr: ${label}{"state":"lost"}${label}${value}`;
  assert.deepEqual(readReply({ isError: false, text }), { ...EMPTY, results: ["one", "two"] });
  fc.assert(
    fc.property(damaged(text, fc.oneof(fc.string(), fc.json())), fc.boolean(), (broken, isError) => {
      try {
        return readReply({ isError, text: broken }).results.every((line) => typeof line === "string") && !isError;
      } catch (error) {
        return error instanceof Failure && error.fate === "unknown";
      }
    }),
    { ...SEEDED, numRuns: 5000 },
  );
});

test("the tally agrees with a plain count of any rounds", () => {
  const result = fc.record({ case: fc.constantFrom("a", "b", "c"), ok: fc.nat(5).map(Boolean) });
  fc.assert(
    fc.property(fc.array(fc.array(result, { maxLength: 6 }), { minLength: 1 }), (rounds) => {
      const tally = new Tally();
      for (const round of rounds) tally.add({ ...EMPTY, results: round.map(resultLine) });
      const found = tally.findings();
      const names = [...new Set(rounds.flat().map((one) => one.case))];
      const has = (round, name) => round.some((one) => one.case === name);
      const clean = rounds.filter(
        (round) => round.length && round.every(({ ok }) => ok) && names.every((name) => has(round, name)),
      );
      assert.deepEqual(
        [found.rounds.passed, found.failures.length === 0],
        [clean.length, clean.length === rounds.length],
      );
      assert.deepEqual(
        found.cases.map(({ name, passed, runs }) => [name, passed, runs]),
        names.map((name) => {
          const own = rounds.flat().filter((one) => one.case === name);
          return [
            name,
            own.filter(({ ok }) => ok).length,
            own.length + rounds.filter((round) => !has(round, name)).length,
          ];
        }),
      );
    }),
    SEEDED,
  );
});
