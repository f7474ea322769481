import { unlessAborted } from "../../calls/deadline.ts";
import { asFailure, DiagnosedFailure, Failure } from "../../failure.ts";
import type { Check, Context, Diagnosis } from "../../link.ts";
import { findLocalisation, missingFolder, type UserFolder, userFolder } from "./folders.ts";
import { listBatches } from "./queue/batch.ts";
import { isConfirmed } from "./queue/queue.ts";
import { NO_CONSOLE } from "./queue/reply.ts";
import { modState } from "./setup.ts";
import type { Sources } from "./sources.ts";

const READ_WAIT_MS = 3000;

type Verdict = Omit<Diagnosis, "target" | "source">;

function check(name: string, isFine: boolean, detail: string): Check {
  return { name, status: isFine ? "ok" : "warning", detail };
}

async function stateOf(sources: Sources, folder: UserFolder): Promise<Verdict> {
  const patience = AbortSignal.timeout(READ_WAIT_MS);
  const slow = new Failure("never-sent", "The newest save is still being read.", "Wait a few seconds.");
  try {
    const { sources: found, notes } = await unlessAborted(sources.picture(folder), patience, () => slow);
    const [{ empire, label }] = found;
    const summary = `${empire.name} at game date ${empire.date}, from ${label}.`;
    const checks = [
      check("empire", true, summary),
      ...notes.map((note) => check("source", false, note)),
      ...(found.some(({ save }) => save?.header.ironman) ? [check("console", false, `This ${NO_CONSOLE}`)] : []),
    ];
    return { state: "ready", summary, next: "Call get_game_state.", checks };
  } catch (error) {
    if (error instanceof DiagnosedFailure) return error.diagnosis;
    const { message, remedy } = asFailure(error);
    const checks: Check[] = [{ name: "save", status: "failed", detail: message }];
    return { state: error === slow ? "loading" : "no_readable_save", summary: message, next: remedy, checks };
  }
}

function modCheck(user: string, hasReport: boolean): Check {
  const state = modState(user);
  if (state !== "current") {
    return check(
      "mod",
      false,
      `The mod for monthly reports is ${state}. It is optional: setup --game stellaris installs it.`,
    );
  }
  const silent = "The mod is installed, and the log has no report yet. Enable it in the launcher and let a month pass.";
  return check("mod", hasReport, hasReport ? "The mod is installed, and the log has a report." : silent);
}

export async function diagnose(context: Context, sources: Sources): Promise<Diagnosis> {
  const folder = userFolder(context);
  if (!folder.exists) return missingFolder(folder);
  const verdict = await stateOf(sources, folder);
  const { report, markers } = await sources.logs.read(folder.path);
  const texts = findLocalisation(context.system, folder.path)?.folder;
  const pending = listBatches(folder.path).filter((batch) => !isConfirmed(batch, markers));
  const unnamed = "The game's localisation was not found, so some names are approximate. Set STELLARIS_INSTALL_PATH.";
  const waiting = `Batches of commands not known to have been run: ${pending.length}.`;
  const checks = [
    check("user folder", true, folder.path),
    ...verdict.checks,
    check("names", texts !== undefined, texts ?? unnamed),
    modCheck(folder.path, report !== undefined),
    check(
      "queue",
      pending.length === 0,
      pending.length > 0 ? `${waiting} queue_commands shows them.` : "Nothing is pending.",
    ),
  ];
  return { ...verdict, target: folder.path, source: folder.source, checks };
}
