import type { Cluster, Watch } from "./index.js";

/** `fetch` for one cluster. `listeners` are called whenever the cluster may have changed. */
export function fetchFrom(cluster: () => Cluster, listeners: Set<() => void>): typeof fetch {
  return async (input, init) => {
    // The host is of no account, so a bare path does too.
    const request = new Request(typeof input === "string" ? new URL(input, "https://cluster") : input, init);
    const body = await request.text();
    request.signal.throwIfAborted();
    const { pathname, search, searchParams } = new URL(request.url);
    const call = { method: request.method, path: pathname + search, headers: record(request.headers), body };
    const isWatch = call.method === "GET" && !["false", "0"].includes(searchParams.get("watch") ?? "0");
    const watch = isWatch ? tryWatch(cluster(), call) : undefined;
    if (watch) {
      const headers = { "Content-Type": "application/json" };
      return new Response(eventStream(watch, listeners, request), { headers });
    }
    const answer = cluster().request(call);
    const headers = Object.entries(answer.headers).map(([name, value]): [string, string] => [
      name,
      asBytes(value),
    ]);
    return new Response(answer.body, { status: answer.status, headers });
  };
}

/** A plain request then gives the refusal. */
function tryWatch(cluster: Cluster, call: Parameters<Cluster["watch"]>[0]): Watch | undefined {
  try {
    return cluster.watch(call);
  } catch {
    return undefined;
  }
}

/** Holds the request and not only its signal, which stops following the caller's once the request is collected. */
function eventStream(watch: Watch, listeners: Set<() => void>, request: Request): ReadableStream<Uint8Array> {
  let send = () => {};
  const stop = () => {
    listeners.delete(send);
    watch.close();
  };
  return new ReadableStream({
    start(stream) {
      send = () => {
        for (const event of watch.poll())
          stream.enqueue(new TextEncoder().encode(`${JSON.stringify(event)}\n`));
        if (watch.closed) {
          stop();
          stream.close();
        }
      };
      listeners.add(send);
      request.signal.addEventListener("abort", () => {
        stop();
        stream.error(request.signal.reason);
      });
      send();
    },
    cancel: stop,
  });
}

function record(headers: Headers): Record<string, string> {
  const fields: Record<string, string> = {};
  headers.forEach((value, name) => {
    fields[name] = value;
  });
  return fields;
}

/** A header holds bytes, and a warning may quote any text. */
function asBytes(text: string): string {
  return Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join("");
}
