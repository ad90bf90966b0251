// Prints the brotli sizes of what a first visit fetches until its first answer, and fails when they are over budget.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";

const BUDGET_KB = 1250;

// What is fetched on demand is in folders.
const files = readdirSync("dist", { withFileTypes: true }).filter((entry) => entry.isFile());
let total = 0;
for (const { name } of files) {
  const params = { [constants.BROTLI_PARAM_LGWIN]: 24 };
  const kilobytes = brotliCompressSync(readFileSync(join("dist", name)), { params }).length / 1000;
  console.log(`${kilobytes.toFixed(1).padStart(7)} kB  ${name}`);
  total += kilobytes;
}
console.log(
  `${total.toFixed(1).padStart(7)} kB  until the first answer, with brotli (budget: ${BUDGET_KB} kB)`,
);
if (total > BUDGET_KB) process.exitCode = 1;
