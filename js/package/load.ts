// Loads the engine once, from the file beside this module: through the disk under Node.js, else by fetching it.
import init from "./generated/engine.js";

let loading: Promise<unknown> | undefined;

export async function loadEngine(): Promise<void> {
  loading ??= read(new URL("engine.wasm", import.meta.url)).then((source) =>
    init({ module_or_path: source }),
  );
  try {
    await loading;
  } catch (error) {
    loading = undefined;
    throw error;
  }
}

async function read(url: URL) {
  // Unlike an import of node:fs, this doesn't trouble a bundler that builds for browsers.
  const fs = globalThis.process?.getBuiltinModule?.("node:fs");
  if (fs && url.protocol === "file:") return fs.readFileSync(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}
