import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { scratch } from "../support/scratch.ts";
import { place, snapshot } from "./support.ts";

const SECTION = '"mcp_server_config"';

/** Each character stands for one byte. */
const CASES = {
  "adds the section, and keeps a BOM, CRLF and comments in GBK": [
    '\xef\xbb\xbf{\r\n    /* \xd6\xd0\xa0\x85 */\r\n    "world_seed": 9007199254740993 // \xb1\x5c\r\n}\r\n',
    `\xef\xbb\xbf{\r\n    /* \xd6\xd0\xa0\x85 */\r\n    "world_seed": 9007199254740993, // \xb1\x5c\r\n    ${SECTION}: {\r\n        "enabled": true\r\n    }\r\n}\r\n`,
  ],
  "turns false to true, and keeps the port and Chinese names": [
    `{"world_name": "\xe4\xb8\xad", ${SECTION}: {"enabled": false /* off */, "server_port": 19200}}`,
    `{"world_name": "\xe4\xb8\xad", ${SECTION}: {"enabled": true /* off */, "server_port": 19200}}`,
  ],
};

describe("setup", { concurrency: 3 }, () => {
  for (const [title, [before, after]] of Object.entries(CASES)) {
    test(`${title}; a second run changes nothing`, async () => {
      const { project, json } = place({ ".mcdev.json": Buffer.from(before, "latin1"), "pack/x": "" });
      const file = join(project, ".mcdev.json");
      const first = await json(["setup"], { cwd: join(project, "pack") });
      assert.deepEqual(first.changed, [file]);
      assert.match(first.summary, /now enabled.*localhost:19/);
      assert.deepEqual((await json(["setup"])).changed, []);
      assert.equal(readFileSync(file, "latin1"), after);
    });
  }

  test("with no .mcdev.json it makes none, and says to run mcdk once", async () => {
    const { project, run } = place();
    const { code, stderr } = await run(["setup"]);
    assert.deepEqual([code, snapshot(project)], [2, []]);
    assert.match(stderr, /no \.mcdev\.json in .*Run mcdk once/);
  });

  test("a file that mcdk would reject is left alone with its line named, as is every other project's", async () => {
    for (const text of ['{"a": 1,\n}', '{\n"reset_world": "no"}', `{\n${SECTION}: true}`]) {
      const { project, run } = place({ ".mcdev.json": text });
      const good = scratch({ ".mcdev.json": "{}" });
      const { code, stderr } = await run(["setup", "--project", good, "--project", project]);
      assert.equal(code, 2);
      assert.match(stderr, /\.mcdev\.json, line 2: /);
      assert.deepEqual(
        [...snapshot(good), ...snapshot(project)].map(([, bytes]) => bytes),
        ["{}", text],
      );
    }
  });
});
