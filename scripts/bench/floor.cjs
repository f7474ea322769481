// Node's floor: the least that any bridge on Node must do, which is to open a socket for each line and copy bytes.
// It has no SDK, no HTTP parser, no order, no deadline and no checks, and is of no use but as a yardstick.
const { connect } = require("node:net");
const port = Number(process.argv.at(-1));
let session;
let address = "localhost";

function post(body) {
  return new Promise((resolve) => {
    const chunks = [];
    const socket = connect({ port, host: address, noDelay: true });
    const head = `POST /mcp HTTP/1.1\r\nhost: localhost\r\nconnection: close\r\ncontent-type: application/json\r\n`;
    socket.write(`${head}${session ?? ""}content-length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
    let missing;
    socket.on("data", (chunk) => {
      if (missing === undefined) {
        const headers = chunk.toString("latin1", 0, chunk.indexOf("\r\n\r\n") + 4);
        session ??= /mcp-session-id: .*\r\n/i.exec(headers)?.[0];
        missing = Number(/content-length: (\d+)/i.exec(headers)?.[1] ?? 0);
        address = socket.remoteAddress;
        chunks.push(chunk.subarray(headers.length));
      } else chunks.push(chunk);
      missing -= chunks.at(-1).length;
      if (missing === 0) resolve(chunks);
    });
  });
}

async function shakeHands() {
  await post('{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-03-26"}}');
  await post('{"jsonrpc":"2.0","method":"notifications/initialized"}');
  await new Promise((resolve) => setTimeout(resolve, 3));
}

const waiting = [];
let free = 4;
let ready;

async function relay(line) {
  ready ??= shakeHands();
  await ready;
  if (--free < 0) await new Promise((resolve) => waiting.push(resolve));
  process.stdout.write(Buffer.concat([...(await post(line)), Buffer.from("\n")]));
  free++;
  waiting.shift()?.();
}

let rest = "";
process.stdin.setEncoding("utf8").on("data", (text) => {
  const lines = text.split("\n");
  lines[0] = rest + lines[0];
  rest = lines.pop();
  for (const line of lines) {
    const id = /"id":(\d+)/.exec(line)?.[1];
    if (line.includes('"tools/call"')) relay(line);
    else if (id) process.stdout.write(`{"id":${id},"result":{"tools":[]}}\n`);
  }
});
