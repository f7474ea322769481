// What the flags and the project's files say about where the game is. Nothing here touches the network.
import { networkInterfaces } from "node:os";
import { basename, dirname } from "node:path";
import { findProjects, searched } from "../../files/projects.ts";
import { addressesOf, isLoopback } from "../../http/dial.ts";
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
}

export interface Survey {
  readonly projects: Folders | undefined;
  readonly searched: string;
  readonly configs: readonly Config[];
  readonly records: readonly SessionRecord[];
  /** The target that `--host` and `--port` give. */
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
function flaggedTarget({ settings: { host, port } }: Context, configs: readonly Config[]): Candidate | undefined {
  if (host === undefined && port === undefined) return undefined;
  const filed = (configs.length === 1 && configs[0]?.address) || DEFAULT_ADDRESS;
  const fallbackHost = filed.port === port && isThisMachine(endpointUrl(filed)) ? filed.host : DEFAULT_ADDRESS.host;
  const source = [host !== undefined && "--host", port !== undefined && "--port"].filter(Boolean).join(" and ");
  return { name: "", url: endpointUrl({ host: host ?? fallbackHost, port: port ?? filed.port }), source };
}

export function takeSurvey(context: Context, chosen: string | undefined): Survey {
  const projects = projectsOf(context);
  const folders = projects?.paths ?? [];
  const configs = folders.flatMap((folder) => readConfig(folder) ?? []);
  const records = folders.flatMap((folder) =>
    liveRecords(folder, context.system).map((record) =>
      // Each project's first session has the same name.
      folders.length > 1 ? { ...record, name: `${basename(folder)}/${record.name}` } : record,
    ),
  );
  const flagged = flaggedTarget(context, configs);
  return { projects, searched: searched(context.folders()), configs, records, flagged, chosen };
}

function isChosen({ name }: Candidate, chosen: string | undefined): boolean {
  return chosen === undefined || name === chosen || name.endsWith(`/${chosen}`);
}

/** Two files that name one address name one game. */
function narrowed(candidates: readonly Candidate[], chosen: string | undefined): Candidate[] {
  const wanted = candidates.filter((candidate) => isChosen(candidate, chosen));
  return wanted.filter(({ url }, index) => wanted.findIndex((other) => other.url.href === url.href) === index);
}

export function recordedCandidates({ records, chosen }: Survey): Candidate[] {
  const all = records.flatMap(({ name, path, address }) =>
    address ? [{ name, url: endpointUrl(address), source: `the session record ${path}` }] : [],
  );
  return narrowed(all, chosen);
}

/** The addresses in the projects' files. With several projects, each goes by its folder's name. */
export function configuredCandidates({ configs, chosen }: Survey): Candidate[] {
  if (configs.length === 0) {
    return narrowed([{ name: "", url: endpointUrl(DEFAULT_ADDRESS), source: "the default" }], chosen);
  }
  const all = configs.flatMap(({ path, address }) => {
    const name = configs.length > 1 ? basename(dirname(path)) : "";
    return address ? [{ name, url: endpointUrl(address), source: `mcp_server_config in ${path}` }] : [];
  });
  return narrowed(all, chosen);
}
