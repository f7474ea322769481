import { onAbort, unlessAborted } from "../../calls/deadline.ts";
import { checkArguments } from "../../catalog/arguments.ts";
import type { Tool } from "../../catalog/manifest.ts";
import { cancelledFailure, DiagnosedFailure, Failure, messageOf, noSuchToolFailure } from "../../failure.ts";
import type { Call, Context, Diagnosis, Link } from "../../link.ts";
import { type ToolResult, textResult } from "../../result.ts";
import { missingFolder, userFolder } from "./folders.ts";
import { Sources } from "./sources.ts";
import { type Arguments, queue, read } from "./tools.ts";

/** Stellaris has no endpoint: this link reads and writes the files in the game's user folder. */
export class StellarisLink implements Link {
  readonly #sources: Sources;

  constructor(
    private readonly context: Context,
    private readonly tools: readonly Tool[],
  ) {
    this.#sources = new Sources(context);
  }

  async call({ name, arguments: given, deadline, cancelled }: Call): Promise<ToolResult> {
    const tool = this.tools.find((one) => one.name === name);
    if (!tool) throw noSuchToolFailure(name, this.tools, this.context.settings.hiddenTools);
    const args: Arguments = checkArguments(tool, given.parse());
    const folder = userFolder(this.context);
    if (!folder.exists) throw new DiagnosedFailure(missingFolder(folder));
    const stop = new AbortController();
    const releases = [deadline, cancelled].map((signal) => onAbort(signal, () => stop.abort()));
    // A save goes on being read for the next call, and a batch is not written after this.
    const stopped = (): Failure =>
      deadline.aborted
        ? new Failure("never-sent", messageOf(deadline.reason), "Call again, or raise --timeout.")
        : cancelledFailure();
    try {
      const work = tool.annotations?.readOnlyHint
        ? read(this.#sources, folder, name, args)
        : queue(this.#sources, folder, args, stop.signal);
      return textResult(await unlessAborted(work, stop.signal, stopped));
    } finally {
      for (const release of releases) release();
    }
  }

  async diagnose(): Promise<Diagnosis> {
    return (await import("./diagnosis.ts")).diagnose(this.context, this.#sources);
  }
}
