import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import fc from "fast-check";
import manifest from "../../manifests/godot.json";
import { textOf } from "../support/host.ts";
import { play } from "./real-game.ts";

const SAMPLES = `null; true; -7; 1.0; 0.1; 1e300; INF; -INF; "é\\u000b\\u0001i5\\u001f😀"; Vector2(0.1, INF); Vector2i(1, -2)
Vector3(1, 2, 3); Vector3i(1, 2, 3); Vector4(1, 2, 3, 4); Vector4i(1, 2, 3, 4); Color(0.1, 0.2, 0.3, 0.4)
Rect2(1, 2, 3, 4); Rect2i(1, 2, 3, 4); AABB(Vector3.ONE, Vector3.UP); Plane(0, 1, 0, 5); Quaternion(0.5, 0.5, 0.5, 0.5)
Transform2D(0.7, Vector2(3, 4)); Basis(Vector3.UP, 0.7); Transform3D(Basis(Vector3.UP, 0.7), Vector3.ONE)
Projection.create_perspective(60, 1.5, 0.1, 100); ^"a/b:c"; 9223372036854775807; -9223372036854775807 - 1
[1, 1.0, [Vector2.ONE]]; {"a": {"b": Color.RED}}; {1: 2, Vector2i.ONE: "v"}; {"$type": "x", "value": 1}; {"value": 1}
PackedByteArray([0, 255]); PackedInt32Array([-1]); PackedInt64Array([9007199254740993]); PackedFloat32Array([0.1])
PackedFloat64Array([0.1]); PackedStringArray(["a"]); PackedVector2Array([Vector2.ONE]); PackedVector3Array([Vector3.ONE])
PackedVector4Array([Vector4.ONE]); PackedColorArray([Color.RED]); get_node("Player"); load("res://coin.tscn"); tree`;

