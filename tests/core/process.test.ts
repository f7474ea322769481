import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { version } from "../../package.json";
import { startGame } from "../support/game/game.ts";
import { startBridge, until } from "../support/host.ts";
import { runCli } from "../support/program.ts";
import { scratch } from "../support/scratch.ts";
import { gameAndBridge } from "../support/setups.ts";

test("when stdin ends, a reply that is soon ready is written, and a hung call does not hold the exit", async (t) => {
  const { game, host } = await gameAndBridge(t);
  game.handlers.read_logs = () => new Promise(() => {});
  host.send({ id: "hung", method: "tools/call", params: { name: "read_logs" } });
  await until(() => game.ran.length === 1);
  const params = { name: "execute_code", arguments: { code: "sleep(300)" } };
  host.child.stdin.write(JSON.stringify({ jsonrpc: "2.0", id: "soon", method: "tools/call", params }));
  game.intercept = ({ message }) => message.method !== "tools/call";
  const start = Date.now();
  assert.equal(await host.close(), 0);
  assert.ok(Date.now() - start < 2000);
  assert.equal(host.messages.at(-1).id, "soon");
  assert.equal(host.stderr, "");
});

test("when stdout and stderr close, it exits quietly", async (t) => {
  const { host } = await gameAndBridge(t, { args: ["--verbose"] });
  host.child.stdout.destroy();
  host.child.stderr.destroy();
  host.send({ id: 1, method: "ping" });
  assert.equal(await host.exited, 0);
});

test("starting and listing write no file", async (t) => {
  const home = scratch();
  const host = await startBridge(t, { home });
  await host.toolNames();
  await host.close();
  assert.deepEqual(readdirSync(home), []);
});

test("--verbose and --log-file trace methods, timings and failures, and no payload", async (t) => {
  const log = join(scratch(), "bridge.log");
  const { game, host } = await gameAndBridge(t, { args: ["--verbose", "--log-file", log] });
  await host.call("execute_code", { code: "top secret" });
  await game.stop();
  await host.call("execute_code", { code: "top secret" });
  await host.close();
  assert.equal(readFileSync(log, "utf8"), host.stderr);
  assert.match(host.stderr, /tools\/call execute_code answered in [\d.]+ ms/);
  assert.match(host.stderr, /not connected: No game answers.*\n.*execute_code failed: never-sent/);
  assert.doesNotMatch(host.stderr, /secret/);
});

test("each of the C++ bridge's ways to give host and port works", async (t) => {
  const game = await startGame(t, { host: "127.0.0.1" });
  const forms = ["--host H --port P", "-h H -p P", "--host=H --port=P", "P", "-h H P", "P --host H", "P -p P"];
  for (const form of forms) {
    const args = form.replaceAll("H", "127.0.0.1").replaceAll("P", `${game.port}`).split(" ");
    await (await startBridge(t, { args })).call("execute_code", { code: form });
  }
  assert.deepEqual(game.codes, forms);
});

test("a bad flag exits 2 with its cause", async () => {
  const cases = [
    [["--port", "abc"], /--port must be a whole number from 1 to 65535, not "abc"/],
    [["--port=0"], /--port must be/],
    [["--port="], /--port must be/],
    [["70000"], /--port must be/],
    [["19133x"], /--port must be/],
    [["--port"], /argument missing/],
    [["-p", "1", "2"], /--port is given twice/],
    [["--host", "--port", "5"], /--host must be/],
    [["--host", "http://localhost"], /--host must be a host name/],
    [["--host", "localhost:19133"], /--host must be a host name/],
    [["--host", "a@b"], /--host must be/],
    [["--prot", "5"], /unknown option '--prot'/],
    [["docter"], /no command docter/],
    [["--timeout", "0"], /--timeout must be/],
    [["--timeout", "soon"], /--timeout must be/],
    [["--game", "chess"], /--game must be one of mcdk, godot, stellaris/],
    [["--project", "missing"], /--project must be a folder/],
    [["--session", "a", "--port", "5"], /--session cannot go with/],
    [["--url", "ftp://localhost"], /--url must be/],
    [["--url", "http://localhost:1", "--port", "5"], /--port cannot go with --url/],
    [["--url", "http://localhost:1", "--game", "mcdk"], /--url cannot go with --game mcdk/],
    [["--url", "http://localhost:1", "--manifest", "none.json"], /none.json: there is no such file/],
    [["--header", "A: b"], /--header needs --url/],
    [["--log-file", "."], /--log-file cannot be written/],
  ];
  for (const [args, cause] of cases) {
    const { code, stdout, stderr } = await runCli(args);
    assert.deepEqual([code, stdout], [2, ""], args.join(" "));
    assert.match(stderr, cause);
  }
});

test("a mistyped flag or header does not echo a secret", async () => {
  const url = ["--url", "http://localhost:1"];
  for (const args of [
    [...url, "--header", "Bearer hush"],
    [...url, "--header", "A: hush\r\nB: c"],
    [...url, "--header", "Authorization:Bearer", "hush"],
    [...url, "--headers=A: hush"],
    [...url, "--header", "A: hush", "--header", "a: hush"],
    ["--url", "http://me:hush@localhost"],
  ]) {
    const { code, stderr } = await runCli(args);
    assert.equal(code, 2);
    assert.doesNotMatch(stderr, /hush/);
  }
});

test("--help and --version print and exit 0", async () => {
  assert.deepEqual(await runCli(["--version"]), { code: 0, stdout: `${version}\n`, stderr: "" });
  const { code, stdout } = await runCli(["--help"]);
  assert.equal(code, 0);
  assert.match(stdout, /-h, --host.*--timeout.*doctor/s);
});
