// What the flags and the project's files say about where the game is. Nothing here touches the network.
import { networkInterfaces } from "node:os";
import { basename } from "node:path";
import { addressesOf, isLoopback } from "../../dial.ts";
import { findProjects, searched } from "../../files/projects.ts";
import type { Context, Folders } from "../../link.ts";
import { urlOf } from "../../settings.ts";
import { type Address, CONFIG_FILE, type Config, DEFAULT_ADDRESS, readConfig } from "./config.ts";
import { liveRecords, RECORDS_FOLDER, type SessionRecord } from "./records.ts";

export const PROJECT_MARKERS = [CONFIG_FILE, RECORDS_FOLDER];

/** A place where the game may be. */
export interface Candidate {
  /** What `--session` calls it. */
  readonly name: string;
  readonly url: URL;
  readonly source: string;
  readonly project?: string;
  /** Its launcher has only just begun, and may not have opened the port yet. */
  readonly isStarting?: boolean;
}

export interface Survey {
  readonly projects: Folders | undefined;
  readonly searched: string;
  readonly configs: readonly Config[];
  readonly records: readonly SessionRecord[];
  /** The flags that give the target, as words, if any do. */
  readonly flags: string | undefined;
  /** Their target. Absent if they leave the port to a file that cannot be read. */
  readonly flagged: Candidate | undefined;
  /** The session that the user picked. */
  readonly chosen: string | undefined;
}

export function endpointUrl({ host, port }: Address): URL {
  return new URL("/mcp", urlOf(host, port));
}

/** Names are not looked up: a cloned project could make one resolve anywhere. */
export function isThisMachine(url: URL): boolean {
  const isOwn = (address: string): boolean =>
    Object.values(networkInterfaces()).some((list) => list?.some((own) => own.address === address));
  return addressesOf(url).every((address) => isLoopback(address) || isOwn(address));
}

export function projectsOf(context: Context): Folders | undefined {
  return findProjects(context.folders(), PROJECT_MARKERS);
}

/** A flag that is given alone takes the other half from the one project's file, if that is safe. */
function flaggedUrl({ settings: { host, port } }: Context, configs: readonly Config[]): URL | undefined {
  if (port === undefined && configs.some(({ address }) => !address)) return undefined;
  const filed = (configs.length === 1 && configs[0]?.address) || DEFAULT_ADDRESS;
  const fallbackHost = filed.port === port && isThisMachine(endpointUrl(filed)) ? filed.host : DEFAULT_ADDRESS.host;
  return endpointUrl({ host: host ?? fallbackHost, port: port ?? filed.port });
}

export function takeSurvey(context: Context, chosen: string | undefined): Survey {
  const { host, port } = context.settings;
  const projects = projectsOf(context);
  const folders = projects?.paths ?? [];
  const configs = folders.flatMap((folder) => readConfig(folder) ?? []);
  const records = folders.flatMap((folder) => liveRecords(folder, context.system));
  const flags = [host && "--host", port && "--port"].filter(Boolean).join(" and ") || undefined;
  const url = flags && flaggedUrl(context, configs);
  const flagged = flags && url ? { name: "", url, source: flags } : undefined;
  return { projects, searched: searched(context.folders()), configs, records, flags, flagged, chosen };
}

/** With several projects, a game's name begins with its folder's: the whole path, if two folders share a name. */
export function nameIn({ projects }: Survey, project: string, session?: string): string {
  const folders = projects?.paths ?? [];
  const isShared = folders.some((other) => other !== project && basename(other) === basename(project));
  return [folders.length > 1 && (isShared ? project : basename(project)), session].filter(Boolean).join("/");
}

function chosenOf(candidates: readonly Candidate[], { chosen }: Survey): Candidate[] {
  return candidates.filter(({ name }) => chosen === undefined || name === chosen || name.endsWith(`/${chosen}`));
}

export function recordedCandidates(survey: Survey): Candidate[] {
  const all = survey.records.flatMap(({ name, path, project, address, isStarting }) => {
    const source = `the session record ${path}`;
    return address
      ? [{ name: nameIn(survey, project, name), url: endpointUrl(address), source, project, isStarting }]
      : [];
  });
  return chosenOf(all, survey);
}

/** The addresses in the projects' files, or the default if there is no project at all. */
export function configuredCandidates(survey: Survey): Candidate[] {
  if (!survey.projects)
    return chosenOf([{ name: "", url: endpointUrl(DEFAULT_ADDRESS), source: "the default" }], survey);
  const all = survey.configs.flatMap(({ path, project, address }) => {
    const source = `mcp_server_config in ${path}`;
    return address ? [{ name: nameIn(survey, project), url: endpointUrl(address), source, project }] : [];
  });
  return chosenOf(all, survey);
}
