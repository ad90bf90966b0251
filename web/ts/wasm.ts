// Loads a wasm file, for the page and for its worker.

/** The smallest module: the magic number and the version. */
const EMPTY_MODULE = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);

/** Rejects with a sentence for the visitor that names the cause. */
export async function compile(url: URL): Promise<WebAssembly.Module> {
  requireWebAssembly();
  const name = url.pathname.split("/").pop();
  const interrupted = `The download of ${name} failed. The network may be down, or something may block the file.`;
  const response = await fetch(url).catch(() => Promise.reject(new Error(interrupted)));
  if (!response.ok) {
    throw new Error(
      `The server answered ${response.status} for ${name}. The site may just have been updated.`,
    );
  }
  try {
    const canStream = response.headers.get("Content-Type") === "application/wasm";
    return await (canStream
      ? WebAssembly.compileStreaming(response)
      : WebAssembly.compile(await response.arrayBuffer()));
  } catch (error) {
    if (!(error instanceof WebAssembly.CompileError)) throw new Error(interrupted);
    throw new Error(
      `${name} is damaged, or this browser is too old for it. The browser says: ${error.message}`,
    );
  }
}

function requireWebAssembly() {
  if (typeof WebAssembly !== "object") {
    throw new Error("This browser has no WebAssembly, or it is switched off, as in Lockdown Mode.");
  }
  try {
    new WebAssembly.Module(EMPTY_MODULE);
  } catch {
    throw new Error(
      "The site's Content-Security-Policy forbids WebAssembly. Its script-src needs 'wasm-unsafe-eval'.",
    );
  }
}
