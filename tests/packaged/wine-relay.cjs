// Runs under Wine, where Node cannot use a Unix pipe as a stream. It starts a program over Windows pipes and copies
// between those and its own descriptors with plain reads and writes.
const fs = require("node:fs");
for (const name of ["stdout", "stderr"]) Object.defineProperty(process, name, { get: () => undefined });

const child = require("node:child_process").spawn(process.argv[2], process.argv.slice(3));
fs.createReadStream("", { fd: 0 })
  .on("error", () => child.stdin.end())
  .pipe(child.stdin)
  .on("error", () => {});
const copies = [child.stdout, child.stderr].map((stream, index) =>
  require("node:stream/promises").pipeline(stream, fs.createWriteStream("", { fd: index + 1, autoClose: false })),
);
child.on("close", (code) => Promise.allSettled(copies).then(() => process.reallyExit(code ?? 1)));
