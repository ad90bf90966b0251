// Prints the brotli sizes of `pkg` or `dist`, and fails when they are over budget.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";

/** In kB. Every file of the site counts as a first visit, because the visit stores it for offline use. */
const BUDGETS = [
  { folder: "pkg", label: "engine", limit: 600, counts: /^(engine\.wasm|index\.js)$/ },
  { folder: "dist", label: "engine", limit: 600, counts: /^(engine\.wasm|worker\.js)$/ },
  { folder: "dist", label: "first visit", limit: 1000, counts: /./ },
];

const folder = process.argv[2] ?? "";
const budgets = BUDGETS.filter((budget) => budget.folder === folder);
if (budgets.length === 0) throw new Error("usage: size.js pkg|dist");

/** @type {Map<string, number>} */
const sizes = new Map();
for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
  const path = join(folder, name);
  if (!budgets.some(({ counts }) => counts.test(name)) || !statSync(path).isFile()) continue;
  const { length } = brotliCompressSync(readFileSync(path), {
    params: { [constants.BROTLI_PARAM_LGWIN]: 24 },
  });
  const row = name.replace(/\/.*/, "/");
  sizes.set(row, (sizes.get(row) ?? 0) + length / 1000);
}

for (const [name, size] of sizes) console.log(`${size.toFixed(1).padStart(7)} kB  ${folder}/${name}`);
for (const { label, limit, counts } of budgets) {
  const total = [...sizes].reduce((sum, [name, size]) => sum + (counts.test(name) ? size : 0), 0);
  console.log(`${total.toFixed(1).padStart(7)} kB  ${label}, with brotli (limit: ${limit} kB)`);
  if (total >= limit) {
    console.error(`The ${label} is over its limit.`);
    process.exitCode = 1;
  }
}
