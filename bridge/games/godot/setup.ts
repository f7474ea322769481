import { findProjects, searched } from "../../files/projects.ts";
import { writeAtomically } from "../../files/write.ts";
import type { Context, SetupReport } from "../../link.ts";
import { UsageError } from "../../settings.ts";
import { PROGRAM } from "../../version.ts";
import { AUTOLOAD_LINE, outdatedFiles, readProject } from "./addon.ts";
import { PROJECT_FILE } from "./locate.ts";
import { withEntry } from "./project-file.ts";

export function setup(context: Context): SetupReport {
  const [project, another] = findProjects(context.folders(), [PROJECT_FILE])?.paths ?? [];
  if (!project) {
    throw new UsageError(`No ${PROJECT_FILE} was found in ${searched(context.folders())}. Pass --project DIR.`);
  }
  if (another) throw new UsageError(`Both ${project} and ${another} are projects. Name one with --project.`);
  const { path, text, statements, isRegistered, oldEngine } = readProject(project);
  const writes = outdatedFiles(project);
  // Registered last, so that a failure leaves no autoload without its script; and listed first, so that it starts
  // in time to log what the other autoloads print.
  if (!isRegistered) writes.push([path, withEntry(text, statements, "autoload", AUTOLOAD_LINE)]);
  for (const [file, content] of writes) writeAtomically(file, content);
  const done =
    writes.length === 0
      ? `The add-on is already set up in ${project}.`
      : `The add-on is now in ${project}, under addons/mcdk_bridge, and is an autoload in ${PROJECT_FILE}.`;
  return {
    changed: writes.map(([file]) => file),
    summary: oldEngine ? `${done} ${oldEngine}` : done,
    next: `If the Godot editor is open, reload the project. Run the game, then \`${PROGRAM} doctor --game godot\`.`,
  };
}
