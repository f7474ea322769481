// One file out of a save's ZIP. Read here, not by a ZIP library, to have zlib's speed, a checksum and a cap on the output.
import { type FileHandle, open } from "node:fs/promises";
import { constants, crc32, inflateRawSync } from "node:zlib";
import { messageOf } from "../../../failure.ts";
import { mebibytes } from "../../../limits.ts";
import { SaveError } from "./error.ts";

const END_SIGNATURE = Buffer.from("PK\x05\x06");
/** Holds the directory of a few files and the longest comment. */
const TAIL_BYTES = 72 * 1024;
const DIRECTORY_ENTRY_BYTES = 46;
const LOCAL_HEADER_BYTES = 30;
const STORED = 0;

interface Member {
  readonly method: number;
  readonly checksum: number;
  readonly packedSize: number;
  readonly size: number;
  readonly offset: number;
}

async function slice(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
  if (bytesRead < length) throw new Error("it ends early");
  return buffer;
}

async function find(file: FileHandle, name: string): Promise<Member> {
  const { size } = await file.stat();
  const tailStart = Math.max(0, size - TAIL_BYTES);
  const tail = await slice(file, tailStart, size - tailStart);
  const end = tail.lastIndexOf(END_SIGNATURE);
  if (end === -1 || end + 22 > tail.length) throw new Error("it is not a whole ZIP archive");
  for (let at = tail.readUInt32LE(end + 16) - tailStart; at >= 0 && at + DIRECTORY_ENTRY_BYTES <= end; ) {
    const nameEnd = at + DIRECTORY_ENTRY_BYTES + tail.readUInt16LE(at + 28);
    if (tail.toString("utf8", at + DIRECTORY_ENTRY_BYTES, nameEnd) === name) {
      return {
        method: tail.readUInt16LE(at + 10),
        checksum: tail.readUInt32LE(at + 16),
        packedSize: tail.readUInt32LE(at + 20),
        size: tail.readUInt32LE(at + 24),
        offset: tail.readUInt32LE(at + 42),
      };
    }
    at = nameEnd + tail.readUInt16LE(at + 30) + tail.readUInt16LE(at + 32);
  }
  throw new Error(`it holds no ${name}`);
}

function inflate(packed: Buffer, name: string, size: number): Buffer {
  try {
    // One chunk with room to spare, so that the output is never copied.
    return inflateRawSync(packed, { chunkSize: size + constants.Z_MIN_CHUNK, maxOutputLength: size + 1 });
  } catch (error) {
    throw error instanceof RangeError ? new Error(`its ${name} is larger than it declares`) : error;
  }
}

/** Rejects only with a SaveError. */
export async function unpack(path: string, name: string, maxBytes: number): Promise<Buffer> {
  let file: FileHandle | undefined;
  try {
    file = await open(path);
    const { method, checksum, packedSize, size, offset } = await find(file, name);
    if (Math.max(size, packedSize) > maxBytes) {
      throw new SaveError("too large", `its ${name} is over the limit of ${mebibytes(maxBytes)}`);
    }
    const header = await slice(file, offset, LOCAL_HEADER_BYTES);
    const start = offset + LOCAL_HEADER_BYTES + header.readUInt16LE(26) + header.readUInt16LE(28);
    const packed = await slice(file, start, packedSize);
    const bytes = method === STORED ? packed : inflate(packed, name, size);
    if (bytes.length !== size || crc32(bytes) !== checksum) throw new Error(`its ${name} fails its checksum`);
    return bytes;
  } catch (error) {
    throw error instanceof SaveError ? error : new SaveError("damaged", messageOf(error));
  } finally {
    await file?.close();
  }
}
