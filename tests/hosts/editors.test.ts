import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import fc from "fast-check";
import { openJsonc } from "../../bridge/files/jsonc-edit.ts";
import { FileError } from "../../bridge/files/text.ts";
import { openToml } from "../../bridge/files/toml-edit.ts";
import { flagsIn, wordsOf } from "../../bridge/hosts/arguments.ts";
import { keepReceipt, redeemReceipt } from "../../bridge/hosts/receipt.ts";
import { scratch } from "../support/scratch.ts";
import { jsonDocuments, tomlDocuments } from "./documents.ts";
import { NAME, parseText } from "./support.ts";

const RUNS = { seed: Number(process.env.SEED ?? 7), numRuns: Number(process.env.RUNS ?? 300) };
const LOOSE = { comments: true, trailingCommas: true };
const json = (text) => openJsonc("f", text, LOOSE, ["mcpServers", NAME]);
const toml = (text) => openToml("f", text, ["mcp_servers", NAME]);
const FORMATS = [
  { title: "JSON", open: json, documents: jsonDocuments, section: "mcpServers" },
  { title: "TOML", open: toml, documents: tomlDocuments, section: "mcp_servers" },
];

const word = fc.oneof(
  fc.string({ unit: "binary", maxLength: 8 }),
  fc.constantFrom("C:\\a b\\我", '"\x7f\n', "// #", "$&"),
);
const patches = fc.record({ command: word, args: fc.array(word, { maxLength: 3 }), timeout: fc.nat() });
const commentsIn = (text, kind = "") => text.match(new RegExp(`${kind}er-\\d+-注释, "}]`, "g")) ?? [];

for (const { title, open, documents, section } of FORMATS) {
  /** As an independent reader sees it: our entry, and all else. */
  const read = (text) => {
    const { [section]: servers, ...top } = parseText(text, title === "TOML");
    const { [NAME]: entry, ...others } = servers ?? {};
    return { entry, rest: { top, others } };
  };

  test(`${title}: adding an entry and taking it out restores every byte`, () => {
    const cache = scratch();
    const path = join(cache, "file");
    const property = fc.property(documents(false), patches, (text, patch) => {
      const bare = open(open(text).patched(patch)).removed();
      keepReceipt(cache, path, text, bare);
      assert.equal(redeemReceipt(cache, path, bare).text, text);
    });
    fc.assert(property, RUNS);
  });

  test(`${title}: beside other servers, that takes no receipt`, () => {
    const property = fc.property(documents(false), patches, (text, patch) => {
      fc.pre(Object.keys(read(text).rest.others).length > 0);
      assert.equal(open(open(text).patched(patch)).removed(), text);
    });
    fc.assert(property, RUNS);
  });

  test(`${title}: a patch sets its members, keeps all else, and changes nothing the second time`, () => {
    const property = fc.property(fc.oneof(documents(true), documents(false)), patches, (text, patch) => {
      const after = open(text).patched(patch);
      const { entry, rest } = read(text);
      assert.deepEqual(read(after), { entry: { ...entry, ...patch }, rest });
      assert.deepEqual(JSON.parse(JSON.stringify(open(after).value)), { ...entry, ...patch });
      assert.deepEqual(commentsIn(after), commentsIn(text));
      assert.equal(after.startsWith("\uFEFF"), text.startsWith("\uFEFF"));
      if (text.includes("\r\n")) assert.doesNotMatch(after, /(?<!\r)\n/);
      assert.equal(open(after).patched(patch), after);
    });
    fc.assert(property, RUNS);
  });

  test(`${title}: taking out an entry that a person wrote keeps all else, and the comments around it`, () => {
    const property = fc.property(documents(true), (text) => {
      const after = open(text).removed();
      assert.deepEqual(read(after), { entry: undefined, rest: read(text).rest });
      assert.deepEqual(commentsIn(after, "out"), commentsIn(text, "out"));
      assert.equal(after.startsWith("\uFEFF"), text.startsWith("\uFEFF"));
    });
    fc.assert(property, RUNS);
  });

  test(`${title}: a damaged file is refused with its line, or edited into one that parses`, () => {
    const damage = fc.tuple(fc.nat(), fc.nat(6), fc.constantFrom("", ..."{}[]\",:=.#/\\'\n\r\0，", "/*", "[[", '"""'));
    const seen = new Set();
    const property = fc.property(documents(true), fc.array(damage, { minLength: 1, maxLength: 3 }), (whole, blows) => {
      const text = blows.reduce((now, [at, length, put]) => {
        const start = at % (now.length + 1);
        return now.slice(0, start) + put + now.slice(start + length);
      }, whole);
      let opened;
      try {
        opened = open(text);
      } catch (error) {
        assert.ok(error instanceof FileError, error);
        assert.match(error.message, /^f, line \d+: /);
        seen.add("refused");
        return;
      }
      assert.equal(open(opened.patched({ command: "new" })).value.command, "new");
      assert.equal(open(opened.removed()).value, undefined);
      seen.add("edited");
    });
    fc.assert(property, { ...RUNS, numRuns: RUNS.numRuns * 4 });
    assert.equal(seen.size, 2);
  });
}

