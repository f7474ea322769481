import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import fc from "fast-check";
import { FileError } from "../../bridge/files/text.ts";
import { readStatements, settingIn, withEntry } from "../../bridge/games/godot/project-file.ts";
import { runCli } from "../support/program.ts";
import { scratch, writeFiles } from "../support/scratch.ts";

const LINE = 'McdkBridge="*res://addons/mcdk_bridge/bridge.gd"';

async function setup(project) {
  const { code, stdout } = await runCli(["setup", "--game", "godot", "--project", project, "--json"]);
  return { code, ...JSON.parse(stdout), file: readFileSync(join(project, "project.godot"), "utf8") };
}

test("setup copies the add-on, adds one line, and then has nothing more to do", async () => {
  const head =
    '\uFEFF; 注释 "[\r\nconfig_version=5\r\n[application]\r\nabout="a\r\n[autoload]\r\n"\r\n[autoload] ; mine\r\n\r\n';
  const project = scratch({ "project.godot": `${head}Score="*res://score.gd"` });
  assert.equal((await setup(project)).file, `${head}${LINE}\r\nScore="*res://score.gd"`);
  const source = readFileSync(new URL("../../addons/godot/net/server.gd", import.meta.url), "utf8");
  const copy = join(project, "addons/mcdk_bridge/net/server.gd");
  assert.equal(readFileSync(copy, "utf8"), source);
  writeFiles(project, { "addons/mcdk_bridge/net/server.gd": source.replaceAll("\n", "\r\n") });
  assert.deepEqual((await setup(project)).changed, []);
  writeFiles(project, { "addons/mcdk_bridge/net/server.gd": "# an older version" });
  assert.match((await runCli(["doctor", "--game", "godot"], { cwd: project })).stdout, /warning +Add-on.*differ/);
  assert.deepEqual((await setup(project)).changed, [copy]);
});

test("an autoload that the editor has saved by id, or the user has renamed, is recognised", async () => {
  const text = 'config_version=5\n[autoload]\nAgent="*uid://abc"\n';
  const project = scratch({ "project.godot": text, "addons/mcdk_bridge/bridge.gd.uid": "uid://abc\n" });
  assert.equal((await setup(project)).file, text);
});

test("a project of an older Godot 4 is set up with a warning", async () => {
  const text = 'config_version=5\n[application]\nconfig/features=PackedStringArray("4.3", "Mobile")';
  const { summary, file } = await setup(scratch({ "project.godot": text }));
  assert.match(summary, /saved by Godot 4.3.*before 4.5/);
  assert.equal(file, `${text}\n\n[autoload]\n\n${LINE}\n`);
});

test("a project that cannot take the add-on is left untouched, and the cause is named", async () => {
  const cases = [
    ["; note\rconfig_version=5\r", /CR alone/],
    ["config_version=4\n", /Godot 3 project/],
    ['[autoload]\nMcdkBridge="*res://mine.gd"\n', /is taken/],
    ['a=1\nb="open\n', /line 2: a string does not end/],
    ["a=1\n<<<<<<< HEAD\n", /line 2: this is neither/],
    [Buffer.from("\uFEFFconfig_version=5\n", "utf16le"), /UTF-8/],
  ];
  for (const [text, words] of cases) {
    const project = scratch({ "project.godot": text });
    const { code, error } = await setup(project);
    assert.match(error, words);
    assert.deepEqual([code, readdirSync(project)], [2, ["project.godot"]]);
    assert.deepEqual(readFileSync(join(project, "project.godot")), Buffer.from(text));
  }
});

test("any text is refused, or gains the entry and keeps every other setting", () => {
  const whole = ["[autoload]\n", "[input]\n", "a=1\n", 'b="x\n[autoload]\n"\n', 'c={\n"k": [1]\n}\r\n', "; note\n"];
  const unit = fc.constantFrom(...whole, ...whole, ...whole, ...'"\\;=[]{\n\r ', "[autoload]", "d=2");
  let accepted = 0;
  const property = fc.property(fc.string({ unit, maxLength: 10 }), (text) => {
    let before;
    try {
      before = readStatements("p", text);
    } catch (error) {
      return assert.ok(error instanceof FileError);
    }
    accepted++;
    const after = readStatements("p", withEntry(text, before, "autoload", "Ours=7"));
    const others = (all) =>
      all.filter(({ key }) => key && key !== "Ours").map((one) => [one.section, one.key, one.value]);
    assert.equal(settingIn(after, "autoload", "Ours"), "7");
    assert.deepEqual(others(after), others(before));
  });
  fc.assert(property, { seed: 6, numRuns: 5000 });
  assert.ok(accepted > 1000);
});

test("a project file near the size limit is read, however it is nested", () => {
  assert.equal(readStatements("p", `a=${"[".repeat(2e6)}"${"\\n".repeat(5e6)}"${"]".repeat(2e6)}\nb=1`).length, 2);
});
