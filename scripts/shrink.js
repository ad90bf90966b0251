// Optimises a wasm file in place for its size after brotli: `node scripts/shrink.js FILE`.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { regularize } from "./regularize.js";

/** These make the file shorter but less repetitive, which costs more than it saves. */
const SKIPPED_PASSES = ["merge-similar-functions", "reorder-functions", "local-cse", "code-pushing"];
const OPTIMISE = [
  "-Oz",
  "--traps-never-happen",
  "--low-memory-unused",
  "--zero-filled-memory",
  "--one-caller-inline-max-function-size=40",
  ...SKIPPED_PASSES.map((pass) => `--skip-pass=${pass}`),
];

const file = process.argv[2];
if (!file) throw new Error("usage: shrink.js FILE");
const text = `${file}.wat`;

// The text form does not say which features the module uses.
const features = wasmOpt(file, "--print-features", ...OPTIMISE, "--emit-text", "-o", text)
  .trim()
  .split("\n");
writeFileSync(text, regularize(readFileSync(text, "utf8")));
wasmOpt(text, ...features, "--quiet", "--generate-stack-ir", "--optimize-stack-ir", "-o", file);
rmSync(text);

/** @param {string[]} args */
function wasmOpt(...args) {
  return execFileSync("wasm-opt", args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}
