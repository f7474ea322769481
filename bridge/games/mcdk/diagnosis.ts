// The words for each state that an MCDK target can be in, for tool errors, game_status and doctor alike.
import { PICK } from "../../calls/status.ts";
import { addressesOf } from "../../dial.ts";
import { Stranger } from "../../http/failures.ts";
import type { Check, Diagnosis, Finding } from "../../link.ts";
import { PROGRAM } from "../../version.ts";
import type { Miss, Search } from "./locate.ts";
import { type Candidate, endpointUrl, nameIn, recordedCandidates, type Survey } from "./survey.ts";

const ENABLE = `set "mcp_server_config": {"enabled": true} in .mcdev.json (\`${PROGRAM} setup\` does it)`;
const START = "Ask the user to start the game with mcdk, then call game_status with wait_seconds.";

/** Says how the flags differ from what the project names, if they match none of it. */
function disagreement(survey: Survey): string | undefined {
  const filed = survey.configs.flatMap(({ path, address }) =>
    address ? [{ source: path, url: endpointUrl(address) }] : [],
  );
  const named = [...recordedCandidates(survey), ...filed];
  const { flagged } = survey;
  if (!flagged || !named[0] || named.some(({ url }) => sameServer(url, flagged.url))) return undefined;
  return `${flagged.source} gives ${flagged.url.host}, but ${named[0].source} gives ${named[0].url.host}.`;
}

function sameServer(a: URL, b: URL): boolean {
  const isWildcard = a.hostname === "0.0.0.0" || a.hostname === "[::]";
  return a.port === b.port && (isWildcard || addressesOf(a).some((address) => addressesOf(b).includes(address)));
}

function whyNotAnswering(survey: Survey, { candidate, failure }: Miss): Finding {
  const { url, source } = candidate;
  if (!failure) {
    const summary = `${url.host}, from ${source}, is not this machine, and a project's files may only point here.`;
    return { state: "remote_address", stuck: true, summary, next: `If you trust it, pass --host ${url.hostname}.` };
  }
  if (failure instanceof Stranger && failure.silent) {
    const summary = `The program at ${url} accepts connections and says nothing: a frozen game, or another program.`;
    return { state: "not_responding", summary, next: "Wait a moment. If it stays so, restart the game with mcdk." };
  }
  const mismatch = disagreement(survey);
  const seen =
    failure instanceof Stranger
      ? `Another program, not MCDK, is at ${url}: ${failure.behaviour}.`
      : `No game answers at ${url} (${failure.reason}).`;
  if (mismatch) {
    const next =
      "Remove the flag from the editor's entry, so that mcp_server_config counts, and start the game with mcdk.";
    return { state: "flag_mismatch", summary: `${seen} ${mismatch}`, next };
  }
  if (failure instanceof Stranger) {
    const next =
      "Close that program, or set another server_port under mcp_server_config; then restart the game with mcdk.";
    return { state: "port_taken", summary: seen, next };
  }
  return whyNotRunning(survey, seen);
}

function whyNotRunning({ configs, records, flagged, searched }: Survey, seen: string): Finding {
  const fault = configs.find((config) => config.fault)?.fault;
  if (fault) return brokenConfig(`${seen} ${fault}`);
  const starting = records.find(({ address }) => address);
  if (starting && !flagged) {
    const summary = `${seen} The session ${starting.name} is starting, or its record is stale.`;
    return { state: "not_started", summary, next: `${START} Plain mcdk needs mcp_server_config enabled.` };
  }
  if (configs.length === 0) {
    const next = `${START} MCP must be on: ${ENABLE}.`;
    if (flagged) return { state: "not_started", summary: seen, next };
    const summary = `${seen} That is the default address, as no .mcdev.json was found in ${searched}.`;
    return { state: "no_project", summary, next: `Pass --project DIR if the mod is elsewhere. ${next}` };
  }
  if (configs.every(({ enabled }) => !enabled)) {
    const next = `To turn it on, ${ENABLE}. Then restart the game with mcdk, which reads the file only at launch.`;
    return { state: "mcp_disabled", summary: `${seen} MCP is not enabled in ${configs[0]?.path}.`, next };
  }
  const deaf = records.find(({ address }) => !address);
  if (deaf) {
    const next = "Restart the game with mcdk, which reads mcp_server_config only at launch.";
    return { state: "mcp_disabled", summary: `${seen} MCP is not enabled in the running session, ${deaf.path}.`, next };
  }
  const next = `${START} If it is running, restart it: mcdk reads mcp_server_config only at launch.`;
  return { state: "not_started", summary: `${seen} The game is not started.`, next };
}

