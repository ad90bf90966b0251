// Loads a wasm file, for the page and for its worker.
import { say } from "./words/built-in";

/** The smallest module: the magic number and the version. */
const EMPTY_MODULE = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);

/** Rejects with a sentence for the visitor that names the cause. */
export async function compile(url: URL): Promise<WebAssembly.Module> {
  requireWebAssembly();
  const name = url.pathname.split("/").pop() ?? "";
  const interrupted = say("wasm-interrupted", { name });
  const response = await fetch(url).catch(() => Promise.reject(new Error(interrupted)));
  if (!response.ok) {
    throw new Error(say("wasm-status", { name, status: response.status }));
  }
  try {
    const canStream = response.headers.get("Content-Type") === "application/wasm";
    return await (canStream
      ? WebAssembly.compileStreaming(response)
      : WebAssembly.compile(await response.arrayBuffer()));
  } catch (error) {
    if (!(error instanceof WebAssembly.CompileError)) throw new Error(interrupted);
    throw new Error(say("wasm-damaged", { name, message: error.message }));
  }
}

function requireWebAssembly() {
  if (typeof WebAssembly !== "object") {
    throw new Error(say("wasm-absent"));
  }
  try {
    new WebAssembly.Module(EMPTY_MODULE);
  } catch {
    throw new Error(say("wasm-forbidden"));
  }
}
