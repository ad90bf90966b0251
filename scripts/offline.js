// Writes a finished site's service worker. Trunk runs it last.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const WORKER = "offline.js";

/** @param {string | Buffer} content */
const hash = (content) => createHash("sha256").update(content).digest("base64");

/** @param {string} folder */
export async function writeServiceWorker(folder) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const kept = names.filter((name) => name !== WORKER && statSync(join(folder, name)).isFile());
  const files = Object.fromEntries(
    kept.map((name) => [
      name === "index.html" ? "" : name,
      `sha256-${hash(readFileSync(join(folder, name)))}`,
    ]),
  );
  await build({
    entryPoints: ["web/ts/offline/worker.ts"],
    outfile: join(folder, WORKER),
    define: { RELEASE: JSON.stringify({ name: hash(JSON.stringify(files)), files }) },
    bundle: true,
    minify: true,
    target: "es2022",
  });
}

if (process.argv[1] === import.meta.filename) {
  await writeServiceWorker(process.env.TRUNK_STAGING_DIR ?? "dist");
}
