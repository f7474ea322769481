// Configuration files as people write them, for the property tests.
import fc from "fast-check";
import { NAME } from "./support.ts";

/** Draws from a list of random numbers, so that a failing case shrinks to a plain file. */
function chooser(numbers) {
  let next = 0;
  let comments = 0;
  const pick = (...options) => options[(numbers[next++] ?? 0) % options.length];
  const shuffled = (items) =>
    items
      .map((item) => [pick(0, 1, 2, 3), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  const some = (items) => shuffled(items.filter(() => pick(false, true)));
  return { pick, some, shuffled, label: (inside) => `${inside ? "inner" : "outer"}-${comments++}-注释, "}]` };
}

const numbers = fc.array(fc.nat(839), { minLength: 400, maxLength: 400 });

function jsonDocument(drawn, hasEntry) {
  const { pick, some, shuffled, label } = chooser(drawn);
  const eol = pick("\n", "\r\n");
  const unit = pick("  ", "\t", "    ");
  const noise = pick(0, 0, 1, 2);
  const gap = (usual, inside) => {
    const [line, block] = [` // ${label(inside)} ${eol}`, `/* ${label(inside)} */`];
    const odd = [
      usual,
      "",
      " ",
      eol,
      `  ${eol}${eol}`,
      ...(noise > 1 ? [line, block, line + usual, usual + block] : []),
    ];
    return noise ? pick(usual, pick(...odd)) : usual;
  };
  const list = (open, items, close, depth, inside) => {
    const line = pick(`${eol}${unit.repeat(depth)}`, `${eol}${unit.repeat(depth)}`, "");
    const body = items.map((item) => gap(line && line + unit, inside) + item + gap("", inside)).join(",");
    const comma = items.length > 0 && noise > 1 ? pick("", ",") : "";
    return open + body + comma + gap(items.length > 0 ? line : "", inside) + close;
  };
  const object = (members, depth, inside) => list("{", members, "}", depth, inside);
  const args = list("[", some(['"--port"', '"1"']), "]", 3, true);
  const own = some([
    '"command": "old"',
    `"args":${gap(" ", true)}${args}`,
    '"alwaysAllow": ["a"]',
    '"env": {"A": "b"}',
  ]);
  const entry = hasEntry ? [`"${NAME}"${gap("", true)}: ${object(own, 2, true)}`] : [];
  const others = some(['"a": {"command": "x // y"}', `"服务": ${object(['"n": 9007199254740993'], 2)}`, '"z": {}']);
  const section = `"mcpServers": ${object(shuffled([...others, ...entry]), 1)}`;
  const sections = hasEntry ? [section] : pick([section], [section], [], ['"mcpServers": null']);
  const top = some(['"x": 1.50', `"nested": {"mcpServers": {"${NAME}": {}}}`, `"list": ${list("[", ["1"], "]", 1)}`]);
  return pick("", "\uFEFF") + gap("") + object(shuffled([...top, ...sections]), 0) + gap(pick(eol, ""));
}

function tomlDocument(drawn, hasEntry) {
  const { pick, some, shuffled, label } = chooser(drawn);
  const eol = pick("\n", "\r\n");
  const name = pick(NAME, `"${NAME}"`, `'${NAME}'`);
  const line = (text, inside) => pick("", "", "  ") + text + pick("", "", " ", ` # ${label(inside)}`);
  const filler = () => pick([], [""], [`# ${label()}`], ["", `# ${label()}`, ""]);
  const args = pick('args = ["--port", "1"]', `args = [ # ${label(true)}${eol}  '1',${eol}]`);
  const own = some(['command = "old"', args, 'enabled_tools = ["a"]', 'env.A = "b"']);
  const inline = (pairs) =>
    `{${pick(" ", "")}${pairs.join(pick(", ", ",", " , "))}${pairs.length ? pick("", " ", ", ") : ""}}`;
  const dotted = ["cwd = 'c'", ...own].map((pair) => `${name}.${pair}`);
  const ours = hasEntry ? pick(dotted, [`${name} = ${inline(own)}`]) : [];
  const servers = shuffled([...some(['a.command = "x # y"', "z = {}"]), ...ours]);
  const lines = (pairs) => pairs.flatMap((pair) => [line(pair, pair.includes(NAME)), ...filler()]);
  const table = (key, pairs) => [...[`[${key}]`, ...pairs].map((text) => line(text, key.includes(NAME))), ...filler()];
  const headed = [
    ...some([table("mcp_servers.a", ['command = "x"']), table('mcp_servers."服务".env', [])]),
    ...(hasEntry ? pick([0], [0], [0, 1], [1]) : []).map((kind) =>
      kind === 0 ? table(`mcp_servers.${name}`, own) : table(`mcp_servers . ${name}.tools.t`, ["on = true"]),
    ),
  ];
  const [top, tables] = pick(
    [[], headed],
    [[], headed],
    [[], [[line("[mcp_servers]"), ...lines(servers)]]],
    [servers.map((pair) => `mcp_servers.${pair}`), []],
    [[`mcp_servers = ${inline(servers)}`], []],
  );
  const text = `note = """${eol}[mcp_servers.nothing]${eol}"""`;
  const rest = some([table("projects.'C:\\我的'", [text]), table("[list]", ["n = 1_000"])]);
  const all = [
    ...filler(),
    ...lines(shuffled([...some(['model = "m"']), ...top])),
    ...shuffled([...rest, ...tables]).flat(),
  ];
  return pick("", "\uFEFF") + all.join(eol) + pick(eol, "", eol + eol);
}

export const jsonDocuments = (hasEntry) => numbers.map((drawn) => jsonDocument(drawn, hasEntry));
export const tomlDocuments = (hasEntry) => numbers.map((drawn) => tomlDocument(drawn, hasEntry));
