// Decides what describes a campaign now: which of its saves, and whether the log is about it and newer.
import { join } from "node:path";
import { DiagnosedFailure, Failure } from "../../failure.ts";
import type { Context, Diagnosis } from "../../link.ts";
import { type Campaign, headerOf, listCampaigns, pickCampaign } from "./campaigns.ts";
import { findLocalisation, SAVES, type UserFolder, variable } from "./folders.ts";
import { MAX_SAVES_TRIED } from "./limits.ts";
import { LogReader, type Report } from "./log/reader.ts";
import type { Empire } from "./model.ts";
import { SaveError } from "./save/error.ts";
import { type Save, SaveReader } from "./save/reader.ts";

/** The log reaches the disk some seconds late. Between files closer in time than this, the game date decides. */
const CLOCK_MARGIN_MS = 10_000;

const REMEDIES = {
  damaged: "If the game is saving, try again in a few seconds. Otherwise ask the player to save again.",
  "too large": "Move that file out of the campaign's folder, or name another save_profile.",
  "not recognised": 'Saves from version 3.6 on are known. With the mod on, source "log" still works.',
};

export interface Source {
  readonly kind: "save" | "log";
  /** Such as "the save autosave_2250.01.01.sav of the campaign earth_1". */
  readonly label: string;
  readonly empire: Empire;
  readonly writtenMs: number;
  readonly save?: Save;
}

export interface Picture {
  /** The better one first. All describe the same campaign. */
  readonly sources: readonly [Source, ...Source[]];
  readonly notes: readonly string[];
}

export interface Wish {
  readonly source?: string;
  readonly profile?: string;
}

function isNewer(report: Report, { empire, file }: Save): boolean {
  if (report.empire.date === empire.date) return false;
  const leadMs = report.writtenMs - file.writtenMs;
  return Math.abs(leadMs) > CLOCK_MARGIN_MS ? leadMs > 0 : report.empire.date > empire.date;
}

/** Our mod's number settles it. Another mod's report has only a name, which counts if nothing else could explain it. */
async function isAbout({ empire }: Report, save: Save, campaign: Campaign, all: readonly Campaign[]): Promise<boolean> {
  if (empire.campaignId !== undefined) return empire.campaignId === save.empire.campaignId;
  const isNamed = [save.empire.name, save.header.title].includes(empire.name);
  if (!isNamed || campaign !== all[0] || empire.date < save.empire.date) return false;
  for (const other of all.slice(1)) {
    if ([empire.name, save.header.title].includes((await headerOf(other))?.title ?? "")) return false;
  }
  return true;
}

function logSource(report: Report, about: string): Source {
  return { kind: "log", label: `the game's log, ${about}`, ...report };
}

function noSaves({ path, source }: UserFolder): Diagnosis {
  const summary = `There is no save in ${join(path, SAVES)}, and no report in the game's log.`;
  const next = "Save a game on this computer; saves in the Steam cloud are not seen. Commands can be queued already.";
  const checks = [{ name: "save", status: "failed", detail: summary } as const];
  return { state: "no_saves", target: path, source, summary, next, checks };
}

export class Sources {
  readonly logs = new LogReader();
  readonly #saves: SaveReader;

  constructor(private readonly context: Context) {
    this.#saves = new SaveReader(context.trace);
  }

  /** The campaign that the caller or the variable names, if either does. */
  profile(given?: string): string | undefined {
    return given || variable(this.context.system, "STELLARIS_SAVE_PROFILE");
  }

  async picture(folder: UserFolder, wish: Wish = {}): Promise<Picture> {
    const profile = this.profile(wish.profile);
    const campaigns = listCampaigns(folder.path);
    const campaign = pickCampaign(campaigns, profile);
    const { report } = wish.source === "save" ? {} : await this.logs.read(folder.path);
    if (wish.source === "log" && !report) {
      const remedy = 'Use source "save", or enable the mod (setup --game stellaris) and let a month pass.';
      throw new Failure("refused", "The game's log holds no whole monthly report.", remedy);
    }
    if (report && (!campaign || (wish.source === "log" && profile === undefined))) {
      return { sources: [logSource(report, "on whichever campaign was played last")], notes: [] };
    }
    if (!campaign) throw new DiagnosedFailure(noSaves(folder));

    const { save, notes } = await this.#newestSave(folder, campaign);
    const label = `the save ${save.file.name} of the campaign ${campaign.profile}`;
    const saved: Source = { kind: "save", label, empire: save.empire, writtenMs: save.file.writtenMs, save };
    if (!report) return { sources: [saved], notes };
    if (await isAbout(report, save, campaign, campaigns)) {
      const basis = report.empire.campaignId === undefined ? ", going by the empire's name" : "";
      const logged = logSource(report, `on the campaign ${campaign.profile}${basis}`);
      if (wish.source === "log") return { sources: [logged], notes: [] };
      if (!isNewer(report, save)) return { sources: [saved], notes };
      // What the log lacks must not come from a future that the player has abandoned.
      if (report.empire.date > save.empire.date) return { sources: [logged, saved], notes };
      const reloaded = `An earlier save was loaded, so the last one written, of ${save.empire.date}, is out of date.`;
      return { sources: [logged], notes: [reloaded] };
    }
    const stranger = `The log's last report, on ${report.empire.name} at ${report.empire.date}, cannot be tied to this campaign.`;
    const advice = 'If that is the game being played, save it once, or use source "log" with no save_profile.';
    if (wish.source === "log") throw new Failure("refused", stranger, advice);
    const isTelling = profile === undefined && report.writtenMs > saved.writtenMs;
    return { sources: [saved], notes: isTelling ? [...notes, `${stranger} ${advice}`] : notes };
  }

  async #newestSave({ path }: UserFolder, { saves, profile }: Campaign): Promise<{ save: Save; notes: string[] }> {
    const localisation = findLocalisation(this.context.system, path);
    const faults: string[] = [];
    let remedy = REMEDIES.damaged;
    for (const file of saves.slice(0, MAX_SAVES_TRIED)) {
      try {
        const save = await this.#saves.read(file, localisation);
        return { save, notes: faults.length > 0 ? [`${faults.join(" ")} The save before it is used.`] : [] };
      } catch (error) {
        if (!(error instanceof SaveError)) throw error;
        const fault = error.fault === "damaged" ? "damaged or half-written" : error.fault;
        faults.push(`The save ${file.name} of ${profile} is ${fault}: ${error.message}.`);
        remedy = REMEDIES[error.fault];
        if (error.fault !== "damaged") break;
      }
    }
    throw new Failure("refused", faults.join(" "), remedy);
  }
}
