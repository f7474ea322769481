import { join } from "node:path";
import { Failure } from "../../failure.ts";
import { entriesIn, statOf } from "../../files/disk.ts";
import { SAVES } from "./folders.ts";
import { MAX_SAVES_TRIED } from "./limits.ts";
import { type Header, readHeader } from "./save/header.ts";
import { clip } from "./values.ts";

export interface SaveFile {
  readonly path: string;
  readonly name: string;
  readonly size: number;
  readonly writtenMs: number;
}

export interface Campaign {
  readonly profile: string;
  /** Last written first: after an older save is loaded, the latest game date belongs to an abandoned future. */
  readonly saves: readonly [SaveFile, ...SaveFile[]];
}

function newestFirst(a: SaveFile, b: SaveFile): number {
  return b.writtenMs - a.writtenMs || (a.name < b.name ? 1 : -1);
}

function savesIn(folder: string): SaveFile[] {
  return entriesIn(folder).flatMap(({ name }) => {
    const path = join(folder, name);
    const stats = /\.sav$/i.test(name) ? statOf(path) : undefined;
    return stats?.isFile() ? [{ path, name, size: stats.size, writtenMs: stats.mtimeMs }] : [];
  });
}

/** The campaigns that have a save, the one saved last first. Links to folders elsewhere are not followed. */
export function listCampaigns(user: string): Campaign[] {
  const campaigns = entriesIn(join(user, SAVES)).flatMap((entry): Campaign[] => {
    const [newest, ...older] = entry.isDirectory() ? savesIn(join(user, SAVES, entry.name)).sort(newestFirst) : [];
    return newest ? [{ profile: entry.name, saves: [newest, ...older] }] : [];
  });
  return campaigns.sort((a, b) => newestFirst(a.saves[0], b.saves[0]));
}

/** A profile is only ever compared with the names found, and never becomes part of a path. */
export function pickCampaign(campaigns: readonly Campaign[], profile: string | undefined): Campaign | undefined {
  if (profile === undefined) return campaigns[0];
  const campaign = campaigns.find((one) => one.profile === profile);
  if (campaign) return campaign;
  const cause = `There is no campaign with saves named ${JSON.stringify(clip(profile, 200))} in "${SAVES}".`;
  throw new Failure("refused", cause, "Give save_profile or STELLARIS_SAVE_PROFILE a name from list_save_profiles.");
}

/** From the newest save whose header can be read. */
export async function headerOf({ saves }: Campaign): Promise<Header | undefined> {
  for (const { path } of saves.slice(0, MAX_SAVES_TRIED)) {
    const header = await readHeader(path).catch(() => undefined);
    if (header) return header;
  }
  return undefined;
}
