// The promises that every link keeps, as tests of the built program.
import assert from "node:assert/strict";
import { describe, type TestContext, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { startBridge, until } from "./host.ts";

/** A game that is off until it is started. */
export interface Subject {
  /** The flags that aim a bridge at it. */
  readonly args: readonly string[];
  /** Runs once the bridge is up, before the test. */
  prepare?(): void;
  start(): Promise<unknown>;
  /** Ends it with no warning. */
  kill(): Promise<unknown>;
  /** A call that changes the game, and takes `ms` if it is a process. */
  change(label: string, ms?: number): [name: string, args: object];
  /** The labels of the calls that began, in order, across restarts. */
  ran(): string[];
  /** For a game that is reached over sockets. */
  connections?(): { made: number; open: number };
}

/** `isProcess` is false for a game that is reached through files, where no call can be slow or be cut off. */
export function linkContract(name: string, make: (t: TestContext) => Promise<Subject>, isProcess = true): void {
  function promise(
    title: string,
    check: (scene: Awaited<ReturnType<typeof arrange>>) => unknown,
    flags: string[] = [],
  ) {
    test(title, async (t) => void (await check(await arrange(t, flags))));
  }

  async function arrange(t: TestContext, flags: string[]) {
    const game = await make(t);
    const host = await startBridge(t, { args: [...game.args, ...flags] });
    game.prepare?.();
    const change = (label: string, ms?: number) => host.call(...game.change(label, ms));
    const succeed = async (label: string, ms?: number): Promise<void> => {
      const { isError, text } = await change(label, ms);
      assert.ok(!isError, text);
    };
    return { game, host, change, succeed, began: (label: string) => until(() => game.ran().includes(label)) };
  }

  describe(`the link contract: ${name}`, () => {
    promise("tools are listed with the game off, and listing never reaches it", async ({ game, host }) => {
      const names = await host.toolNames();
      assert.ok(names.includes(game.change("a")[0]) && names.includes("game_status"), names.join());
      await game.start();
      assert.deepEqual(await host.toolNames(), names);
      await host.request("ping");
      assert.deepEqual([game.connections?.().made ?? 0, game.ran()], [0, []]);
    });

    promise("with the game off a call fails quickly, and is not run once it starts", async (scene) => {
      const start = Date.now();
      const { isError, text } = await scene.change("early");
      assert.ok(isError && Date.now() - start < 3000);
      assert.match(text, /The call did not run\. \S/);
      assert.doesNotMatch((await scene.host.call("game_status")).text, /^State: ready/);
      await scene.game.start();
      await scene.succeed("late");
      assert.deepEqual(scene.game.ran(), ["late"]);
    });

    promise("changes sent together run once each, in order, before and after a restart", async ({ game, succeed }) => {
      const labels = Array.from({ length: 10 }, (_, index) => `call${index}`);
      for (const half of [labels.slice(0, 5), labels.slice(5)]) {
        await game.start();
        await Promise.all(half.map((label, index) => succeed(label, 40 - 10 * index)));
        assert.deepEqual(game.ran(), labels.slice(0, labels.indexOf(half[4] as string) + 1));
        await game.kill();
      }
    });

    promise("a call cancelled while it waits never runs, and gets no reply", async ({ game, host, succeed }) => {
      await game.start();
      const request = (id: string, ms?: number): object => {
        const [tool, args] = game.change(id, ms);
        return { id, method: "tools/call", params: { name: tool, arguments: args } };
      };
      const cancel = { method: "notifications/cancelled", params: { requestId: "dropped" } };
      const lines = [request("slow", 300), request("dropped"), cancel];
      host.child.stdin.write(lines.map((line) => `${JSON.stringify({ jsonrpc: "2.0", ...line })}\n`).join(""));
      await succeed("last");
      assert.deepEqual(game.ran(), ["slow", "last"]);
      assert.ok(!host.messages.some(({ id }) => id === "dropped"));
    });

    if (!isProcess) return;

    promise("no connection is held or made while idle", async ({ game, host, succeed }) => {
      await game.start();
      await succeed("a");
      await host.call("game_status");
      await until(() => game.connections?.().open === 0, 3000);
      const before = game.connections?.();
      await sleep(300);
      assert.deepEqual(game.connections?.(), before);
      assert.ok(before && before.made > 0);
    });

    promise("a call during which the game dies is not sent again, and may have run", async (scene) => {
      await scene.game.start();
      const fatal = scene.change("fatal", 20_000);
      await scene.began("fatal");
      await scene.game.kill();
      await scene.game.start();
      assert.match((await fatal).text, /may have run, and was not sent again/);
      await scene.succeed("next");
      assert.deepEqual(scene.game.ran(), ["fatal", "next"]);
    });

    promise(
      "one deadline ends a call that the game does not answer, and ping is answered meanwhile",
      async ({ game, host, change, began }) => {
        await game.start();
        const start = Date.now();
        const stuck = change("stuck", 20_000);
        await began("stuck");
        assert.equal(await Promise.race([stuck, host.request("ping").then(() => "ping")]), "ping");
        assert.match((await stuck).text, /within 1.5 s.*may have run/);
        assert.ok(Date.now() - start < 4000);
        await until(() => game.connections?.().open === 0, 3000);
        assert.deepEqual(game.ran(), ["stuck"]);
      },
      ["--timeout", "1.5"],
    );
  });
}