test("new JSON follows the file's indentation and goes after a neighbour's comment", () => {
  assert.equal(
    json('{\r\n\t"mcpServers": {\r\n\t\t"a": {} // mine\r\n\t}\r\n}').patched({ command: "c", args: ["1", "2"] }),
    `{\r\n\t"mcpServers": {\r\n\t\t"a": {}, // mine\r\n\t\t"${NAME}": {\r\n\t\t\t"command": "c",\r\n\t\t\t"args": ["1", "2"]\r\n\t\t}\r\n\t}\r\n}`,
  );
});

test("of an entry written twice the last is patched, and both are taken out", () => {
  const twice = json(`{"mcpServers": {"${NAME}": {"n": 1}, "a": 1, "${NAME}": {"n": 2}}}`);
  assert.match(twice.patched({ n: 3 }), /"n": 1.*"n": 3/);
  assert.deepEqual(JSON.parse(twice.removed()), { mcpServers: { a: 1 } });
});

test("a section that is no table is refused with its line", () => {
  assert.throws(() => json('{\n"mcpServers": []}'), /line 2: mcpServers must be an object/);
  assert.throws(() => toml("\nmcp_servers = 1"), /line 2: mcp_servers must be a table/);
  assert.throws(() => toml(`[[mcp_servers.${NAME}]]`), /line 1: mcp_servers\.\w+ must be a table/);
});

test("a key named __proto__ is only a key", () => {
  const { value } = toml(`[__proto__]\nleak = 1\n[mcp_servers.${NAME}.__proto__]\nleak = 1`);
  assert.deepEqual([{}.leak, value.leak, Object.keys(value)], [undefined, undefined, ["__proto__"]]);
});

test("nesting just under the limit is edited, and far over it is refused", () => {
  const deepJson = (depth) => `{"a": ${"[".repeat(depth)}${"]".repeat(depth)}}`;
  const deepToml = (depth) => `a = ${"{a=".repeat(depth)}1${"}".repeat(depth)}`;
  assert.equal(json(json(deepJson(255)).patched({ n: 1 })).value.n, 1);
  assert.equal(toml(toml(deepToml(255)).patched({ n: 1 })).value.n, 1);
  assert.throws(() => json(deepJson(200_000)), /nested more than 256/);
  assert.throws(() => toml(deepToml(20_000)), /nested more than 256/);
});

test("an entry's flags are found behind any launcher, in every spelling", () => {
  const flags = ["-p19133", "--host=::1", "-h", "a", "--verbose", "19133", "--hide-tool", "call"];
  for (const launcher of [[], ["x.cjs"], ["/c", "npx", "-y", "-p", "pkg", "mcdk_stdio_bridge"]]) {
    assert.deepEqual(wordsOf(flagsIn([...launcher, ...flags])), flags);
  }
});

test("whatever an entry's arguments are, the flags kept from them hold no subcommand", () => {
  const words = fc.constantFrom(
    "call",
    "--port",
    "-p",
    "1",
    "--",
    "--verbose",
    "--verbose=1",
    "--session",
    "-x",
    "",
    "-h=",
  );
  const property = fc.property(fc.array(words), (args) => {
    for (const { name, words } of flagsIn(args) ?? []) {
      assert.match(words[0], /^(--port|-p|1|--verbose|--session|-h=)$/);
      assert.equal(words.length, ["--port", "-p", "--session"].includes(words[0]) ? 2 : 1, name);
    }
  });
  fc.assert(property, RUNS);
});
