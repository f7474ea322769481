import { saveConfig } from "../hosts/config-file.ts";
import { listHosts } from "../hosts/listing.ts";
import { type Plan, planInstall } from "../hosts/plan.ts";
import type { Proof } from "../hosts/proof.ts";
import { keepReceipt } from "../hosts/receipt.ts";
import { type HostInvocation, type Request, requestFor } from "../hosts/request.ts";
import { trialOf } from "../hosts/trial.ts";
import { inert } from "../inert.ts";
import { EXIT } from "./command.ts";
import { paint, print, printJson } from "./terminal.ts";

const HEADLINES = {
  added: ["Added", "Would add", "to"],
  updated: ["Updated", "Would update", "in"],
  unchanged: ["Nothing to change for", "Nothing to change for", "in"],
} as const;

async function tryEntry(request: Request, plan: Plan): Promise<{ proof?: Proof; notes: string[] }> {
  const trial = trialOf(request, plan);
  if (!trial) return { notes: ["The entry was not tried, as it holds a variable that only the editor can fill in."] };
  const proof = await (await import("../hosts/proof.ts")).prove(trial);
  const note = `It was tried without its ${trial.without.join(", ")}. Check what is there before the editor starts it.`;
  return { proof, notes: trial.without.length > 0 ? [note] : [] };
}

function verdict({ system, host, scope }: Request, proof: Proof | undefined): string[] {
  if (!proof) return [];
  if ("error" in proof)
    return [paint(system, "red", "The entry is written, but it does not start:"), inert(proof.error)];
  const { length } = proof.tools;
  const hint = scope === "project" && host.projectHint ? ` ${host.projectHint}` : "";
  return [
    `${paint(system, "green", "It starts")}, and lists ${length} tool${length === 1 ? "" : "s"}.`,
    `Next: restart ${host.title}, or reload its MCP servers.${hint}`,
  ];
}

export async function run(invocation: HostInvocation): Promise<number> {
  const { system, options, operands } = invocation;
  if (operands[0] === undefined) return listHosts(invocation, "install");
  const request = requestFor(invocation, operands[0]);
  const { host, name, scope } = request;
  const plan = await planInstall(request);
  const { file, text, bare, shown } = plan;
  const action = text === file.text ? "unchanged" : file.entry.value ? "updated" : "added";
  const dryRun = options.dryRun === true;
  if (!dryRun && action !== "unchanged") {
    if (bare !== undefined) keepReceipt(system.cacheFolder, file.path, file.text, bare);
    saveConfig(file, text, scope);
  }
  const { proof, notes: caveats } = dryRun ? { proof: undefined, notes: [] } : await tryEntry(request, plan);
  const notes = [...plan.notes, ...caveats];
  if (options.json) {
    printJson(system, { editor: host.id, file: file.path, name, action, dryRun, entry: shown, ...proof, notes });
  } else {
    const [did, would, where] = HEADLINES[action];
    const lines = [
      `${dryRun ? would : did} ${name} ${where} ${file.path}`,
      ...Object.entries(shown).map(([key, value]) => `  ${key}: ${JSON.stringify(value)}`),
      ...notes.map((note) => `Note: ${note}`),
    ];
    print(system, ...lines.map(inert), ...verdict(request, proof));
  }
  return proof && "error" in proof ? EXIT.failed : EXIT.ok;
}
