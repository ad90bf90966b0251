// Reads streams whose length is not ours to choose.

/** All the bytes, or nothing as soon as there are more than `limit`. */
export async function readAtMost(stream: ReadableStream<Uint8Array<ArrayBuffer>>, limit: number) {
  const reader = stream.getReader();
  const chunks = [];
  let length = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    length += next.value.length;
    if (length > limit) {
      await reader.cancel();
      return undefined;
    }
    chunks.push(next.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** UTF-8, or UTF-16 after its byte order mark, as kubectl reads. Anything else throws. */
export function decode(bytes: Uint8Array): string {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  return new TextDecoder(encoding, { fatal: true }).decode(bytes);
}
