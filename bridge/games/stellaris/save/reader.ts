import { Worker } from "node:worker_threads";
import pLimit from "p-limit";
import type { SaveFile } from "../campaigns.ts";
import { MAX_PARSE_HEAP_MEBIBYTES, MAX_PARSE_SECONDS } from "../limits.ts";
import type { Empire } from "../model.ts";
import type { Localisation } from "../names/localisation.ts";
import { SaveError } from "./error.ts";
import { type Header, readHeader } from "./header.ts";
import type { Job, Reply } from "./worker.ts";

const SAVES_REMEMBERED = 4;

export interface Save {
  readonly file: SaveFile;
  readonly header: Header;
  readonly empire: Empire;
}

async function inThread(job: Job): Promise<Empire> {
  const { default: source } = await import("worker:./worker.ts");
  const resourceLimits = { maxOldGenerationSizeMb: MAX_PARSE_HEAP_MEBIBYTES };
  const worker = new Worker(source, { eval: true, workerData: job, resourceLimits });
  let timer: NodeJS.Timeout | undefined;
  return new Promise<Empire>((resolve, reject) => {
    const excess = (what: string): void => reject(new SaveError("too large", `reading it takes over ${what}`));
    timer = setTimeout(excess, MAX_PARSE_SECONDS * 1000, `${MAX_PARSE_SECONDS} s`);
    worker.on("message", (reply: Reply) =>
      "empire" in reply ? resolve(reply.empire) : reject(new SaveError(reply.fault, reply.detail)),
    );
    worker.on("error", (error: NodeJS.ErrnoException) =>
      error.code === "ERR_WORKER_OUT_OF_MEMORY" ? excess(`${MAX_PARSE_HEAP_MEBIBYTES} MiB`) : reject(error),
    );
  }).finally(() => {
    clearTimeout(timer);
    void worker.terminate();
  });
}

/** Reads one save at a time, off the main thread. Calls for the same file share one reading. */
export class SaveReader {
  readonly #saves = new Map<string, Promise<Save>>();
  readonly #inTurn = pLimit(1);

  constructor(private readonly trace: (line: string) => void) {}

  read(file: SaveFile, localisation: Localisation | undefined): Promise<Save> {
    const key = JSON.stringify([file, localisation]);
    const known = this.#saves.get(key);
    if (known) return known;
    const save = this.#inTurn(async () => {
      const header = await readHeader(file.path);
      this.trace(`parsing ${file.path}`);
      return { file, header, empire: await inThread({ path: file.path, header, localisation }) };
    });
    // A file that the game held open may be readable next time, with the same size and time.
    save.catch((error) => (error instanceof SaveError && error.fault !== "damaged") || this.#saves.delete(key));
    this.#saves.set(key, save);
    for (const old of [...this.#saves.keys()].slice(0, -SAVES_REMEMBERED)) this.#saves.delete(old);
    return save;
  }
}