function brokenConfig(summary: string): Finding {
  const next = "Correct the file, then start the game with mcdk; it holds the address under mcp_server_config.";
  return { state: "config_broken", stuck: true, summary, next };
}

/** Why a search did not end with exactly one game. */
export function diagnoseSearch(survey: Survey, { hits, misses, starting }: Search): Diagnosis {
  if (hits.length > 1) {
    const games = hits.map(({ candidate: { name, url } }) => `${name} at ${url.host}`).join(", ");
    const summary = `Several games are running, and the bridge does not guess: ${games}.`;
    return diagnosisOf(survey, undefined, { state: "several_games", stuck: true, summary, next: PICK });
  }
  if (starting) {
    const summary = `No game answers at ${starting.url} yet: the session ${starting.name} is starting.`;
    return diagnosisOf(survey, starting, {
      state: "not_started",
      summary,
      next: "Call game_status with wait_seconds.",
    });
  }
  const unreadable = survey.flagged ? undefined : survey.configs.find(({ address }) => !address)?.fault;
  if (unreadable) return diagnosisOf(survey, undefined, brokenConfig(unreadable));
  // A record that is remote or frozen is worth reporting; one that is merely refused may be stale.
  const miss =
    misses.find(({ failure }) => !failure || (failure instanceof Stranger && failure.silent)) ?? misses.at(-1);
  if (miss) return diagnosisOf(survey, miss.candidate, whyNotAnswering(survey, miss));
  if (survey.chosen === undefined) {
    const summary = `No session is running in ${survey.projects?.paths.join(" or ")}, which has no .mcdev.json.`;
    return diagnosisOf(survey, undefined, {
      state: "not_started",
      summary,
      next: `${START} MCP must be on: ${ENABLE}.`,
    });
  }
  const others = survey.records.flatMap(({ name, project, address }) =>
    address ? [nameIn(survey, project, name)] : [],
  );
  return diagnosisOf(survey, undefined, {
    state: "not_started",
    summary: `No session named ${survey.chosen} is running with MCP on. Running: ${others.join(", ") || "none"}.`,
    next: `Start it with \`mcdk run --session NAME\`. Or change the choice: ${PICK} An empty name drops it.`,
  });
}

function fileChecks(survey: Survey, { state }: Finding, isReached: boolean): Check[] {
  const { projects, configs, searched } = survey;
  /** A fault that is not what stands in the way is only a warning. */
  const fault = (name: string, blocks: string, detail: string): Check => ({
    name,
    status: state === blocks ? "failed" : "warning",
    detail,
  });
  const checks: Check[] = [
    projects
      ? { name: "Project", status: "ok", detail: `${projects.paths.join(", ")}, from ${projects.from}` }
      : survey.flagged
        ? { name: "Project", status: "ok", detail: `None found, and none needed with ${survey.flagged.source}.` }
        : fault("Project", "no_project", `No .mcdev.json was found in ${searched}.`),
  ];
  for (const { path, address, enabled, fault: broken } of configs) {
    checks.push(
      broken ? fault(".mcdev.json", "config_broken", broken) : { name: ".mcdev.json", status: "ok", detail: path },
    );
    if (!address) continue;
    checks.push(
      enabled || isReached
        ? { name: "MCP enabled", status: "ok", detail: enabled ? "In mcp_server_config." : "By the launcher." }
        : fault("MCP enabled", "mcp_disabled", `mcp_server_config.enabled is not true in ${path}.`),
    );
  }
  const mismatch = disagreement(survey);
  return mismatch ? [...checks, fault("Flags", "flag_mismatch", mismatch)] : checks;
}

/** Completes a finding. `isReached` says that MCDK itself answered. */
export function diagnosisOf(
  survey: Survey,
  target: Candidate | undefined,
  finding: Finding,
  isReached = false,
): Diagnosis {
  const verdict = { status: finding.state === "ready" ? "ok" : "failed", detail: finding.summary } as const;
  const gameChecks: Check[] = isReached
    ? [
        { name: "Game", status: "ok", detail: `MCDK answers at ${target?.url}.` },
        { name: "World", ...verdict },
      ]
    : [{ name: "Game", ...verdict, ...(!target && finding.state === "config_broken" && { detail: "Not dialled." }) }];
  const others = recordedCandidates(survey).filter(({ url }) => url.href !== target?.url.href);
  if (isReached && !survey.flagged && others.length > 0) {
    const detail = `Other sessions are on record: ${others.map(({ name }) => name).join(", ")}. ${PICK}`;
    gameChecks.unshift({ name: "Sessions", status: "warning", detail });
  }
  return {
    ...finding,
    target: target?.url.href ?? "none",
    source: target?.source ?? "the project's files",
    checks: [...fileChecks(survey, finding, isReached), ...gameChecks],
  };
}
