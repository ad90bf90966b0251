// Finishes a site that Trunk has built: `node scripts/release.js [FOLDER]`.
//
// The page's scripts, styles and wasm only work with those of the same build. They go into one folder that is named
// after their content, so no cache can hold a file of another release under the same address.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeServiceWorker } from "./offline.js";

const RELEASE_FOLDER = /^app(-[0-9a-f]+)?$/;
/** Trunk leaves wasm-bindgen's output at the top. */
const BINDINGS = /^crd-playground-web[._]/;
/** Trunk leaves this in the page when it injects no script. */
const TRUNK_LINK = /\s*<link data-trunk[^>]*>/;

/**
 * The name of the folder that holds the site's release.
 * @param {string} site
 */
export function releaseFolder(site) {
  const name = readdirSync(site).find((name) => RELEASE_FOLDER.test(name));
  if (!name) throw new Error(`${site} is not a built site: it has no folder named app-…`);
  return name;
}

/** @param {string} site */
export async function finishRelease(site) {
  const before = releaseFolder(site);
  for (const name of readdirSync(site).filter((name) => BINDINGS.test(name))) {
    renameSync(join(site, name), join(site, before, name));
  }
  const after = `app-${hashOfFolder(join(site, before))}`;
  renameSync(join(site, before), join(site, after));
  const page = join(site, "index.html");
  const html = readFileSync(page, "utf8").replace(TRUNK_LINK, "");
  writeFileSync(page, html.replaceAll(`"${before}/`, `"${after}/`));
  await writeServiceWorker(site, after);
}

/** @param {string} folder */
function hashOfFolder(folder) {
  const hash = createHash("sha256");
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    hash.update(name);
    if (statSync(join(folder, name)).isFile()) hash.update(readFileSync(join(folder, name)));
  }
  return hash.digest("hex").slice(0, 12);
}

if (process.argv[1] === import.meta.filename) {
  await finishRelease(process.argv[2] ?? process.env.TRUNK_STAGING_DIR ?? "dist");
}
