// Needs about 1.5 GB of memory.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gamestate, save } from "./support/saves.ts";
import { play, SAVE } from "./support/user.ts";

test("a gamestate of exactly 512 MiB is read, and pings are answered meanwhile", async (t) => {
  const state = Buffer.alloc(512 * 1024 * 1024, " ");
  state.write(gamestate());
  const { host, ask } = await play(t, { [SAVE]: save({ state, level: 1 }) });
  const reading = { done: false, pings: 0 };
  const answer = ask("get_resources").finally(() => Object.assign(reading, { done: true }));
  for (; !reading.done; reading.pings++) await host.request("ping");
  assert.match(await answer, /energy \| 120 \| -30/);
  assert.ok(reading.pings > 100, `${reading.pings} pings`);
});
