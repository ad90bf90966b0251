// Loads the engine once, and again after a trap: through the disk under Node.js, else by fetching it.
import { Engine } from "./engine";
import { extrasFrom } from "./extras";
import type { LoadOptions } from "./index.js";

interface Addresses {
  engine: URL;
  extras: URL;
}

let loading: Promise<Engine> | undefined;
/** Where the engine came from, for a later call that names no address. */
let known: Addresses | undefined;

export async function loadEngine(options: LoadOptions): Promise<Engine> {
  const addresses = addressesIn(options);
  for (;;) {
    loading ??= load(addresses);
    const attempt = loading;
    let engine: Engine | undefined;
    try {
      engine = await attempt;
      if (!engine.hasTrapped) return engine;
    } finally {
      if (loading === attempt && (!engine || engine.hasTrapped)) loading = undefined;
    }
  }
}

function addressesIn({ engineUrl, extrasUrl }: LoadOptions): Addresses {
  const engine = address("engineUrl", engineUrl);
  const extras = address("extrasUrl", extrasUrl) ?? (engine && new URL("extras.wasm", engine));
  return {
    engine: engine ?? known?.engine ?? new URL("engine.wasm", import.meta.url),
    extras: extras ?? known?.extras ?? new URL("extras.wasm", import.meta.url),
  };
}

function address(name: string, value: string | URL | undefined): URL | undefined {
  if (value === undefined) return undefined;
  if (typeof value !== "string" && !(value instanceof URL)) {
    throw new TypeError(`${name} must be a string or a URL`);
  }
  return new URL(value, globalThis.location?.href ?? import.meta.url);
}

async function load(addresses: Addresses): Promise<Engine> {
  const engine = new Engine();
  const { default: init, initSync, provideExtras } = engine.exports;
  const [readEngine, readExtras] = [diskReader(addresses.engine), diskReader(addresses.extras)];
  const extras = readExtras ?? prefetch(addresses.extras);
  // `init` mentions Response, which makes Node.js load its whole HTTP client first.
  if (readEngine) initSync({ module: readEngine() });
  else await init({ module_or_path: await download(addresses.engine) });
  provideExtras(extrasFrom(await extras));
  known = addresses;
  return engine;
}

function diskReader(url: URL): (() => BufferSource) | undefined {
  // Unlike an import of node:fs, this doesn't trouble a bundler that builds for browsers.
  const fs = globalThis.process?.getBuiltinModule?.("node:fs");
  return fs && url.protocol === "file:" ? () => fs.readFileSync(url) : undefined;
}

/** `run` can't wait for a download, so the extras come with the engine. Without them, only jq and sed fail. */
async function prefetch(url: URL): Promise<() => BufferSource> {
  const bytes = await download(url)
    .then((response) => response.arrayBuffer())
    .catch(() => undefined);
  return () => {
    if (!bytes) throw new Error(`${url} could not be fetched`);
    return bytes;
  };
}

async function download(url: URL): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  // A development server answers any unknown path with its page.
  if (response.headers.get("Content-Type")?.startsWith("text/html")) {
    throw new Error(`${url} is a web page, not wasm; name the files with engineUrl and extrasUrl`);
  }
  return response;
}
