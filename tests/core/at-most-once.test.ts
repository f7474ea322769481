import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { respond } from "../support/game/endpoint.ts";
import { says } from "../support/game/game.ts";
import { until } from "../support/host.ts";
import { gameAndBridge } from "../support/setups.ts";

/** Takes over each execute_code whose code is "bad", and counts them. */
function spoil(game, act) {
  const seen = { count: 0 };
  game.intercept = (exchange) => {
    if (exchange.message.params?.arguments?.code !== "bad") return false;
    seen.count++;
    act(exchange);
    return true;
  };
  return seen;
}

describe("at most once", { concurrency: 3 }, () => {
  test("a call that takes 35 s completes, once", async (t) => {
    const { game, host } = await gameAndBridge(t);
    game.handlers.reload_scripts = () => sleep(35_000, says("Reloaded."));
    assert.equal((await host.call("reload_scripts")).text, "Reloaded.");
    assert.equal(game.ran.length, 1);
  });

  const spoiled = {
    "a dropped connection": ({ response }) => response.destroy(),
    "a reset connection": ({ response }) => response.socket.resetAndDestroy(),
    "HTML with status 500": ({ response }) => respond(response, 500, "<h1>Oops</h1>", { "content-type": "text/html" }),
    "status 503": ({ response }) => respond(response, 503, "", { "retry-after": "0" }),
    "an empty 200": ({ response }) => respond(response, 200, ""),
    "a 202": ({ response }) => respond(response, 202, ""),
    "half a body": ({ response }) =>
      response.writeHead(200, { "content-length": 500 }).write('{"jsonrpc":"2.0",', () => response.destroy()),
    "a whole body of broken JSON": ({ response, message }) =>
      respond(response, 200, `{"id":${message.id},"result":{"a":tru}}`),
    "the reply to another request": ({ response }) => respond(response, 200, { jsonrpc: "2.0", id: 987, result: {} }),
    "a result that is no object": ({ response, message }) => respond(response, 200, { id: message.id, result: 5 }),
    "invalid params, which servers also say of their own result": ({ response, message }) =>
      respond(response, 200, { id: message.id, error: { code: -32602, message: "Invalid tools/call result" } }),
    "an internal error": ({ response, message }) =>
      respond(response, 200, { id: message.id, error: { code: -32603, message: "Session not initialized" } }),
    "an event stream that ends early": ({ response }) =>
      response.writeHead(200, { "content-type": "text/event-stream" }).end('id: 1\ndata: {"jsonrpc"'),
  };
  for (const [what, act] of Object.entries(spoiled)) {
    test(`${what} gives one error that says the call may have run, and the next call works`, async (t) => {
      const { game, host } = await gameAndBridge(t);
      const seen = spoil(game, act);
      const { isError, text } = await host.call("execute_code", { code: "bad" });
      assert.equal(isError, true);
      assert.match(text, /may have run/);
      assert.doesNotMatch(text, /not started|start the game/);
      assert.equal((await host.call("execute_code", { code: "good" })).isError, false);
      assert.equal(seen.count, 1);
      assert.equal(host.stderr, "");
    });
  }

  test("a game that dies in a call and comes back does not get the call again", async (t) => {
    const { game, host } = await gameAndBridge(t);
    const call = host.call("execute_code", { code: "sleep(300)" });
    await until(() => game.ran.length === 1);
    await game.restart();
    assert.match((await call).text, /may have run/);
    await host.call("execute_code", { code: "next" });
    assert.deepEqual(game.codes, ["sleep(300)", "next"]);
  });

  const stalls = {
    silent: () => {},
    "dripping its reply": ({ response }) => {
      response.writeHead(200, { "content-type": "application/json" });
      const drip = setInterval(() => response.write(" "), 200);
      response.on("close", () => clearInterval(drip));
    },
  };
  for (const [what, act] of Object.entries(stalls)) {
    test(`one deadline covers a game that is ${what}, and ping is answered meanwhile`, async (t) => {
      const { game, host } = await gameAndBridge(t, { args: ["--timeout", "2"] });
      const seen = spoil(game, act);
      const call = host.call("execute_code", { code: "bad" });
      await until(() => seen.count === 1);
      assert.deepEqual(await Promise.race([call, host.request("ping").then(({ result }) => result)]), {});
      assert.match((await call).text, /timed out.*within 2 s.*may have run.*--timeout/);
      await until(() => game.sockets.size === 0);
      assert.equal(seen.count, 1);
    });
  }

  test("a deadline that passes in the handshake says that the call did not run", async (t) => {
    const { game, host } = await gameAndBridge(t, { args: ["--timeout", "0.5"] });
    game.intercept = () => true;
    assert.match((await host.call("execute_code", { code: "x" })).text, /timed out.*did not run/);
  });

  test("a request that the game cannot parse is reported as not run", async (t) => {
    const { game, host } = await gameAndBridge(t);
    assert.match((await host.call("execute_code", { code: "\ud800" })).text, /Parse error.*did not run/);
    assert.deepEqual(game.ran, []);
  });
});
