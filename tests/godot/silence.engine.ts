// The places where the engine does nothing, or the wrong thing, and says nothing.
import assert from "node:assert/strict";
import { basename } from "node:path";
import { test } from "node:test";
import { writeFiles } from "../support/scratch.ts";
import { play } from "./real-game.ts";

function sceneWith(script) {
  const head = `[gd_scene format=3]\n[ext_resource type="Script" path="res://${script}" id="1"]`;
  return `${head}\n[node name="S" type="Node"]\nscript = ExtResource("1")\n`;
}

const HERO = `extends Node2D
class Item:
	pass
var speed = 200.0
var lives = 5
var aim = Vector2.ONE
var bag = ["a"]
var friend = self
var stuck: float = 1000000.0:
	set(_value): pass
var zero: float = 0.0:
	set(_value): pass
func hold(_items: Array[Item]): return true
`;

async function hero(t) {
  const game = await play(t, {}, { "hero.gd": HERO });
  await game.ok("create_node", { parent_path: "Player", node_type: "res://hero.gd", node_name: "Hero" });
  return { ...game, at: (property_name, value) => ({ node_path: "Player/Hero", property_name, value }) };
}

test("a script that does not compile is an error at every use, until its file is mended", async (t) => {
  const outer = '[ext_resource type="PackedScene" path="res://bad.tscn" id="1"]\n[node name="O" type="Node"]';
  const files = {
    "bad.gd": "extends Node\nvar a = (",
    "bad.tscn": sceneWith("bad.gd"),
    "outer.tscn": `[gd_scene format=3]\n${outer}\n[node name="I" parent="." instance=ExtResource("1")]\n`,
    "base.gd": "@abstract\nextends Node\n",
  };
  const { ok, fails, run, project } = await play(t, {}, files);
  const words = /res:\/\/bad.gd does not compile.*Parse Error.*bad.gd:2.*did not run/s;
  for (const path of ["res://bad.tscn", "res://bad.tscn", "res://outer.tscn", "res://bad.gd"]) {
    await fails("load_scene", { scene_path: path }, words);
    await fails("create_node", { parent_path: ".", node_type: path, node_name: "N" }, words);
    await fails("get_resource_info", { resource_path: path }, words);
  }
  await fails("set_property", { node_path: "Player", property_name: "script", value: "res://bad.gd" }, words);
  assert.equal(await run('return get_node("Player").health'), 100);
  await ok("get_resource_info", { resource_path: "res://base.gd" });
  writeFiles(project, { "bad.gd": "extends Node\nvar a = 7\n" });
  await ok("load_scene", { scene_path: "res://outer.tscn" });
  assert.equal(await run('return get_node("I").a'), 7);
});

test("load_scene reports a fault at each step of a scene's start, and a scene that leaves at once", async (t) => {
  const starts = ["func _enter_tree(): $Nope.free()", "@onready var a = $Nope", "func _ready(): $Nope.free()"];
  const scripts = [...starts, 'func _ready(): get_tree().change_scene_to_file("res://main.tscn")'];
  const files = scripts.flatMap((line, at) => [
    [`${at}.gd`, `extends Node\n${line}\n`],
    [`${at}.tscn`, sceneWith(`${at}.gd`)],
  ]);
  const { ok, fails } = await play(t, {}, Object.fromEntries(files));
  for (const at of starts.keys()) {
    await fails("load_scene", { scene_path: `res://${at}.tscn` }, new RegExp(`Node not found.*${at}.gd:2`));
  }
  assert.match((await ok("load_scene", { scene_path: "res://3.tscn" })).note, /left at once/);
});

