import { spawnSync } from "node:child_process";

export const config = (server_port, more = {}) => ({ mcp_server_config: { enabled: true, server_port, ...more } });

/** The record of a live `mcdk run`, as a file for `scratch`. */
export const record = (name, mcpPort, more = {}) => ({
  [`.mcdev/sessions/${name}.json`]: {
    name,
    state: "game_ready",
    mcdkPid: process.pid,
    gamePid: process.pid,
    mcpHost: "localhost",
    mcpPort,
    ...more,
  },
});

export const deadPid = () => spawnSync(process.execPath, ["--version"]).pid;

/** Runs a marked call, and gives the index of the game that ran it, or the error's text. */
export async function reached(host, games) {
  const code = `mark ${Math.random()}`;
  const { isError, text } = await host.call("execute_code", { code });
  const ran = games.flatMap((game, index) => (game.codes.includes(code) ? [index] : []));
  if (ran.length !== (isError ? 0 : 1)) throw new Error(`The call ran in games [${ran}]: ${text}`);
  return isError ? text : ran[0];
}
