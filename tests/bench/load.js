// Times a first visit at 10 Mbit/s, from a host that sends brotli: `node tests/bench/load.js`, after `make dist`.
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { brotliCompressSync } from "node:zlib";
import { chromium } from "playwright-core";
import { chromiumPath } from "../../scripts/chromium.js";
import { serve } from "../../scripts/serve.js";

const BYTES_A_MILLISECOND = 10_000_000 / 8 / 1000;
const LATENCY_MS = 20;
const CHUNK = 8000;

const folder = mkdtempSync(join(tmpdir(), "crd-playground-"));
cpSync("dist", folder, { recursive: true });
for (const file of readdirSync(folder, { recursive: true, withFileTypes: true }).filter((f) => f.isFile())) {
  const path = join(file.parentPath, file.name);
  writeFileSync(path, brotliCompressSync(readFileSync(path)));
}

// The server paces itself, because the browser's throttling doesn't reach what a worker fetches.
const site = await serve(folder);
let lineFreeAt = 0;
site.server.prependListener("request", (_, response) => {
  const end = response.end.bind(response);
  response.setHeader("Content-Encoding", "br");
  Object.assign(response, {
    end: (/** @type {Buffer} */ body = Buffer.of()) => trickle(response, body).then(() => end()),
  });
});

const browser = await chromium.launch({ executablePath: chromiumPath() });
try {
  const visits = [];
  for (let visit = 0; visit < 5; visit++) visits.push(await firstVisit());
  const median = (/** @type {number[]} */ times) => times.sort((a, b) => a - b)[2]?.toFixed(0);
  for (const [index, what] of [
    "first paint",
    "the editors and the terminal",
    "a command's answer",
  ].entries()) {
    console.log(`${median(visits.map((times) => times[index] ?? 0))} ms to ${what}`);
  }
} finally {
  await browser.close();
  site.close();
  rmSync(folder, { recursive: true });
}

async function firstVisit() {
  const page = await browser.newPage({ serviceWorkers: "block" });
  const now = () => page.evaluate(() => performance.now());
  await page.goto(site.url, { waitUntil: "commit" });
  const prompt = page.getByRole("textbox", { name: "Command" });
  await page.waitForFunction(() => document.querySelector("[role=log]"));
  const drawn = await now();
  await prompt.fill("kubectl get namespaces");
  await prompt.press("Enter");
  await page.waitForFunction(() =>
    document.querySelector("[role=log]")?.textContent?.includes("kube-system"),
  );
  const answered = await now();
  const painted = await page.evaluate(
    () => performance.getEntriesByName("first-contentful-paint")[0]?.startTime,
  );
  await page.close();
  return [painted ?? Number.NaN, drawn, answered];
}

/**
 * Sends a body over the one line that all responses share.
 * @param {import("node:http").ServerResponse} response
 * @param {Buffer} body
 */
async function trickle(response, body) {
  await sleep(LATENCY_MS);
  for (let start = 0; start < body.length; start += CHUNK) {
    const chunk = body.slice(start, start + CHUNK);
    lineFreeAt = Math.max(lineFreeAt, performance.now()) + chunk.length / BYTES_A_MILLISECOND;
    await sleep(lineFreeAt - performance.now());
    response.write(chunk);
  }
}