test("a variable with no declared type keeps the type that it holds, unless a $type is given", async (t) => {
  const { ok, fails, run, at } = await hero(t);
  const cases = [
    ["speed", 3, "3.0"],
    ["lives", "7", "7"],
    ["lives", 2.5, "2.5"],
    ["aim", [3, 4], "Vector2(3, 4)"],
    ["aim", '{"x":5,"y":6}', "Vector2(5, 6)"],
    ["bag", '["中\\n", 1, 1.5]', '["中\n", 1, 1.5]'],
    ["speed", { $type: "String", value: "fast" }, '"fast"'],
  ];
  for (const [name, value, held] of cases) {
    await ok("set_property", at(name, value));
    assert.equal(await run(`return var_to_str(get_node("Player/Hero").${name})`), held);
  }
  await fails("set_property", at("aim", "Vector2(3, 4)"), /takes Vector2.*did not run.*To change its type/);
  assert.equal((await ok("set_property", at("friend", "Player"))).value.path, "/root/Main/Player");
  assert.equal((await ok("set_property", at("friend", "null"))).value, null);
});

test("a small write that is ignored is an error, and the rounding of a global position is not", async (t) => {
  const { ok, fails, run, at } = await hero(t);
  await fails("set_property", at("stuck", 1000005), /reads back as 1000000/);
  await fails("set_property", at("zero", 0.000001), /reads back as 0/);
  await run('get_node("Player").position = Vector2(3000, 3000)\nget_node("Player").rotation = 1');
  await ok("set_property", at("global_position", [0.1, 0]));
  await ok("set_property", at("global_position:x", 0.3));
});

test("a method call that the engine would drop is an error", async (t) => {
  const { fails } = await hero(t);
  const call = (method_name, ...args) => ({ node_path: "Player/Hero", method_name, arguments: args });
  await fails("call_method", call("_ready"), /no script that defines _ready.*did not run/);
  await fails("call_method", call("set", "positon", 1), /did not run.*Use set_property/);
  await fails("call_method", call("call", "nope"), /reported a fault/);
  await fails("call_method", call("hold", []), /reported a fault/);
});

test("empty text means the default, and keys go by their usual names", async (t) => {
  const { ok, run } = await play(t);
  assert.equal((await ok("get_scene_tree", { root_path: "" })).nodes[0].path, "/root");
  assert.deepEqual((await ok("list_resources", { directory: "", filter: "coin" })).files, ["res://coin.tscn"]);
  assert.equal((await ok("execute_code", { code: "return node.name", context_node: "" })).value, "Main");
  await run("var edit = LineEdit.new()\nedit.name = 'Edit'\nnode.add_child(edit)\nedit.grab_focus()");
  const keys = ["x", "Control+A", "Shift+A", "b", "ArrowLeft", "Space", "Esc"];
  await ok("send_input", { events: keys.map((key) => ({ key })) });
  assert.equal(await run('return get_node("Edit").text'), "A b");
});

test("a call that follows a scene change finds the new scene", async (t) => {
  const { host } = await play(t);
  const calls = ["tree.reload_current_scene()", "return node.name"].map((code) => ({
    tool: "execute_code",
    arguments: { code },
  }));
  assert.equal((await host.call("batch", { calls })).content[1].text, '{"value":"Main"}');
});

test("a filter is plain text but for * and ?, and many stars do not freeze the game", async (t) => {
  const { ok, fails } = await play(t, {}, { "金币 (1)+É.txt": "" });
  const files = async (filter) => (await ok("list_resources", { filter })).files;
  for (const filter of ["(1)+é", "金?*.TXT", "*t", "res://金币*txt"]) {
    assert.ok((await files(filter)).includes("res://金币 (1)+É.txt"), filter);
  }
  for (const filter of ["金币.", "币*", "*.tx", `${"*?".repeat(8)}zz`, "*?".repeat(500)]) {
    assert.deepEqual(await files(filter), [], filter);
  }
  await fails("find_nodes", { name: "*".repeat(100_000) }, /longer than 1000.*did not run/);
});

test("the tools that only read do not give the secrets away", async (t) => {
  const { fails, engine } = await play(t);
  for (const folder of ["res://.godot/mcdk_bridge", "res://./.godot//mcdk_bridge", "res:///.godot\\mcdk_bridge"]) {
    await fails("get_resource_info", { resource_path: `${folder}/${basename(engine.recordPath)}` }, /secrets/);
  }
  await fails("get_property", { node_path: "/root/McdkBridge", property_name: "_half:_record:token" }, /secrets/);
});
