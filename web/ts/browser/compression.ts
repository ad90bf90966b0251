// Text as zlib in base64url. zlib ends with a checksum, so a link that lost its end is noticed.
import { decode, readAtMost } from "./streams";

export async function deflate(text: string): Promise<string> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Deflate expands at most 1,032 times, so a chunk of this size overshoots the limit by a megabyte at most. */
const CHUNK = 1024;

/** Nothing if the text has more than `limit` bytes. Throws if it is damaged. */
export async function inflate(packed: string, limit: number): Promise<string | undefined> {
  const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (byte) => byte.charCodeAt(0));
  let at = 0;
  const chunks = new ReadableStream<BufferSource>({
    pull(controller) {
      if (at >= bytes.length) return controller.close();
      controller.enqueue(bytes.subarray(at, at + CHUNK));
      at += CHUNK;
    },
  });
  const text = await readAtMost(chunks.pipeThrough(new DecompressionStream("deflate")), limit);
  return text && decode(text);
}
