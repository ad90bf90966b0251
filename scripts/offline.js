// Writes a finished site's service worker, for scripts/release.js.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const WORKER = "offline.js";
/** Most visitors never open these, so they are not stored. */
const ON_DEMAND = /^(manual|examples)\//;
/** Of these, only those that the visitor chooses are stored. */
const TRANSLATION = /\/languages\/([\w-]+)\.json$/;

/** @param {string | Buffer} content */
const hash = (content) => createHash("sha256").update(content).digest("base64");

/**
 * @param {string} folder
 * @param {string} release the folder in it that index.html names
 */
export async function writeServiceWorker(folder, release) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const kept = names.filter(
    (name) => name !== WORKER && !ON_DEMAND.test(name) && statSync(join(folder, name)).isFile(),
  );
  const files = Object.fromEntries(
    kept.map((name) => [
      name === "index.html" ? "" : name,
      `sha256-${hash(readFileSync(join(folder, name)))}`,
    ]),
  );
  /** @type {Record<string, string>} */
  const translations = {};
  for (const name of kept) {
    const language = TRANSLATION.exec(name)?.[1];
    if (language) translations[language] = name;
  }
  await build({
    entryPoints: ["web/ts/offline/worker.ts"],
    outfile: join(folder, WORKER),
    define: {
      RELEASE: JSON.stringify({ name: hash(JSON.stringify(files)), folder: release, files, translations }),
    },
    bundle: true,
    minify: true,
    target: "es2022",
  });
}
