import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export function licenceSection(title: string, text: string): string {
  return `${"=".repeat(80)}\n${title}\n${"=".repeat(80)}\n\n${text.trim()}\n\n`;
}

/** The licence of each package that one of `files` belongs to. */
export function licencesOf(files: Iterable<string>): string {
  const folders = new Set([...files].flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  return [...folders]
    .sort()
    .map((folder) => {
      const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
      const texts = readdirSync(folder)
        .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
        .map((file) => readFileSync(join(folder, file), "utf8"));
      if (texts.length === 0) throw new Error(`${name} is bundled and has no licence file`);
      return licenceSection(`${name} ${version} (${license})`, texts.join("\n"));
    })
    .join("");
}
