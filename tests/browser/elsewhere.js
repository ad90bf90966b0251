// What lies outside the playground: other sites, other visitors' browsers, and links.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { deflateSync } from "node:zlib";
import { chromium } from "playwright-core";
import { chromiumPath } from "../../scripts/chromium.js";
import { serve } from "../../scripts/serve.js";
import { browser, open } from "./harness.js";

/** @type {(() => unknown)[]} */
const chores = [];
after(async () => {
  for (const chore of chores.reverse()) await chore();
});

/** @param {Record<string, string | Buffer>} [files] */
export function temporaryFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "crd-playground-"));
  chores.push(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/**
 * Serves a folder from an origin of its own, and lists what was sent from there in full.
 * @param {string} folder
 * @param {Record<string, string>} [headers]
 */
export async function otherSite(folder, headers) {
  const site = await serve(folder, { headers });
  chores.push(site.close);
  /** @type {string[]} */
  const sent = [];
  site.server.on("request", (request, response) => {
    response.on("finish", () => response.statusCode === 200 && sent.push(request.url ?? ""));
  });
  return { ...site, sent };
}

/**
 * Opens an address in a browser profile that has never seen the site.
 * @param {string} address
 */
export async function openAsStranger(address) {
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    serviceWorkers: "block",
  });
  context.setDefaultTimeout(60_000);
  chores.push(() => context.close());
  return open(context, address);
}

/** The other profiles are private windows, whose cache is too small for an unoptimised engine. */
export async function profileOnDisk() {
  const options = { executablePath: chromiumPath(), args: ["--disable-quic"] };
  const context = await chromium.launchPersistentContext(temporaryFolder(), options);
  context.setDefaultTimeout(60_000);
  chores.push(() => context.close());
  return context;
}

/**
 * The fragment of a link, made as docs/sharing.md says and without the page.
 * @param {string} scenario
 */
export function linkTo(scenario) {
  return `#share=1.${deflateSync(scenario).toString("base64url")}`;
}
