// Cuts the engine in two for the site: `node scripts/split-engine.js FOLDER < MESSAGES`.
//
// Binaryen's wasm-split keeps the functions that the messages of a first visit run, and moves the others, unchanged,
// to a second file. web/ts/engine-parts.ts puts the two together. Each line of the input is a message's bytes, in JSON.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { initSync, provideExtras, Session } from "../js/pkg/engine.js";

const ENGINE = "js/pkg/engine_bg.wasm";
/** What rustc uses for wasm32-unknown-unknown. */
const FEATURES = [
  "bulk-memory",
  "multivalue",
  "mutable-globals",
  "nontrapping-float-to-int",
  "reference-types",
  "sign-ext",
];

/**
 * @typedef {object} Instrumented
 * @property {WebAssembly.Memory} memory
 * @property {(bytes: number, alignment: number) => number} __wbindgen_malloc
 * @property {(address: number, bytes: number) => number} __write_profile gives the size that it needs
 */

/** @param {string[]} options */
function wasmSplit(...options) {
  const features = FEATURES.map((feature) => `--enable-${feature}`);
  execFileSync("wasm-split", [ENGINE, ...features, ...options], { stdio: "inherit" });
}

/**
 * Which functions the messages run, in wasm-split's format.
 * @param {string} instrumented the path of an engine that notes each function's first call
 * @param {Uint8Array[]} messages
 */
function profile(instrumented, messages) {
  const exports = /** @type {unknown} */ (initSync({ module: readFileSync(instrumented) }));
  const { memory, __wbindgen_malloc, __write_profile } = /** @type {Instrumented} */ (exports);
  // As web/ts/worker.ts does.
  provideExtras({ run: () => assert.fail("a first visit runs neither jq nor sed") });
  const session = new Session();
  for (const message of messages) session.answer(message);
  session.hasRunCommand();
  const size = __write_profile(0, 0);
  const address = __wbindgen_malloc(size, 8);
  __write_profile(address, size);
  return new Uint8Array(memory.buffer, address, size);
}

/** @param {string} folder */
function split(folder) {
  const lines = readFileSync(0, "utf8").trim().split("\n");
  const messages = lines.map((line) => new Uint8Array(JSON.parse(line)));
  const [instrumented, calls] = [join(folder, "instrumented.wasm"), join(folder, "calls.profile")];
  mkdirSync(join(folder, "on-demand"), { recursive: true });
  wasmSplit("--instrument", "-o", instrumented);
  writeFileSync(calls, profile(instrumented, messages));
  wasmSplit(
    "--profile",
    calls,
    "-o1",
    join(folder, "engine.wasm"),
    "-o2",
    join(folder, "on-demand/engine-rest.wasm"),
  );
  for (const file of [instrumented, calls]) rmSync(file);
}

split(process.argv[2] ?? "target/engine");
