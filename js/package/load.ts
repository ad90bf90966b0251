// Loads the engine once, from the files beside this module: through the disk under Node.js, else by fetching them.
import init, { initSync } from "../pkg/engine.js";
import { offerExtras } from "./extras";

let loading: Promise<unknown> | undefined;

export async function loadEngine(): Promise<void> {
  loading ??= load(new URL("engine.wasm", import.meta.url), new URL("extras.wasm", import.meta.url));
  try {
    await loading;
  } catch (error) {
    loading = undefined;
    throw error;
  }
}

async function load(url: URL, extrasUrl: URL) {
  // Unlike an import of node:fs, this doesn't trouble a bundler that builds for browsers.
  const fs = globalThis.process?.getBuiltinModule?.("node:fs");
  // `init` mentions Response, which makes Node.js load its whole HTTP client first.
  if (fs && url.protocol === "file:") {
    initSync({ module: fs.readFileSync(url) });
    return offerExtras(() => fs.readFileSync(extrasUrl));
  }
  // `run` can't wait for a download, so the extras come now. Without them, only jq and sed fail.
  const extras = download(extrasUrl)
    .then((response) => response.arrayBuffer())
    .catch(() => undefined);
  await init({ module_or_path: await download(url) });
  const bytes = await extras;
  offerExtras(() => {
    if (!bytes) throw new Error(`${extrasUrl} could not be fetched`);
    return bytes;
  });
}

async function download(url: URL): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}
