const LINE_FEED = 0x0a;

export interface LineHandler {
  line(bytes: Buffer): void;
  /** Called once for a line past the limit, with its first bytes. The rest of that line is dropped. */
  tooLong(head: Buffer): void;
}

const HEAD_BYTES = 4096;

/** Cuts a byte stream at each 0x0A, and holds at most `maxBytes` of an unfinished line. */
export class LineReader {
  #chunks: Buffer[] = [];
  #bytes = 0;

  constructor(
    private readonly maxBytes: number,
    private readonly handler: LineHandler,
  ) {}

  push(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end !== -1; end = chunk.indexOf(LINE_FEED, start)) {
      this.#hold(chunk.subarray(start, end));
      this.end();
      start = end + 1;
    }
    this.#hold(chunk.subarray(start));
  }

  /** Ends the current line, as a line feed does. An empty line is not reported. */
  end(): void {
    const chunks = this.#chunks;
    this.#chunks = [];
    this.#bytes = 0;
    if (chunks[0]) this.handler.line(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks));
  }

  #hold(part: Buffer): void {
    if (part.length === 0 || this.#bytes > this.maxBytes) return;
    this.#chunks.push(part);
    this.#bytes += part.length;
    if (this.#bytes > this.maxBytes) {
      this.handler.tooLong(Buffer.concat(this.#chunks.splice(0), Math.min(HEAD_BYTES, this.#bytes)));
    }
  }
}
