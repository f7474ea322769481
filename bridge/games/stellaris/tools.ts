// Runs one tool, given checked arguments and a user folder that exists.
import { Failure, messageOf } from "../../failure.ts";
import { analysis } from "./answers/findings.ts";
import { type Answer, render } from "./answers/page.ts";
import { profiles } from "./answers/profiles.ts";
import { Reading } from "./answers/reading.ts";
import { diplomacy, fleets, overview, planets, resources, technologies } from "./answers/views.ts";
import { headerOf, listCampaigns } from "./campaigns.ts";
import type { UserFolder } from "./folders.ts";
import { listBatches } from "./queue/batch.ts";
import { commandLines, effectLine } from "./queue/lines.ts";
import { changeQueue, isConfirmed } from "./queue/queue.ts";
import { confirmations, describeQueue, NO_CONSOLE } from "./queue/reply.ts";
import type { Sources } from "./sources.ts";

const SWEEP_WAIT_MS = 100;

export interface Arguments {
  readonly source?: string;
  readonly save_profile?: string;
  readonly page?: number;
  readonly filter?: string;
  readonly command?: string;
  readonly effect?: string;
  readonly commands?: readonly unknown[];
  readonly clear?: boolean;
}

const VIEWS: Readonly<Record<string, (reading: Reading) => Answer>> = {
  get_game_state: overview,
  get_resources: resources,
  get_planets: planets,
  get_fleets: fleets,
  get_technologies: technologies,
  get_diplomacy: diplomacy,
  analyze_situation: analysis,
};

/** The game empties its log at each launch, so a confirmation is acted on by whichever call sees it first. */
async function sweep(sources: Sources, user: string): Promise<string[]> {
  const { markers } = await sources.logs.read(user);
  if (markers.size === 0 || !listBatches(user).some((batch) => isConfirmed(batch, markers))) return [];
  const swept = changeQueue(user, { commands: [], clear: false }, markers, AbortSignal.timeout(SWEEP_WAIT_MS));
  return swept.then(
    ({ confirmed }) => confirmations(confirmed),
    () => [],
  );
}

export async function read(sources: Sources, folder: UserFolder, tool: string, args: Arguments): Promise<string> {
  const view = VIEWS[tool];
  if (!view) return render(await profiles(folder.path, sources.profile()), args);
  const reading = new Reading(await sources.picture(folder, { source: args.source, profile: args.save_profile }));
  const answer = view(reading);
  const text = render({ ...answer, head: [...reading.provenance(), ...answer.head] }, args);
  return [text, ...(await sweep(sources, folder.path))].join("\n\n");
}

/** The player may mean to load another campaign, so Ironman is a warning and not a refusal. */
async function ironmanWarning(sources: Sources, user: string): Promise<string[]> {
  const chosen = sources.profile();
  const campaign = listCampaigns(user).find(({ profile }) => profile === (chosen ?? profile));
  return campaign && (await headerOf(campaign))?.ironman ? [`Warning: ${campaign.profile} ${NO_CONSOLE}`] : [];
}

/** Nothing is written once `signal` has aborted, and nothing is awaited after the writing. */
export async function queue(
  sources: Sources,
  { path }: UserFolder,
  args: Arguments,
  signal: AbortSignal,
): Promise<string> {
  const { command, effect, commands = command === undefined ? [] : [command], clear = false } = args;
  const lines = effect === undefined ? commandLines(commands) : [effectLine(effect)];
  const warning = await ironmanWarning(sources, path);
  const { markers } = await sources.logs.read(path);
  try {
    const outcome = await changeQueue(path, { commands: lines, clear }, markers, signal);
    return render({ head: [...warning, ...describeQueue(path, outcome)] });
  } catch (error) {
    if (error instanceof Failure) throw error;
    const remedy = "Check that the folder can be written, then see what is pending with queue_commands.";
    throw new Failure("refused", `The queue in ${path} could not be changed: ${messageOf(error)}.`, remedy);
  }
}
