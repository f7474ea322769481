import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import fc from "fast-check";
import { Failure } from "../../bridge/failure.ts";
import { lastReport } from "../../bridge/games/stellaris/log/report.ts";
import { parseLocalisation } from "../../bridge/games/stellaris/names/localisation.ts";
import { Names } from "../../bridge/games/stellaris/names/names.ts";
import { commandLines, effectLine } from "../../bridge/games/stellaris/queue/lines.ts";
import { unpack } from "../../bridge/games/stellaris/save/archive.ts";
import { empireOf } from "../../bridge/games/stellaris/save/empire.ts";
import { SaveError } from "../../bridge/games/stellaris/save/error.ts";
import { Gamestate } from "../../bridge/games/stellaris/save/gamestate.ts";
import { readHeader } from "../../bridge/games/stellaris/save/header.ts";
import { outline } from "../../bridge/games/stellaris/save/outline.ts";
import { scratch } from "../support/scratch.ts";
import { gamestate, save } from "./support/saves.ts";
import { report } from "./support/user.ts";

const RUNS = { seed: 2200, numRuns: 500 };

const madeOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((parts) => parts.join(""));
const edits = (replacement) => fc.array(fc.tuple(fc.nat(), replacement), { minLength: 1, maxLength: 4 });
const onlySaveErrors = (error) => assert.ok(error instanceof SaveError, error.stack);

test("a damaged archive gives its true content or a refusal, never other content", async () => {
  const path = join(scratch(), "a.sav");
  const whole = save();
  const property = fc.asyncProperty(edits(fc.nat(255)), fc.boolean(), async (changes, nearEnd) => {
    const bytes = Buffer.from(whole);
    for (const [at, byte] of changes) bytes[bytes.length - 1 - (at % (nearEnd ? 220 : bytes.length))] = byte;
    writeFileSync(path, bytes);
    await unpack(path, "gamestate", 1e6).then((text) => assert.equal(`${text}`, gamestate()), onlySaveErrors);
    await readHeader(path).then(({ date }) => assert.equal(date, "2250.02.30"), onlySaveErrors);
  });
  await fc.assert(property, RUNS);
});

test("the outline finds each entry whatever its quotes and spacing hold", () => {
  const quoted = madeOf("{", "}", '\\"', "\\\\", "\n", "9={", "星").map((text) => `"${text}"`);
  const gap = fc.constantFrom("", " ", "\n\t", "\r\n\t\t");
  const entries = fc.array(fc.tuple(quoted, gap), { maxLength: 6 });
  const property = fc.property(entries, (parts) => {
    const texts = parts.map(([text, space], id) => `${id}${space}=${space}{ a={ { b=${text} } }${space}}`);
    const bytes = Buffer.from(`x=1 other={ 0={ } } table={ 99=none ${texts.join(" ")} }`);
    const spans = outline(bytes, new Set(["table"]));
    assert.deepEqual(
      texts.map((_, id) => bytes.toString("utf8", ...spans.get(`table/${id}`))),
      texts,
    );
    assert.equal(spans.size, texts.length + 2);
  });
  fc.assert(property, RUNS);
});

test("a gamestate with any words swapped gives an empire with finite numbers, or a refusal", async () => {
  const words = fc.constantFrom(
    "",
    "none",
    "{ }",
    "{ 1 { } }",
    "{ a=b a=c }",
    "-1",
    "1e999",
    "__proto__",
    '"',
    "}",
    "=",
    "7",
  );
  const header = { date: "2200.01.01", title: "", version: "", ironman: false };
  const layouts = fc.constantFrom("3.x", "4.0", "colony");
  const property = fc.asyncProperty(layouts, edits(words), async (layout, changes) => {
    const parts = gamestate({ layout }).split(/([\w.-]+)/);
    for (const [at, word] of changes) parts[(at % (parts.length - 1)) | 1] = word;
    await Gamestate.of(Buffer.from(parts.join("")))
      .then((state) => empireOf(state, header, new Names(new Map())))
      .then(
        (empire) =>
          JSON.stringify(empire, (_, value) => (typeof value === "number" ? assert.ok(Number.isFinite(value)) : value)),
        onlySaveErrors,
      );
  });
  await fc.assert(property, RUNS);
});

test("no name can shift a report's fields or pass for another line", () => {
  const names = madeOf("|", "1", "a", "|MCP|1|2|2250.06.01|1", " AI_STATE_END|", " AI_SUMMARY|", "星", "\u2028");
  const property = fc.property(names, fc.constantFrom(42, null), (name, campaign) => {
    const { empire } = lastReport(report({ name, campaign }));
    assert.deepEqual([empire.pops, empire.fleetPower, empire.campaignId], [25, 1500, campaign ?? undefined]);
  });
  fc.assert(property, RUNS);
});

test("a log with lines lost, cut or repeated never yields a mix of two reports", () => {
  const months = [1, 2, 3].map((energy) => report({ date: `2250.0${energy}.01`, energy }));
  const truths = months.map((lines) => JSON.stringify(lastReport(lines).empire));
  const property = fc.property(edits(fc.tuple(fc.nat(26), fc.nat(300))), (changes) => {
    const lines = months.flat();
    for (const [at, [from, length]] of changes) lines[at % 27] = months.flat()[from].slice(0, length);
    const found = lastReport(lines);
    assert.ok(!found || truths.includes(JSON.stringify(found.empire)));
  });
  fc.assert(property, RUNS);
});

test("any localisation gives a short name on one line", () => {
  const texts = madeOf("$A$", "$B$", "$1$", "$ORD$", "<1>", "$", '"', "#", "§", "£", "\\n", "|||", "&!", "\t", "x");
  const property = fc.property(texts, texts, (a, b) => {
    const entries = parseLocalisation(`l_english:\r\n A:0 "${a}"\r\n B: "${b}"`);
    assert.deepEqual(
      entries.map(([key]) => key),
      ["A", "B"],
    );
    if (!a.includes("#")) assert.equal(entries[0][1], a);
    const name = new Names(new Map(entries)).render({ key: "A", variables: [{ key: "1", value: { key: "B" } }] });
    assert.match(name, /^\P{Cc}{1,100}$/u);
  });
  fc.assert(property, RUNS);
});

test("any text becomes one console line or is refused", () => {
  const texts = madeOf("a", "a", " ", "effect ", "{ }", '"b"', "\n", "\r", "#", '"', "\\", ";", "}", "\x85", "\u2029");
  const property = fc.property(texts, fc.boolean(), (text, isEffect) => {
    try {
      const line = isEffect ? effectLine(text) : commandLines([text]).join("\n");
      assert.match(line, isEffect ? /^effect [ -:<-~]+$/ : /^[ -:<-~]+$/);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
    }
  });
  fc.assert(property, { ...RUNS, numRuns: 3000 });
});
