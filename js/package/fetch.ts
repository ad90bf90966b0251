import type { Call, Reply } from "./values.generated.js";

/** Its events stay text, since `JSON.parse` would round a large integer. */
export interface LineWatch {
  poll(): string[];
  isClosed(): boolean;
  close(): void;
}

interface Server {
  request(call: Call): Reply;
  watch(call: Call): LineWatch;
  /** Calls `listener` whenever the cluster may have changed, until the result is called. */
  subscribe(listener: () => void): () => void;
}

/** Beyond this, unread events wait in the cluster, which ends a watch that falls too far behind. */
const BUFFERED_BYTES = 4 << 20;

/** `fetch` for one cluster. */
export function fetchFrom(server: Server): typeof fetch {
  return async (input, init) => {
    // The host is of no account, so a bare path does too.
    const request = new Request(typeof input === "string" ? new URL(input, "https://cluster") : input, init);
    const body = await request.text();
    request.signal.throwIfAborted();
    const { pathname, search, searchParams } = new URL(request.url);
    const call = { method: request.method, path: pathname + search, headers: [...request.headers], body };
    const isWatch = call.method === "GET" && !["false", "0"].includes(searchParams.get("watch") ?? "0");
    const watch = isWatch ? tryWatch(server, call) : undefined;
    if (watch) {
      const headers = { "Content-Type": "application/json" };
      return new Response(eventStream(watch, server, request), { headers });
    }
    const answer = server.request(call);
    const headers = Object.entries(answer.headers).map(([name, value]): [string, string] => [
      name,
      asBytes(value),
    ]);
    return new Response(answer.body, { status: answer.status, headers });
  };
}

/** A plain request then gives the refusal. */
function tryWatch(server: Server, call: Call): LineWatch | undefined {
  try {
    return server.watch(call);
  } catch {
    return undefined;
  }
}

/** Holds the request and not only its signal, which stops following the caller's once the request is collected. */
function eventStream(watch: LineWatch, server: Server, request: Request): ReadableStream<Uint8Array> {
  let unsubscribe = () => {};
  const stop = () => {
    unsubscribe();
    watch.close();
  };
  const fail = (stream: ReadableStreamDefaultController, reason: unknown) => {
    stop();
    stream.error(reason);
  };
  const send = (stream: ReadableStreamDefaultController<Uint8Array>) => {
    if ((stream.desiredSize ?? 0) <= 0) return;
    try {
      for (const line of watch.poll()) stream.enqueue(new TextEncoder().encode(`${line}\n`));
      if (watch.isClosed()) {
        stop();
        stream.close();
      }
    } catch (error) {
      fail(stream, error);
    }
  };
  const start = (stream: ReadableStreamDefaultController<Uint8Array>) => {
    unsubscribe = server.subscribe(() => send(stream));
    request.signal.addEventListener("abort", () => fail(stream, request.signal.reason));
    send(stream);
  };
  const strategy = new ByteLengthQueuingStrategy({ highWaterMark: BUFFERED_BYTES });
  return new ReadableStream<Uint8Array>({ start, pull: send, cancel: stop }, strategy);
}

/** A header holds bytes, and a warning may quote any text. */
function asBytes(text: string): string {
  return Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join("");
}
