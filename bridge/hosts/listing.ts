// What install and uninstall print when no editor is named.
import { EXIT } from "../cli/command.ts";
import { paint, print, printJson } from "../cli/terminal.ts";
import { inert } from "../inert.ts";
import { commandLine, flag, givenFlags, withoutSecret, wordsOf } from "./arguments.ts";
import { gameFlags } from "./choose-flags.ts";
import { launcherOf } from "./launcher.ts";
import type { HostInvocation } from "./request.ts";
import { surveyHosts } from "./survey.ts";

export async function listHosts(invocation: HostInvocation, verb: "install" | "uninstall"): Promise<number> {
  const { system, settings, options } = invocation;
  const launcher = launcherOf(system);
  const projects = settings.projects.map((path) => flag("--project", path));
  const flags = wordsOf([...gameFlags(settings.game), ...givenFlags(settings).map(withoutSecret), ...projects]);
  const editors = (await surveyHosts(invocation)).map(({ host, found, sightings }) => {
    const entries = sightings.filter(({ configured }) => configured);
    const isUser = options.user || (verb === "uninstall" && entries[0]?.scope === "user");
    return {
      editor: host.id,
      title: host.title,
      found,
      configured: entries.map(({ file }) => file),
      problems: sightings.flatMap(({ problem }) => problem ?? []),
      command: commandLine([...launcher, verb, host.id, ...(isUser ? ["--user"] : []), ...flags]),
    };
  });
  if (options.json) {
    printJson(system, { editors });
    return EXIT.ok;
  }
  const shown = editors.filter(({ found, configured }) => (verb === "install" ? found : configured.length > 0));
  const lines = shown.flatMap(({ title, configured, problems, command }) => [
    paint(system, "bold", title) + inert(configured.length > 0 ? `, configured in ${configured.join(" and ")}` : ""),
    ...[...problems, command].map((line) => `  ${inert(line)}`),
  ]);
  const others = editors.filter((editor) => !shown.includes(editor)).map(({ editor }) => editor);
  if (shown.length === 0) lines.push(verb === "install" ? "No editor was found." : "No editor has the entry.");
  if (verb === "install" && others.length > 0) {
    const command = commandLine([...launcher, verb, "EDITOR", ...flags]);
    lines.push("", `For one that was not found, run ${inert(command)}`, `with one of: ${others.join(", ")}`);
  }
  print(system, ...lines);
  return EXIT.ok;
}
