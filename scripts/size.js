// Prints the brotli sizes of what a first visit fetches until its first answer, beside the budget.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { releaseFolder } from "./release.js";

const BUDGET_KB = 1250;

/**
 * What is fetched on demand is in other folders. tests/browser/startup.test.js compares this with a real visit.
 * @param {string} site
 */
export function firstFiles(site) {
  const release = releaseFolder(site);
  const entries = readdirSync(join(site, release), { withFileTypes: true }).filter((entry) => entry.isFile());
  return ["index.html", "icon.svg", "start.js", ...entries.map(({ name }) => `${release}/${name}`)];
}

/** @param {string} site */
function checkSizes(site) {
  let total = 0;
  for (const name of firstFiles(site)) {
    const params = { [constants.BROTLI_PARAM_LGWIN]: 24 };
    const kilobytes = brotliCompressSync(readFileSync(join(site, name)), { params }).length / 1000;
    console.log(`${kilobytes.toFixed(1).padStart(7)} kB  ${name}`);
    total += kilobytes;
  }
  console.log(
    `${total.toFixed(1).padStart(7)} kB  until the first answer, with brotli (budget: ${BUDGET_KB} kB)`,
  );
  if (total > BUDGET_KB) process.exitCode = 1;
}

if (process.argv[1] === import.meta.filename) checkSizes("dist");
