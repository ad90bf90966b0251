// Starts web/ts/worker.ts from this release's folder, and hands it the engine.
import { compile } from "../wasm";
import { language } from "../words";

/**
 * This script runs as soon as the page's own wasm has arrived. The engine comes from then on, so that the line is not
 * idle while the page draws itself and the worker starts.
 */
const engine: Promise<WebAssembly.Module | Error> = compile(new URL("engine.wasm", import.meta.url)).catch(
  (error) => error,
);

/** The worker's name is the language in which it says what went wrong. */
export function startWorker(): Worker {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name: language() });
  engine.then((moduleOrError) => worker.postMessage(moduleOrError));
  return worker;
}
