import assert from "node:assert/strict";
import { after, before, beforeEach, describe, test } from "node:test";
import { play } from "./real-game.ts";

describe("the tools, on a headless game", () => {
  const tidy = [];
  let ok, fails, run, host;
  before(async () => {
    ({ ok, fails, run, host } = await play({ after: (step) => tidy.push(step) }));
  });
  beforeEach(async () => {
    await ok("load_scene", { scene_path: "res://main.tscn" });
    await ok("create_node", { parent_path: "/root/Main", node_type: "res://probe.gd", node_name: "Probe" });
  });
  after(() => Promise.all(tidy.map((step) => step())));
  const paths = ({ nodes }) => nodes.map(({ path }) => path);
  const probe = async (property_name) => (await ok("get_property", { node_path: "Probe", property_name })).value;

  test("get_scene_tree goes level by level, to a depth, with changed properties on request", async () => {
    const top = await ok("get_scene_tree", { max_depth: 1 });
    assert.deepEqual(paths(top), ["/root", "/root/McdkBridge", "/root/Score", "/root/Main"]);
    assert.match(top.deeper, /max_depth/);
    const { nodes } = await ok("get_scene_tree", { root_path: "Player", include_properties: true });
    assert.deepEqual(Object.keys(nodes[0].properties).sort(), ["color", "health", "polygon", "position", "speed"]);
    assert.equal((await ok("get_scene_tree", { include_properties: true })).total, 10);
    await fails("get_scene_tree", { root_path: "/root/Nope" }, /no node at "\/root\/Nope".*did not run/);
  });

  test("find_nodes filters by name, class and group together", async () => {
    assert.deepEqual(paths(await ok("find_nodes", { name: "coin" })), ["/root/Main/Coin1", "/root/Main/Coin2"]);
    assert.deepEqual(paths(await ok("find_nodes", { type: "Control" })), ["/root/Main/Status", "/root/Main/Restart"]);
    assert.deepEqual(paths(await ok("find_nodes", { group: "coins", name: "*2" })), ["/root/Main/Coin2"]);
    assert.equal((await ok("find_nodes", { type: "Camera3D" })).total, 0);
    await fails("find_nodes", { type: "Sprit2D" }, /no class "Sprit2D"/);
  });

  test("lists are cut at 200, and the offset reaches every item once", async () => {
    await run('for i in 450:\n\tvar n = Node.new()\n\tn.name = "Many%d" % i\n\tnode.add_child(n)');
    const pages = await Promise.all([0, 200, 400, 1e30].map((offset) => ok("find_nodes", { name: "Many", offset })));
    assert.deepEqual(
      pages.map(({ nodes }) => nodes.length),
      [200, 200, 50, 0],
    );
    assert.equal(new Set(pages.flatMap(paths)).size, 450);
    assert.match(pages[0].note, /offset 200/);
    assert.equal(pages[2].note, undefined);
    assert.match((await ok("get_scene_tree")).note, /offset 200/);
  });

  test("get_node_info gives properties, groups, methods and signals", async () => {
    const info = await ok("get_node_info", { node_path: "Player" });
    assert.deepEqual(info.properties.position, { $type: "Vector2", x: 100, y: 180 });
    assert.ok(info.methods.includes("take_damage(amount: int, times?: int)"), info.methods.join());
    assert.deepEqual(info.signals, ["hurt(amount: int)"]);
    assert.deepEqual((await ok("get_node_info", { node_path: "Coin1" })).groups, ["coins"]);
    for (const node_path of ["/root", "Restart", "/root/McdkBridge"]) await ok("get_node_info", { node_path });
  });

  test("set_property converts by the property's type, and the game sees the value", async () => {
    const set = (property_name, value) => ok("set_property", { node_path: "Player", property_name, value });
    assert.equal((await set("position", { x: 10.5, y: 20 })).previous.x, 100);
    await set("position:y", 0.1);
    assert.equal((await set("scale", '{"x":2,"y":3}')).value.y, 3);
    assert.equal((await set("speed", "2.5")).value, 2.5);
    await set("color", "#ff0000");
    await set("global_rotation", 0.3);
    assert.equal(
      await run('var p = get_node("Player")\nreturn "%s %s" % [p.position, p.color.to_html()]'),
      "(10.5, 0.1) ff0000ff",
    );
    await ok("set_property", { node_path: "Status", property_name: "theme_override_colors/font_color", value: "red" });
  });

  test("a write that cannot take is an error that names the cause", async () => {
    const bad = (property_name, value, words) =>
      fails("set_property", { node_path: "Player", property_name, value }, words);
    await bad("positon", { x: 1, y: 2 }, /no property "positon".*did not run.*Did you mean position/);
    await bad("position", { x: 1 }, /position takes Vector2 \(x, y\)/);
    await bad("position", { x: 1, y: 2, z: 3 }, /takes Vector2/);
    await bad("position", { x: "a", y: 2 }, /position.x takes float, not "a"/);
    await bad("position:z", 1, /no part "z"/);
    await bad("position", null, /takes Vector2/);
    await bad("health", 1.5, /takes int, not 1.5/);
    await bad("visible", "no", /takes bool/);
    await bad("color", "blurple", /takes Color/);
    await bad("texture", "res://main.tscn", /takes Texture2D/);
    await bad("health", 500, /set to 500, but reads back as 100.*The call ran/);
    await fails("set_property", { node_path: "Probe", property_name: "faulty", value: 3 }, /fault.*probe.gd:19/);
  });

  test("nodes are made and deleted, and bad requests change nothing", async () => {
    const make = { parent_path: "/root/Main", node_type: "res://coin.tscn", node_name: "金币" };
    assert.equal((await ok("create_node", make)).type, "Polygon2D");
    await fails("create_node", make, /already has a child named 金币/);
    await fails("create_node", { ...make, node_name: "a/b" }, /cannot name a node/);
    for (const node_type of ["Resource", "CanvasItem", "Nope"]) {
      await fails("create_node", { ...make, node_name: "N", node_type }, /not a kind of node/);
    }
    await fails("create_node", { ...make, node_name: "N", node_type: "res://nope.tscn" }, /No resource loads/);
    await ok("create_node", { ...make, node_type: "Sprite2D", node_name: "Sprite" });
    assert.deepEqual(await ok("delete_node", { node_path: "金币" }), { deleted: "/root/Main/金币" });
    await fails("delete_node", { node_path: "金币" }, /no node/);
    for (const node_path of ["/root", "/root/McdkBridge"])
      await fails("delete_node", { node_path }, /cut the bridge off/);
  });

  test("call_method checks and converts arguments, awaits, and reports faults", async () => {
    const call = (node_path, method_name, ...args) => ({ node_path, method_name, arguments: args });
    assert.equal((await ok("call_method", call("Player", "take_damage", 10, 2))).value, 80);
    assert.equal((await ok("call_method", call("Player", "to_global", [1, 1]))).value.x, 101);
    assert.equal((await ok("call_method", call("Probe", "total", [1], [1], { a: 2 }))).value, '[1] [1] { "a": 2.0 }');
    assert.equal((await ok("call_method", call("Probe", "later", false))).value, 7);
    await ok("call_method", call("Player", "emit_signal", "hurt", 1));
    await fails("call_method", call("Player", "take_damage"), /count is wrong: take_damage\(amount: int.*given 0/);
    await fails("call_method", call("Player", "take_damage", 1, 2, 3), /count is wrong/);
    await fails("call_method", call("Player", "take_damage", "x"), /Argument 1 of take_damage takes int/);
    await fails("call_method", call("Player", "take_damag"), /no method.*Did you mean take_damage/);
    await fails("call_method", call("Probe", "crash"), /null value.*probe.gd:43.*The call ran/s);
    await fails("call_method", call("Probe", "later", true), /Out of bounds.*probe.gd:38/);
    await ok("call_method", call("Coin1", "free"));
    assert.equal(await run('return get_node("Player").health'), 80);
  });

  test("execute_code gives its value and prints, and uses autoloads, its node and await", async () => {
    const code = 'print("你好")\nawait get_tree().create_timer(0.05).timeout\nreturn [node.name, Score.restarts]';
    assert.deepEqual(await ok("execute_code", { code, context_node: "Player" }), {
      value: ["Player", 0],
      log: ["你好"],
    });
    assert.match((await ok("execute_code", { code: "# nothing" })).note, /no return/);
    assert.equal((await run("return node.ready")).$type, "Signal");
    assert.equal(await run("var gone = Node.new()\ngone.free()\nreturn gone"), null);
    assert.deepEqual(await run("return [1].map(func(x):\n    return x + 1\n)"), [2]);
  });

  test("code runs the same with tabs, spaces, CRLF or a margin, and its strings keep their text", async () => {
    for (const indent of ["\t", "  ", "    "]) {
      const code = `var a = [\n 1]\nif true: # it's\n${indent}return """x\n y\n\tz # '"""`;
      for (const form of [code, code.replaceAll("\n", "\r\n")]) assert.equal(await run(form), "x\n y\n\tz # '");
    }
    assert.equal(await run("    var a = 1\n    if a:\n        return a + \\\n 1"), 2);
  });

  test("a parse fault, a runtime fault and push_error each name their line", async () => {
    await fails(
      "execute_code",
      { code: "var a = 1\nreturn a +" },
      /not compile: Parse Error.*line 2 of the code.*did not run/,
    );
    await fails("execute_code", { code: "\n\nreturn nope" }, /"nope" not declared.*line 3 of the code/);
    await fails(
      "execute_code",
      { code: 'print("a")\nvar n = null\nn.free()' },
      /line 3 of the code.*\["a"\].*call ran/s,
    );
    await fails("execute_code", { code: "await tree.process_frame\nvar a = []\nreturn a[1]" }, /line 3 of the code/);
    await fails("execute_code", { code: 'push_error("bad")' }, /bad \(line 1 of the code\)/);
    await fails("execute_code", { code: 'get_node("Probe").crash()' }, /probe.gd:43, from line 1 of the code/);
  });

  test("get_logs has prints, warnings and faults, by level", async () => {
    await host.call("execute_code", { code: 'print("p")\npush_warning("w")\nget_node("Probe").crash()' });
    const { entries } = await ok("get_logs", { count: 3 });
    assert.deepEqual(
      entries.map(({ level }) => level),
      ["info", "warning", "error"],
    );
    assert.match(entries[2].at, /^res:\/\/probe.gd:43/);
    assert.equal((await ok("get_logs", { count: 2, level: "warning" })).entries[0].message, "w");
  });

  test("the log keeps 1,000 entries of 4,000 characters, and a result 100 of its own", async () => {
    const flood = await ok("execute_code", {
      code: 'for i in 5000: print(i)\nprint("x".repeat(4000))\nprint("y".repeat(99999))',
    });
    assert.equal(flood.log.length, 100);
    assert.match(flood.log_note, /^4902 more/);
    const { entries, note } = await ok("get_logs", { count: 1000 });
    assert.deepEqual([entries.length, entries[0].message, entries[998].message], [1000, "4002", "x".repeat(4000)]);
    assert.equal(entries[999].message, `${"y".repeat(4000)} [95999 more characters]`);
    assert.match(note, /older entries are gone/);
  });

  test("globals and statistics describe the game", async () => {
    assert.deepEqual(await ok("get_global_variables"), { autoloads: { Score: { coins: 0, restarts: 0 } } });
    const stats = await ok("get_performance_stats");
    assert.ok(stats.nodes === 10 && stats.memory_bytes > 1e6 && stats.frame > 0, JSON.stringify(stats));
  });

  test("it answers while paused and across a scene change", async () => {
    await run("tree.paused = true");
    assert.match((await host.call("game_status")).text, /^State: ready.*main.tscn, paused/);
    assert.equal((await ok("load_scene", { scene_path: "res://second.tscn" })).current_scene.path, "/root/Second");
    await run("tree.paused = false");
    await fails("load_scene", { scene_path: "res://nope.tscn" }, /No resource loads.*did not run/);
    await fails("load_scene", { scene_path: "res://score.gd" }, /not a scene/);
  });

  test("resources are listed and described, inside the project only", async () => {
    const scenes = ["res://coin.tscn", "res://main.tscn", "res://second.tscn"];
    assert.deepEqual((await ok("list_resources", { filter: "*.tscn" })).files, scenes);
    assert.deepEqual((await ok("list_resources", { filter: ".json" })).files, []);
    const info = await ok("get_resource_info", { resource_path: "res://main.tscn" });
    assert.deepEqual([info.type, info.node_count, info.dependencies[1]], ["PackedScene", 6, "res://player.gd"]);
    assert.equal((await ok("get_resource_info", { resource_path: "res://player.gd" })).extends, "Polygon2D");
    for (const path of ["res://..", "res://addons\\..\\..", "main.tscn", "res"]) {
      await fails("list_resources", { directory: path }, /not inside the project/);
      await fails("get_resource_info", { resource_path: path }, /not inside the project/);
    }
    await fails("list_resources", { directory: "res://nope" }, /no folder/);
  });

  test("input arrives in order, and both handlers and polling see it", async () => {
    await ok("send_input", { events: [{ key: "Ctrl+S" }, { action: "ui_accept" }, { key: "Enter" }] });
    const seen = ["Ctrl+S", "ui_accept", "Enter"].flatMap((name) => [`${name} true`, `${name} false`]);
    assert.deepEqual(await probe("events"), seen);
    assert.equal(await probe("count"), 2);
    await ok("send_input", { events: [{ key: "Right", hold_ms: 150 }] });
    assert.ok((await run('return get_node("Player").position.x')) > 105);
    await run("var edit = LineEdit.new()\nedit.name = 'Edit'\nnode.add_child(edit)\nedit.grab_focus()");
    await ok("send_input", { events: [..."Hi 中+"].map((key) => ({ key })) });
    assert.equal(await run('return get_node("Edit").text'), "Hi 中+");
  });

  test("bad input is refused before any event is sent", async () => {
    await fails("send_input", { events: [{ key: "A" }, { key: "Entr" }] }, /no key "Entr".*did not run/);
    await fails("send_input", { events: [{ key: "Hyper+A" }] }, /no key/);
    await fails("send_input", { events: [{ action: "jump" }] }, /no action "jump"/);
    await fails("send_input", { events: [{ x: 5000, y: 1 }] }, /outside the viewport/);
    assert.deepEqual(await probe("events"), []);
  });

  test("a batch runs in one frame, and stops at its first error", async () => {
    const frame = { tool: "execute_code", arguments: { code: "return Engine.get_process_frames()" } };
    const hit = { tool: "call_method", arguments: { node_path: "Player", method_name: "take_damage", arguments: [1] } };
    const { content } = await host.call("batch", { calls: [frame, hit, { tool: "get_logs" }, frame] });
    assert.deepEqual([content[1].text, content[3].text], ['{"value":99}', content[0].text]);
    const missing = { tool: "delete_node", arguments: { node_path: "Nope" } };
    await fails("batch", { calls: [hit, missing, hit] }, /Call 2 of 3.*\{"value":98\}.*The call ran/s);
    assert.equal(await run('return get_node("Player").health'), 98);
  });

  test("a screenshot is a quick, clear error, and a click still presses a button", async () => {
    await fails("take_screenshot", {}, /headless.*did not run/);
    await ok("send_input", { events: [{ x: 570, y: 320 }] });
    assert.equal(await run("return Score.restarts"), 1);
  });
});