describe("values, on a headless game", () => {
  const tidy = [];
  let ok, fails, run, host, engine;
  before(async () => {
    ({ ok, fails, run, host, engine } = await play(
      { after: (step) => tidy.push(step) },
      { args: ["--max-fps", "500"] },
    ));
    await ok("create_node", { parent_path: "/root/Main", node_type: "res://probe.gd", node_name: "Probe" });
  });
  after(() => Promise.all(tidy.map((step) => step())));
  const at = (property_name, value) => ({ node_path: "Probe", property_name, value });

  /** Sends JSON text as it is, and gives the text of the result. */
  async function setRaw(property: string, json: string): Promise<string> {
    const args = `{"node_path":"Probe","property_name":"${property}","value":${json}}`;
    host.child.stdin.write(
      `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"set_property","arguments":${args}}}\n`,
    );
    return textOf((await host.reply(1)).result);
  }

  test("each type that the game gives can be given back, and is then the same value", async () => {
    for (const sample of SAMPLES.split(/; |\n/)) {
      const { text } = await host.call("execute_code", { code: `get_node("Probe").anything = null\nreturn ${sample}` });
      assert.match(await setRaw("anything", text.slice('{"value":'.length, -1)), /^\{"value"/, `${sample}: ${text}`);
      const same = `var a = get_node("Probe").anything\nvar b = ${sample}\nreturn typeof(a) == typeof(b) and a == b`;
      assert.equal(await run(same), true, `${sample}: ${text}`);
    }
    assert.deepEqual(await run("return [NAN, Vector2(0.1, 2)]"), [
      { $type: "float", value: "nan" },
      { $type: "Vector2", x: 0.1, y: 2 },
    ]);
  });

  test("64-bit integers keep every digit, as numbers or as text, and larger ones are refused", async () => {
    assert.match(await setRaw("count", "9007199254740993"), /^\{"value":9007199254740993,/);
    assert.match(await setRaw("count", '"-9223372036854775808"'), /^\{"value":-9223372036854775808,/);
    for (const json of ["9223372036854775808", '"9223372036854775808"', "1e400"])
      assert.match(await setRaw("count", json), /takes int/);
  });

  test("typed properties take plain JSON, and refuse items that do not fit", async () => {
    const fits = {
      numbers: [1, 2],
      points: [{ x: 1, y: 2 }],
      stock: { wood: 3 },
      "stock:wood": 4,
      bytes: [1],
      target: "Player",
      scene: "res://coin.tscn",
      route: "../A",
    };
    for (const [name, value] of Object.entries(fits)) await ok("set_property", at(name, value));
    const read =
      'var p = get_node("Probe")\nreturn str([p.numbers, p.points, p.stock, p.bytes, p.target.name, p.scene.resource_path, p.route])';
    assert.equal(await run(read), '[[1, 2], [(1.0, 2.0)], { "wood": 4 }, [1], &"Player", "res://coin.tscn", ^"../A"]');
    assert.equal((await ok("set_property", at("target", null))).value, null);
    await fails("set_property", at("numbers", [1, "a"]), /numbers\[1\] takes int/);
    await fails("set_property", at("stock", { a: [] }), /stock\[a\] takes int/);
    await fails("set_property", at("bytes", [256]), /does not fit in a PackedByteArray/);
    await fails("set_property", at("target", "Status"), /takes Node2D/);
    await fails("set_property", at("anything", { $type: "Vector2i", x: 2 ** 31, y: 0 }), /32 bits/);
  });

  test("any JSON comes back as it went in", async () => {
    const text = fc.string({
      unit: fc.oneof(
        fc.constantFrom("\u0001", "\u000b", "\\", '"', "i", "\ufeff"),
        fc.string({ unit: "binary", minLength: 1, maxLength: 1 }),
      ),
    });
    const clean = text.filter((one) => !one.includes("\0"));
    const { json } = fc.letrec((tie) => ({
      json: fc.oneof(
        { maxDepth: 3 },
        clean,
        fc.boolean(),
        fc.integer(),
        fc.double({ noNaN: true, noDefaultInfinity: true }),
        fc.array(tie("json")),
        fc.dictionary(clean, tie("json")),
      ),
    }));
    await ok("set_property", at("anything", null));
    await fc.assert(
      fc.asyncProperty(json, async (value) => {
        assert.deepEqual((await ok("set_property", at("anything", [value]))).value, [
          JSON.parse(JSON.stringify(value)),
        ]);
      }),
      { seed: 6, numRuns: 300 },
    );
  });

  test("no value, name or code makes the add-on itself fault", async () => {
    const name = fc.constantFrom(
      "",
      ".",
      "..",
      ":",
      "%",
      "Probe",
      "Player",
      "res://",
      "res://probe.gd",
      "uid://x",
      "anything",
      "count",
      "points",
      "stock",
      "stock:gold",
      "target",
      "target:name",
      "bytes",
      "position",
      "total",
      "Vector2",
      "Color",
      "int",
      "float",
      "Node",
      "Object",
      "Dictionary",
      "Array",
      "RID",
      "Nil",
      "PackedByteArray",
      "inf",
      "+",
      "-",
    );
    const key = fc.constantFrom("$type", "$type", "$cut", "value", "entries", "path", "id", "x", "y", "r");
    const { junk } = fc.letrec((tie) => ({
      junk: fc.oneof(
        { maxDepth: 3 },
        name,
        fc.constantFrom(null, true, 0, -1, 1.5, 2 ** 40),
        fc.array(tie("junk"), { maxLength: 3 }),
        fc.dictionary(key, tie("junk"), { maxKeys: 3 }),
        fc.record({ $type: name, value: tie("junk") }),
      ),
    }));
    const code = fc.string({
      unit: fc.constantFrom(
        '"',
        "'",
        '"""',
        "\\",
        "\n",
        "\t",
        " ",
        "#",
        "(",
        ")",
        "return ",
        "1",
        "if 1:",
        "func f():",
      ),
    });
    const reads = manifest.tools
      .filter((tool) => tool.annotations?.readOnlyHint)
      .map(({ name: tool, inputSchema }) => {
        const texts = Object.entries(inputSchema.properties).filter(([, schema]) => schema.type === "string");
        return fc.tuple(fc.constant(tool), fc.record(Object.fromEntries(texts.map(([field]) => [field, name]))));
      });
    const calls = fc.oneof(
      {
        weight: 5,
        arbitrary: fc.tuple(
          fc.constant("set_property"),
          fc.record({ node_path: fc.constant("Probe"), property_name: name, value: junk }),
        ),
      },
      {
        weight: 5,
        arbitrary: fc.tuple(
          fc.constant("set_property"),
          junk.map((value) => at("anything", value)),
        ),
      },
      fc.tuple(
        fc.constant("call_method"),
        fc.record({
          node_path: fc.constant("Probe"),
          method_name: fc.constant("total"),
          arguments: fc.array(junk, { maxLength: 3 }),
        }),
      ),
      fc.tuple(
        fc.constant("send_input"),
        name.map((one) => ({ events: [{ key: one }] })),
      ),
      { weight: 2, arbitrary: fc.tuple(fc.constant("execute_code"), fc.record({ code })) },
      { weight: 3, arbitrary: fc.oneof(...reads) },
    );
    await fc.assert(
      fc.asyncProperty(calls, async ([tool, args]) => {
        assert.doesNotMatch((await host.call(tool, args)).text, /may have run|reported a fault/);
      }),
      { seed: 8, numRuns: 1200 },
    );
    assert.equal(/.*\n.*at: .*\(res:\/\/addons.*/.exec(engine.output)?.[0], undefined);
  });

  test("collections are cut at 1,000 items, 32 levels and 50,000 values, and a cut one is not taken back", async () => {
    assert.equal((await run("return range(1000)")).at(-1), 999);
    const cut = await run("return range(1000000)");
    assert.deepEqual([cut.length, cut.at(-1)], [1001, { $cut: "999000 more. Read them in slices with execute_code." }]);
    await fails("set_property", at("anything", cut), /cut short/);
    assert.match((await run("var d = {}\nfor i in 5000: d[str(i)] = i\nreturn d")).$cut, /^4000 more/);
    assert.deepEqual((await run("var a = 1\nfor i in 31: a = [a]\nreturn a")).flat(31), [1]);
    assert.match(JSON.stringify(await run("var a = []\na.append(a)\nreturn a")), /Nested over 32 deep/);
    assert.doesNotMatch(JSON.stringify(await run("return range(49).map(func(_i): return range(1000))")), /\$cut/);
    assert.ok((await run("var a = []\nfor i in 1000: a.append(a)\nreturn a")).flat(40).length < 51_000);
  });

  test("a call of just under 4 MiB and a result of 9 MiB pass, and larger ones are refused", async () => {
    const words = "x".repeat(4 * 1024 * 1024 - 200);
    assert.equal((await ok("set_property", at("words", words))).value.length, words.length);
    const escapes = '"'.repeat(2 * 1024 * 1024 - 100);
    assert.equal(await run(`return r'${escapes}'.length()`), escapes.length);
    await fails("set_property", at("words", escapes.repeat(2)), /limit of 4 MiB.*did not run/);
    await fails("set_property", at("words", words.repeat(3)), /limit of 4 MiB.*did not run/);
    assert.equal((await run('return "x".repeat(9 << 20)')).length, 9 << 20);
    const code = 'var a = []\na.resize(1000)\na.fill("x".repeat(8 << 20))\nreturn [a, a, a]';
    await fails("execute_code", { code }, /larger than.*The call ran/);
  });

  test("a value nested as deep as the bridge allows does not overflow the game's stack", async () => {
    await ok("set_property", at("anything", null));
    assert.match(await setRaw("anything", `${"[".repeat(250)}${"]".repeat(250)}`), /Nested over 32 deep/);
    assert.doesNotMatch(engine.output, /Stack overflow|Max recursion/);
  });
});
