import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { parseObject } from "../../bridge/files/jsonc.ts";
import { FileError } from "../../bridge/files/text.ts";
import { Refusal, readLine } from "../../bridge/front/incoming.ts";
import { replyReader } from "../../bridge/http/reply.ts";
import { LineReader } from "../../bridge/json/lines.ts";
import { split, stringify } from "../../bridge/json/raw.ts";
import { isObject } from "../../bridge/json/values.ts";
import { gameAndBridge } from "../support/setups.ts";

const RUNS = { seed: 20270102, numRuns: 1000 };

/** JSON text that printing a parsed value would not give back. */
const { jsonObject } = fc.letrec((tie) => {
  const space = fc.constantFrom("", "", " ", "\t");
  const string = fc
    .oneof(fc.string({ unit: "binary" }), fc.string({ unit: fc.constantFrom(...'\\"{}[],:中') }))
    .map((text) => JSON.stringify(text));
  const scalar = fc.oneof(
    string,
    fc.bigInt().map(String),
    fc.constantFrom("1.0", "-0", "1E+400", "null", "true", '"\\u0041"'),
  );
  const value = fc
    .tuple(space, fc.oneof({ maxDepth: 4 }, scalar, tie("array"), tie("jsonObject")), space)
    .map((parts) => parts.join(""));
  return {
    array: fc.array(value, { maxLength: 4 }).map((items) => `[${items}]`),
    jsonObject: fc
      .array(fc.tuple(string, value), { maxLength: 4 })
      .map((members) => `{${members.map((pair) => pair.join(":"))}}`),
  };
});

function chunked(bytes, cuts) {
  const points = [0, ...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  return points.slice(1).map((end, index) => bytes.subarray(points[index], end));
}
const cuts = fc.array(fc.nat());

/** Sound text with a few bytes replaced, added or removed. */
const damaged = (sound) =>
  fc
    .tuple(sound, fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom("", ...'"\\{}[],:\n\0x9')), { maxLength: 3 }))
    .map(([text, edits]) => {
      let bytes = Buffer.from(text);
      for (const [at, removed, added] of edits) {
        const index = at % (bytes.length + 1);
        bytes = Buffer.concat([bytes.subarray(0, index), Buffer.from(added), bytes.subarray(index + removed)]);
      }
      return bytes;
    });

