// The settings outside mcp_server_config whose type stops mcdk from starting.
import type { Node, NodeType } from "jsonc-parser";
import { memberOf } from "../../files/jsonc.ts";

/** Paths by the JSON types that mcdk accepts there. It reads true and false as numbers too; `*` is any element. */
const RULES: readonly [wanted: string, types: readonly NodeType[], paths: string][] = [
  [
    "true or false",
    ["boolean"],
    `reset_world auto_join_game enable_cheats keep_inventory do_weather_cycle do_daylight_cycle include_debug_mod
     auto_hot_reload_mods auto_hot_reload_ui auto_hot_reload_shaders auto_hot_reload_materials
     auto_hot_reload_particles included_mod_dirs.*.hot_reload included_mod_dirs.*.enabled skin_info.slim
     experiment_options.data_driven_biomes experiment_options.upcoming_creator_features experiment_options.gametest
     experiment_options.experimental_creator_cameras experiment_options.deferred_technical_preview
     modpc_debugger.enabled ptvsd_debugger.enabled window_style.always_on_top window_style.hide_title_bar
     window_style.hide_taskbar_icon netease_config.chat_extension plugins.*.enable`,
  ],
  [
    "text in quotes",
    ["string"],
    `game_executable_path world_name world_folder_name user_name included_mod_dirs.*.path skin_info.skin
     ptvsd_debugger.ip plugins.*.path plugins.*.id`,
  ],
  [
    "a number",
    ["number", "boolean"],
    "world_type game_mode modpc_debugger.port ptvsd_debugger.port plugins.*.priority",
  ],
  ["a number or null", ["number", "null"], "world_seed"],
  ["text in quotes, or null", ["string", "null"], "world_source_path"],
  ["an array", ["array"], "included_mod_dirs plugins"],
  ["a path or an object", ["string", "object"], "included_mod_dirs.*"],
  ["an object", ["object"], "window_style plugins.*"],
];

function nodesAt(node: Node | undefined, [step, ...rest]: readonly string[]): Node[] {
  if (!node || step === undefined) return node ? [node] : [];
  const next = step !== "*" ? [memberOf(node, step)] : node.type === "array" ? node.children : [];
  return next?.flatMap((child) => nodesAt(child, rest)) ?? [];
}

export function firstWrongType(root: Node): { node: Node; cause: string } | undefined {
  for (const [wanted, types, paths] of RULES) {
    for (const path of paths.split(/\s+/)) {
      const node = nodesAt(root, path.split(".")).find(({ type }) => !types.includes(type));
      if (node) return { node, cause: `${path.replaceAll(".*", "[]")} must be ${wanted}, or mcdk will not start` };
    }
  }
  return undefined;
}
