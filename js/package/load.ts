// Loads the engine once, from the file beside this module: through the disk under Node.js, else by fetching it.
import init, { initSync } from "../pkg/engine.js";

let loading: Promise<unknown> | undefined;

export async function loadEngine(): Promise<void> {
  loading ??= load(new URL("engine.wasm", import.meta.url));
  try {
    await loading;
  } catch (error) {
    loading = undefined;
    throw error;
  }
}

async function load(url: URL) {
  // Unlike an import of node:fs, this doesn't trouble a bundler that builds for browsers.
  const fs = globalThis.process?.getBuiltinModule?.("node:fs");
  // `init` mentions Response, which makes Node.js load its whole HTTP client first.
  if (fs && url.protocol === "file:") return initSync({ module: fs.readFileSync(url) });
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return init({ module_or_path: response });
}
