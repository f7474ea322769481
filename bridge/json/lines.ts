const LINE_FEED = 0x0a;
const SAMPLE_BYTES = 4096;

export interface LineHandler {
  line(bytes: Buffer): void;
  /** A line past the limit has ended. Only its first and last bytes were kept. */
  tooLong(head: Buffer, tail: Buffer): void;
}

/** Cuts a byte stream at each 0x0A, and holds at most `maxBytes` of an unfinished line. */
export class LineReader {
  #chunks: Buffer[] = [];
  #bytes = 0;
  /** Set once the current line is past the limit. */
  #head: Buffer | undefined;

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
    const [head, chunks] = [this.#head, this.#chunks];
    this.#head = undefined;
    this.#chunks = [];
    this.#bytes = 0;
    if (!chunks[0]) return;
    const bytes = chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
    if (head) this.handler.tooLong(head, bytes.subarray(-SAMPLE_BYTES));
    else this.handler.line(bytes);
  }

  #hold(part: Buffer): void {
    if (part.length === 0) return;
    this.#chunks.push(part);
    this.#bytes += part.length;
    if (this.#bytes > this.maxBytes) this.#head ??= Buffer.concat(this.#chunks, Math.min(SAMPLE_BYTES, this.#bytes));
    while (this.#head && this.#chunks[0] && this.#bytes - this.#chunks[0].length >= SAMPLE_BYTES) {
      this.#bytes -= this.#chunks[0].length;
      this.#chunks.shift();
    }
  }
}
