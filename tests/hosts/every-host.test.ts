import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { HOSTS, hostNamed } from "../../bridge/hosts/hosts.ts";
import { BUILT } from "../support/program.ts";
import { scratch } from "../support/scratch.ts";
import { APP_DATA, flagsOf, NAME, NODE, parseFile, place, snapshot, variable } from "./support.ts";

const usual = { command: NODE, args: [BUILT, "--port", "19200"] };
const servers = (extra = {}) => ({ mcpServers: { [NAME]: { ...usual, ...extra } } });
const ROO = `${APP_DATA}/Code/User/globalStorage/rooveterinaryinc.roo-cline/settings/mcp_settings.json`;
const trae = servers({ env: { RUN_MCP_TIMEOUT_MS: "180000" } });

const EXPECTED = {
  roo: [".roo/mcp.json", ROO, servers({ timeout: 180 })],
  vscode: [".vscode/mcp.json", `${APP_DATA}/Code/User/mcp.json`, { servers: { [NAME]: { type: "stdio", ...usual } } }],
  cursor: [".cursor/mcp.json", ".cursor/mcp.json", servers()],
  cline: [undefined, ".cline/data/settings/cline_mcp_settings.json", servers({ timeout: 180 })],
  "claude-code": [".mcp.json", ".claude.json", servers({ timeout: 1_800_000 })],
  "claude-desktop": [undefined, `${APP_DATA}/Claude/claude_desktop_config.json`, servers()],
  codex: [".codex/config.toml", ".codex/config.toml", { mcp_servers: { [NAME]: { ...usual, tool_timeout_sec: 180 } } }],
  gemini: [
    ".gemini/settings.json",
    ".gemini/settings.json",
    { mcpServers: { "minecraft-be-mcdk": { ...usual, timeout: 600_000 } } },
  ],
  trae: [".trae/mcp.json", `${APP_DATA}/Trae/User/mcp.json`, trae],
  "trae-cn": [".trae/mcp.json", `${APP_DATA}/Trae CN/User/mcp.json`, trae],
  opencode: [
    "opencode.json",
    ".config/opencode/opencode.json",
    { mcp: { [NAME]: { type: "local", command: [NODE, ...usual.args], timeout: 180_000 } } },
  ],
};

describe("each host", { concurrency: 3 }, () => {
  for (const { id } of HOSTS) {
    const [projectFile, userFile, expected] = EXPECTED[id];
    test(`${id} gets a working entry in its own spelling, and uninstall leaves no trace`, async () => {
      const { project, home, json } = place();
      const { action, tools } = await json(["install", id, "--user", "-p", "19200"]);
      assert.equal(action, "added");
      assert.ok(tools.includes("execute_code"));
      const written = parseFile(home, userFile);
      if (id.startsWith("trae") && NODE.includes(" ")) {
        const entry = written.mcpServers[NAME];
        assert.doesNotMatch(entry.command, / /);
        Object.assign(entry, { command: NODE, args: [BUILT, ...flagsOf(entry)] });
      }
      assert.deepEqual(written, expected);
      const { file } = await json(["install", id, "--dry-run"]);
      assert.equal(file, projectFile ? join(project, projectFile) : join(home, userFile));
      await json(["uninstall", id, "--user"]);
      assert.deepEqual([snapshot(project), snapshot(home)], [[], []]);
    });
  }
});

test("Trae's project file passes the workspace by Trae's variable, and a second run writes nothing", async () => {
  const { project, json } = place();
  await json(["install", "trae"]);
  const file = join(project, ".trae/mcp.json");
  assert.deepEqual(flagsOf(parseFile(file).mcpServers[NAME]), ["--project", variable("workspaceFolder")]);
  const before = statSync(file).mtimeMs;
  assert.equal((await json(["install", "trae"])).action, "unchanged");
  assert.equal(statSync(file).mtimeMs, before);
});

test("the hosts' own variables move their files", () => {
  const home = scratch();
  const moved = (id, name) => hostNamed(id).userFiles({ home, platform: "linux", env: { [name]: join(home, "x") } })[0];
  assert.equal(moved("codex", "CODEX_HOME"), join(home, "x/config.toml"));
  assert.equal(moved("claude-code", "CLAUDE_CONFIG_DIR"), join(home, "x/.claude.json"));
  assert.equal(moved("gemini", "GEMINI_CLI_HOME"), join(home, "x/.gemini/settings.json"));
  assert.equal(moved("cline", "CLINE_DIR"), join(home, "x/data/settings/cline_mcp_settings.json"));
  assert.equal(moved("opencode", "XDG_CONFIG_HOME"), join(home, "x/opencode/opencode.json"));
});

test("where a host has had several files, the one that it reads is used", () => {
  const used = (id, files, platform = "win32") => {
    const home = scratch(Object.fromEntries(files.map((file) => [file, "{}"])));
    return hostNamed(id)
      .userFiles({ home, platform, env: {} })[0]
      .slice(home.length + 1)
      .replaceAll("\\", "/");
  };
  const file = "Claude/claude_desktop_config.json";
  const [plain, store] = [`AppData/Roaming/${file}`, `AppData/Local/Packages/Claude_abc/LocalCache/Roaming/${file}`];
  assert.equal(used("claude-desktop", []), plain);
  assert.equal(used("claude-desktop", [plain, store]), store);
  assert.equal(used("claude-desktop", ["AppData/Local/Packages/Claude_abc/x"]), store);
  assert.equal(used("claude-desktop", [], "darwin"), `Library/Application Support/${file}`);
  const older = "AppData/Roaming/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json";
  const shared = ".cline/data/settings/cline_mcp_settings.json";
  assert.deepEqual([used("cline", [older]), used("cline", [older, shared])], [older, shared]);
});

test("opencode's .jsonc file is used where it is the one there", async () => {
  const { project, json } = place({ "opencode.jsonc": '{ // mine\n  "theme": "x",\n}' });
  assert.equal((await json(["install", "opencode", "--dry-run"])).file, join(project, "opencode.jsonc"));
});

test("an entry that Cline has moved under transport is updated there", async () => {
  const file = ".cline/data/settings/cline_mcp_settings.json";
  const transport = { type: "stdio", command: "old", args: ["19200"] };
  const { home, json } = place({}, { [file]: { mcpServers: { [NAME]: { transport } } } });
  await json(["install", "cline"]);
  assert.deepEqual(parseFile(home, file).mcpServers[NAME], {
    transport: { type: "stdio", command: NODE, args: [BUILT, "19200"] },
    timeout: 180,
  });
});
