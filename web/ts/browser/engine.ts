// Starts web/ts/worker.ts from this release's folder.

export function startWorker(): Worker {
  return new Worker(new URL("worker.js", import.meta.url), { type: "module" });
}
