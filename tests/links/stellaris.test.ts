import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { linkContract } from "../support/link-contract.ts";
import { scratch } from "../support/scratch.ts";

// Here "off" means that the user folder is missing, and a change is a batch file written there.
linkContract(
  "Stellaris",
  async () => {
    const [user, away] = [join(scratch(), "Stellaris"), join(scratch(), "Stellaris")];
    mkdirSync(user);
    const batches = () => readdirSync(existsSync(user) ? user : away).filter((name) => name.startsWith("ai_commands"));
    const number = (name) => Number(/\d+/.exec(name)?.[0] ?? 1);
    return {
      args: ["--game", "stellaris", "--project", user],
      // --project must exist when the bridge starts.
      prepare: () => renameSync(user, away),
      start: async () => renameSync(away, user),
      kill: async () => renameSync(user, away),
      change: (label) => ["execute_command", { command: label }],
      ran: () =>
        batches()
          .sort((a, b) => number(a) - number(b))
          .map((name) => readFileSync(join(user, name), "utf8").split("\n")[0]),
    };
  },
  false,
);
