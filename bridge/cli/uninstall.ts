import { type ConfigFile, checkReplaceable, openConfig, openEntry, pathsOf, saveConfig } from "../hosts/config-file.ts";
import { listHosts } from "../hosts/listing.ts";
import { redeemReceipt, removeMade } from "../hosts/receipt.ts";
import { type HostInvocation, type Request, requestFor } from "../hosts/request.ts";
import { surveyHost } from "../hosts/survey.ts";
import { inert } from "../inert.ts";
import { EXIT } from "./command.ts";
import { print, printJson } from "./terminal.ts";

async function removeEntry({ system, host, name, scope }: Request, file: ConfigFile): Promise<void> {
  const { text, folders } = redeemReceipt(system.cacheFolder, file.path, file.entry.removed());
  if (text === undefined) {
    checkReplaceable(file);
    removeMade(file.path, folders);
  } else {
    // Read back, so that a file which the host could not parse is never written.
    await openEntry(host, file.path, text, name);
    saveConfig(file, text, scope);
  }
}

export async function run(invocation: HostInvocation): Promise<number> {
  const { system, options, operands } = invocation;
  if (operands[0] === undefined) return listHosts(invocation, "uninstall");
  const request = requestFor(invocation, operands[0]);
  const { host, name, project } = request;
  const paths = pathsOf(host, system, project);
  const files = await Promise.all(paths.map((path) => openConfig(host, path, name)));
  const holders = files.filter(({ entry }) => entry.value);
  const dryRun = options.dryRun === true;
  if (!dryRun) for (const file of holders) await removeEntry(request, file);
  const removed = holders.map(({ path }) => path);
  const notes = (await surveyHost(host, invocation, paths)).sightings
    .filter(({ configured }) => configured)
    .map(
      ({ file, scope }) =>
        `${file} has such an entry; uninstall ${scope === "user" ? "with --user" : "in that project"}.`,
    );
  if (options.json) printJson(system, { editor: host.id, name, removed, dryRun, notes });
  else {
    const headline =
      removed.length > 0
        ? `${dryRun ? "Would remove" : "Removed"} ${name} from ${removed.join(" and ")}`
        : `Nothing to remove: there is no ${name} in ${paths.join(" or ")}`;
    print(system, ...[headline, ...notes.map((note) => `Note: ${note}`)].map(inert));
  }
  return EXIT.ok;
}
