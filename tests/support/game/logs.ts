const CAPACITY_LINES = 1000;
const EVICTED_AT_ONCE = 250;

function store(buffer: string[], line: string): void {
  if (buffer.push(line) > CAPACITY_LINES) buffer.splice(0, EVICTED_AT_ONCE);
}

/** MCDK's two log buffers, and the filter in front of them. */
export class Logs {
  readonly all: string[] = [];
  readonly errors: string[] = [];

  stdout(line: string): void {
    if (!/suc|error|warn|debug/i.test(line)) store(this.all, line);
  }

  stderr(line: string): void {
    store(this.all, line);
    store(this.errors, line);
  }

  clear(): void {
    this.all.length = this.errors.length = 0;
  }
}
