// Starts web/ts/worker.ts from this release's folder. It says why it can't start in the language that is its name.
import { language } from "../words";

export function startWorker(): Worker {
  return new Worker(new URL("worker.js", import.meta.url), { type: "module", name: language() });
}
