import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { play } from "./real-game.ts";

/** The colour of a pixel in a returned image, as the engine decodes it. */
function pixel(run, { content: [image] }, x: number, y: number): Promise<string> {
  const load = `var image = Image.new()\nimage.load_png_from_buffer(Marshalls.base64_to_raw("${image.data}"))`;
  return run(`${load}\nreturn image.get_pixel(${x}, ${y}).to_html(false)`);
}

test("a screenshot shows the newest change, even when the game draws nothing, and never overwrites", async (t) => {
  const { host, ok, run, fails, project } = await play(t, { windowed: true });
  const paint = (value) => ({
    tool: "set_property",
    arguments: { node_path: "Player", property_name: "color", value },
  });
  const save_path = join(project, "截图.png");
  const shot = await host.call("take_screenshot", { save_path });
  assert.deepEqual(JSON.parse(shot.text).image_size, { $type: "Vector2i", x: 640, y: 360 });
  assert.deepEqual(readFileSync(save_path), Buffer.from(shot.content[0].data, "base64"));
  assert.equal(await pixel(run, shot, 300, 180), "ffcc33");
  await run("RenderingServer.render_loop_enabled = false\ntree.paused = true");
  const { content } = await host.call("batch", { calls: [paint("#ff0000"), { tool: "take_screenshot" }] });
  assert.equal(await pixel(run, { content: content.slice(1) }, 100, 180), "ff0000");
  await fails("take_screenshot", { save_path }, /exists, and is not overwritten/);
  await fails("take_screenshot", { save_path: "res://main.gd" }, /not the full path of a PNG/);
  await fails("take_screenshot", { save_path: "res://nope/a.png" }, /no folder/);
  assert.equal((await ok("list_resources", { filter: "*.png" })).total, 1);
});

test("in a stretched window, an image is at most 1,920 wide and clicks use viewport coordinates", async (t) => {
  const { ok, run } = await play(t, { windowed: true, args: ["--resolution", "2560x1600"] });
  const { image_size, viewport_size } = await ok("take_screenshot");
  assert.deepEqual([image_size.x, image_size.y, viewport_size.x], [1920, 1080, 640]);
  await ok("send_input", { events: [{ x: 570, y: 320 }] });
  assert.equal(await run("return Score.restarts"), 1);
});

test("a picture too large as a PNG comes as a JPEG", async (t) => {
  const { host, run } = await play(t, { windowed: true, args: ["--resolution", "1920x1080"] });
  await run(`var noise = Crypto.new().generate_random_bytes(1920 * 1080 * 3)
var sprite = Sprite2D.new()
sprite.texture = ImageTexture.create_from_image(Image.create_from_data(1920, 1080, false, Image.FORMAT_RGB8, noise))
sprite.centered = false
sprite.scale /= 3
node.add_child(sprite)`);
  const [image] = (await host.call("take_screenshot")).content;
  assert.deepEqual([image.mimeType, image.data.slice(0, 4)], ["image/jpeg", "/9j/"]);
});
