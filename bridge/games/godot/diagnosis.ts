// The words for each state that a Godot target can be in, for tool errors, game_status and doctor alike.
import { PICK } from "../../calls/status.ts";
import { searched } from "../../files/projects.ts";
import type { Check, Context, Diagnosis, Finding } from "../../link.ts";
import { PROGRAM } from "../../version.ts";
import { inspectAddon } from "./addon.ts";
import type { Greeting } from "./channel.ts";
import { PROJECT_FILE, type Search } from "./locate.ts";
import type { GameRecord } from "./records.ts";

/** PROTOCOL in addons/godot/net/server.gd. */
const PROTOCOL = 1;
const SETUP = `Run \`${PROGRAM} setup --game godot\` in the project, then restart the game.`;
const START = "Ask the user to run the project in Godot, then call game_status with wait_seconds.";

export function ready({ engine }: Greeting, ping: string): Finding {
  const { scene, paused } = JSON.parse(ping);
  const summary = `Godot ${engine} is running ${scene || "with no scene"}${paused ? ", paused" : ""}.`;
  return { state: "ready", summary, next: "Call its tools." };
}

export function busy(greeting: Greeting): Finding {
  const breakpoint = greeting.debugger ? ", or held at a breakpoint" : "";
  const summary = `The game runs no frames: it is loading, in a long call or an endless loop${breakpoint}.`;
  return { state: "not_responding", summary, next: "Wait a moment; get_logs still works. If it stays so, restart it." };
}

export function halted(reason: string): Finding {
  const next =
    "Ask the user to continue it: F12 in the Godot editor, or c at a debug> prompt. " +
    "A game started with --ignore-error-breaks does not stop for faults.";
  return { state: "debugger_break", stuck: true, summary: `The game is stopped in the debugger, at: ${reason}.`, next };
}

function listed(records: readonly GameRecord[]): string {
  return records.map(({ session, project, port }) => `${session} (${project}, port ${port})`).join(", ");
}

function whyNotRunning(projects: readonly string[], { chosen, others, misses }: Search): Finding {
  if (others.length > 0) {
    const summary = `No running game has the session name ${chosen}. These are running: ${listed(others)}.`;
    return { state: "no_such_session", summary, next: PICK };
  }
  const addons = projects.map(inspectAddon);
  const [first] = addons;
  if (first?.fault && addons.every(({ fault }) => fault)) {
    return { state: "addon_missing", stuck: true, summary: first.fault, next: SETUP };
  }
  const stranger = misses.find(({ found }) => found !== "nothing");
  const summary = [
    `No game${chosen === undefined ? "" : ` with the session name ${chosen}`} is running from ${projects.join(" or ")}.`,
    stranger ? `The last one's port, ${stranger.record.port}, now belongs to another program.` : [],
    addons.flatMap(({ oldEngine }) => oldEngine ?? []),
  ];
  const next = `${START} If it is running, restart it: the add-on loads at launch, and never in an export.`;
  return { state: "not_started", summary: summary.flat().join(" "), next };
}

/** Why a search did not end with exactly one game that we can talk to, if it did not. */
export function obstacleIn(context: Context, search: Search): Finding | undefined {
  const { projects, hits, frozen } = search;
  if (!projects) {
    const summary = `No ${PROJECT_FILE} was found in ${searched(context.folders())}.`;
    return { state: "no_project", stuck: true, summary, next: "Pass --project DIR, the folder that holds it." };
  }
  const running = [...hits.map(({ record }) => record), ...frozen];
  if (running.length > 1) {
    return { state: "several_games", stuck: true, summary: `Several games run: ${listed(running)}.`, next: PICK };
  }
  if (frozen[0]) {
    const summary = `127.0.0.1:${frozen[0].port} accepts connections and says nothing: a suspended game, or another program.`;
    return { state: "not_responding", summary, next: "Wait a moment. If it stays so, restart the game." };
  }
  if (!hits[0]) return whyNotRunning(projects.paths, search);
  if (hits[0].greeting.protocol === PROTOCOL) return undefined;
  const summary = "The game's add-on is from another version of the bridge.";
  return { state: "addon_mismatch", stuck: true, summary, next: SETUP };
}

function addonChecks(project: string): Check[] {
  const { fault, isCurrent, oldEngine } = inspectAddon(project);
  const checks: Check[] = [{ name: "Project", status: "ok", detail: project }];
  if (oldEngine) checks.push({ name: "Engine", status: "warning", detail: oldEngine });
  if (fault) return [...checks, { name: "Add-on", status: "failed", detail: fault }];
  const detail = isCurrent ? "Installed and registered." : `The add-on's files differ from this bridge's. ${SETUP}`;
  return [...checks, { name: "Add-on", status: isCurrent ? "ok" : "warning", detail }];
}

export function diagnosisOf(context: Context, { projects, hits }: Search, finding: Finding): Diagnosis {
  const record = hits.length === 1 && finding.state !== "several_games" ? hits[0]?.record : undefined;
  const status = finding.state === "ready" ? "ok" : "failed";
  const last: Check = { name: projects ? "Game" : "Project", status, detail: finding.summary };
  return {
    ...finding,
    target: record ? `session ${record.session} at 127.0.0.1:${record.port}` : (projects?.paths.join(", ") ?? "none"),
    source: record?.path ?? projects?.from ?? context.folders().at(-1)?.from ?? "nowhere",
    checks: [...(projects?.paths.flatMap(addonChecks) ?? []), last],
  };
}