function parsedOrUndefined(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

test("lines are the same however the bytes are cut, and those past the limit are reported by their ends", () => {
  const line = fc.string({ unit: fc.constantFrom(..."a中🎮\r\u2028"), maxLength: 30 });
  fc.assert(
    fc.property(fc.array(line), cuts, (lines, at) => {
      const seen = [];
      const reader = new LineReader(20, {
        line: (bytes) => seen.push(`${bytes}`),
        tooLong: (_head, tail) => seen.push([`${tail}`]),
      });
      for (const chunk of chunked(Buffer.from(lines.join("\n")), at)) reader.push(chunk);
      reader.end();
      assert.deepEqual(
        seen,
        lines.filter(Boolean).map((text) => (Buffer.byteLength(text) > 20 ? [text] : text)),
      );
    }),
    RUNS,
  );
});

test("split accepts exactly the objects that JSON.parse does, and loses nothing", () => {
  fc.assert(
    fc.property(damaged(jsonObject.map((inner) => `{"a":${inner},"b":${inner}}`)), (bytes) => {
      const wanted = parsedOrUndefined(bytes.toString());
      if (isObject(wanted)) assert.deepEqual(JSON.parse(stringify(split(bytes, { a: {} }))), wanted);
      else assert.throws(() => split(bytes, { a: {} }), SyntaxError);
    }),
    { ...RUNS, numRuns: 5000 },
  );
});

test("split judges each byte in a string, at each alignment, and each short number, as JSON.parse does", () => {
  const bytes = Array.from({ length: 256 }, (_, byte) => String.fromCharCode(byte));
  const strings = bytes.flatMap((byte) => [
    ...[0, 1, 2, 3, 4].flatMap((lead) =>
      ["x", "\xe4", " ", "#"].map((fill) => `"${fill.repeat(lead)}${byte}${fill.repeat(8)}"`),
    ),
    `"\\${byte}0041"`,
    `"\\u00${byte}1"`,
    `${byte}1`,
  ]);
  const signs = ["", ..."-+01.eE"];
  const numbers = [1, 2, 3, 4].reduce((found) => found.flatMap((start) => signs.map((sign) => start + sign)), signs);
  for (const value of [...strings, ...new Set(numbers)]) {
    const text = Buffer.from(`{"a":${value}}`, "latin1");
    if (parsedOrUndefined(text.toString())) assert.ok(split(text).a, value);
    else assert.throws(() => split(text), SyntaxError, value);
  }
});

test("a reply is found unchanged however its body is cut, in both framings", () => {
  fc.assert(
    fc.property(jsonObject, cuts, fc.constantFrom("\n", "\r\n", undefined), (value, at, lineEnd) => {
      const json = `{"id":7,"result":{"v":${value}}}`;
      const body = lineEnd ? [": hi", 'data: {"method":"x"}', "", `data: ${json}`, "", ""].join(lineEnd) : json;
      const reader = replyReader(7, () => {})(200, { "content-type": lineEnd && "text/event-stream" });
      const reply =
        chunked(Buffer.from(body), at)
          .map((chunk) => reader.data(chunk))
          .find(Boolean) ?? reader.end();
      assert.equal(stringify(reply.message.result), `{"v":${value}}`);
    }),
    RUNS,
  );
});

test("any damaged request is read or refused, and a refusal's id is valid JSON and never null", () => {
  const request = fc.tuple(fc.constantFrom("1", '"a\\n"', "0"), jsonObject, fc.boolean()).map(([id, args, isBatch]) => {
    const text = `{"jsonrpc":"2.0","id":${id},"method":"tools/call","params":{"name":"a","arguments":${args}}}`;
    return isBatch ? `[${text},${text}]` : text;
  });
  fc.assert(
    fc.property(damaged(request), (bytes) => {
      const entries = readLine(bytes);
      assert.ok(entries.length > 0, `${bytes}`);
      for (const { id } of entries.filter((entry) => entry instanceof Refusal && entry.id !== undefined)) {
        assert.match(typeof JSON.parse(id), /^(string|number)$/);
      }
    }),
    { ...RUNS, numRuns: 5000 },
  );
});

test("any damaged configuration file is read as JSON.parse reads it, or refused with a line", () => {
  fc.assert(
    fc.property(damaged(jsonObject), (bytes) => {
      const read = () => parseObject("f", bytes.toString(), { comments: false, trailingCommas: false });
      const wanted = parsedOrUndefined(bytes.toString());
      if (isObject(wanted)) assert.equal(JSON.stringify(read()), JSON.stringify(wanted));
      else assert.throws(read, (error) => error instanceof FileError && /^f, line \d+: /.test(error.message));
    }),
    RUNS,
  );
});

test("the built bridge forwards any arguments and any result byte for byte", async (t) => {
  const { game, host } = await gameAndBridge(t);
  game.intercept = ({ body }) => {
    game.handlers.mc_input = () => `{"content":[],"echo":${body}}`;
  };
  await fc.assert(
    fc.asyncProperty(jsonObject, cuts, async (args, at) => {
      const reply = host.reply(1);
      const line = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"mc_input","arguments":${args}}}\n`;
      for (const chunk of chunked(Buffer.from(line), at))
        await new Promise((done) => host.child.stdin.write(chunk, done));
      await reply;
      assert.ok(host.lines.at(-1).includes(`"arguments":${args}}`));
    }),
    { ...RUNS, numRuns: 300 },
  );
});
