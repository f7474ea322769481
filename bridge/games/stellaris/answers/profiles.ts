import { join } from "node:path";
import pLimit from "p-limit";
import { headerOf, listCampaigns } from "../campaigns.ts";
import { SAVES } from "../folders.ts";
import { type Answer, table, time } from "./page.ts";

const SAVES_NAMED = 8;
const OPEN_FILES = 8;

export async function profiles(user: string, chosen: string | undefined): Promise<Answer> {
  const campaigns = await pLimit(OPEN_FILES).map(listCampaigns(user), async (campaign) => ({
    ...campaign,
    header: await headerOf(campaign),
  }));
  const usual = chosen ?? campaigns[0]?.profile;
  const head = [
    `Campaigns: ${campaigns.length}, last saved first. Source: the saves in ${join(user, SAVES)}.`,
    ...(usual ? [`With no save_profile, tools read ${usual}.`] : []),
  ];
  return table(head, campaigns, {
    save_profile: ({ profile }) => profile,
    empire: ({ header }) => header?.title,
    "game date": ({ header }) => header?.date,
    version: ({ header }) => header?.version,
    ironman: ({ header }) => header?.ironman,
    written: ({ saves }) => time(saves[0].writtenMs),
    saves: ({ saves }) => saves.length,
    "latest saves": ({ saves }) => saves.slice(0, SAVES_NAMED).map(({ name }) => name),
  });
}
