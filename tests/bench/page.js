// Times the built page in headless Chromium: `node tests/bench/page.js`, after `make dist`.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { chromium } from "playwright-core";
import { chromiumPath } from "../../scripts/chromium.js";
import { serve } from "../../scripts/serve.js";
import { drop, FIRST_SAMPLE, LARGEST_CRD, largeProject } from "../browser/large-project.js";

/** @typedef {import("playwright-core").Page} Page */

const KEYS = 20;
/** The most that the median from a key to its marks may be. */
const LIMITS_MS = { example: 100, project: 500 };
const CRD = readFileSync("static/examples/crontab/crd.yaml", "utf8");

const site = await serve("dist");
const browser = await chromium.launch({ executablePath: chromiumPath() });
try {
  for (const crd of [CRD, grown(CRD, 800_000)]) {
    for (const file of ["crontab.yaml", "crd.yaml"]) {
      const { marks, frames } = await withPage(async (page) => {
        await paste(page, crd);
        return typing(page, file);
      });
      const name = `${file}, CRD of ${Math.round(crd.length / 1000)} kB`;
      report(`key to marks in ${name}`, marks, crd === CRD ? LIMITS_MS.example : undefined);
      report(`key to next frame in ${name}`, frames);
    }
  }
  await withPage(async (page) => {
    report("drop to the problems of all 92 files", [await dropProject(page)]);
    await find(page, LARGEST_CRD);
    for (const file of [FIRST_SAMPLE, LARGEST_CRD]) {
      await find(page, file);
      report(`key to marks in ${file}`, (await typing(page, file)).marks, LIMITS_MS.project);
    }
  });
  report("frame while scrolling 5,000 terminal lines", await withPage(scrolling));
  report("frame while scrolling 5,000 objects", await withPage(scrollingObjects));
} finally {
  await browser.close();
  site.close();
}

/**
 * @template T
 * @param {(page: Page) => Promise<T>} measure
 */
async function withPage(measure) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
  page.setDefaultTimeout(120_000);
  await page.goto(site.url);
  await page.locator(".ghost").waitFor();
  const result = await measure(page);
  await page.close();
  return result;
}

/**
 * Gives the time until every file is validated.
 * @param {Page} page
 */
async function dropProject(page) {
  const folder = mkdtempSync(join(tmpdir(), "crd-playground-"));
  try {
    for (const [path, text] of Object.entries(largeProject())) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    const start = performance.now();
    await drop(page, [join(folder, "project")]);
    await page.locator(".files[aria-busy=false]").waitFor();
    return performance.now() - start;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * @param {Page} page
 * @param {string} file
 */
async function find(page, file) {
  await page.getByRole("combobox", { name: "Find a file or field" }).fill(file);
  await page.keyboard.press("Enter");
  await page.getByRole("textbox", { name: file }).and(page.locator(":focus")).waitFor();
}

/**
 * @param {Page} page
 * @param {string} crd
 */
async function paste(page, crd) {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    Object.assign(window, { paste: new ClipboardEvent("paste", { clipboardData, bubbles: true }) });
  }, crd);
  const left = page.getByRole("textbox", { name: "crd.yaml" });
  await left.press("ControlOrMeta+a");
  await left.evaluate((node) => node.dispatchEvent(Reflect.get(window, "paste")));
}

/**
 * Each key makes the last line of the file wrong, or right again.
 * @param {Page} page
 * @param {string} file
 */
async function typing(page, file) {
  await page.getByRole("textbox", { name: file }).press("ControlOrMeta+End");
  await page.keyboard.press("ArrowLeft");

  const [marks, frames] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
  for (let round = 0; round < KEYS; round++) {
    await page.waitForTimeout(1000);
    const watch = await page.evaluateHandle(watchNextKey, round % 2 === 0);
    await page.keyboard.press(round % 2 === 0 ? "x" : "Backspace");
    const [mark = 0, frame = 0] = await watch.evaluate(({ times }) => times);
    marks.push(mark);
    frames.push(frame);
  }
  return { marks, frames };
}

/**
 * Runs in the page. Gives the times from the next key to the changed marks, and to the next frame.
 * @param {boolean} wrong
 */
function watchNextKey(wrong) {
  /** @type {Promise<number>} */
  const key = new Promise((resolve) =>
    addEventListener("keydown", (event) => resolve(event.timeStamp), true),
  );
  const editor = document.activeElement ?? document.body;
  /** @type {Promise<number>} */
  const marked = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (Boolean(editor.querySelector(".label-error")) !== wrong) return;
      observer.disconnect();
      resolve(performance.now());
    });
    observer.observe(editor, { childList: true, subtree: true });
  });
  const frame = key.then(() => new Promise(requestAnimationFrame)).then(() => performance.now());
  return {
    times: Promise.all([key, marked, frame]).then(([start, ...ends]) => ends.map((end) => end - start)),
  };
}

/** @param {Page} page */
async function scrolling(page) {
  const lines = Array.from({ length: 5000 }, (_, index) => `line-${index}   ${"output ".repeat(8)}`);
  const prompt = page.getByRole("textbox", { name: "Command" });
  // Playwright's `fill` would insert the lines one by one.
  const script = `cat > long.txt <<EOF\n${lines.join("\n")}\nEOF\nclear; cat long.txt`;
  await prompt.evaluate((area, value) => void Object.assign(area, { value }), script);
  await prompt.press("Enter");
  await page.locator(".stdout", { hasText: "line-4999" }).waitFor();
  return scrollUp(page.locator(".screen"));
}

/** @param {Page} page */
async function scrollingObjects(page) {
  const maps = Array.from({ length: 5000 }, (_, index) =>
    JSON.stringify({ apiVersion: "v1", kind: "ConfigMap", metadata: { name: `map-${index}` } }),
  );
  const prompt = page.getByRole("textbox", { name: "Command" });
  await prompt.fill(`echo '${maps.join(" ")}' | kubectl create -f - > /dev/null; clear`);
  await prompt.press("Enter");
  await page.getByRole("tab", { name: "Objects" }).click();
  await page.getByText("5000 listed").waitFor();
  return scrollUp(page.getByRole("listbox", { name: "Objects" }));
}

/**
 * The length of each frame while scrolling up from the end.
 * @param {import("playwright-core").Locator} scroller
 */
function scrollUp(scroller) {
  return scroller.evaluate(async (screen) => {
    screen.scrollTop = screen.scrollHeight;
    const frames = [];
    for (let last = await new Promise(requestAnimationFrame); frames.length < 200; ) {
      screen.scrollTop -= 450;
      const now = await new Promise(requestAnimationFrame);
      frames.push(now - last);
      last = now;
    }
    return frames;
  });
}

/**
 * Adds documented objects to the spec, before its last field, until the CRD has the size.
 * @param {string} crd
 * @param {number} bytes
 */
function grown(crd, bytes) {
  const description = "What this field means, at the length that real definitions spend on it. ".repeat(2);
  /** @param {string} name */
  const leaf = (name) => [`    ${name}:`, `      description: ${description}`, "      type: string"];
  let fields = "";
  for (let index = 0; crd.length + fields.length < bytes; index++) {
    const lines = [`part${index}:`, "  type: object", "  properties:", ...["a", "b", "c", "d"].flatMap(leaf)];
    fields += lines.map((line) => `${" ".repeat(16)}${line.trimEnd()}\n`).join("");
  }
  return crd.replace(/^ {16}replicas:/m, (last) => fields + last);
}

/**
 * @param {string} name
 * @param {number[]} times
 * @param {number} [limit] a median above it fails the run
 */
function report(name, times, limit = Infinity) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (/** @type {number} */ share) =>
    sorted[Math.floor(share * (sorted.length - 1))]?.toFixed(0).padStart(5);
  console.log(`${at(0.5)} ms median ${at(0.95)} ms at the 95th percentile: ${name}`);
  if (Number(at(0.5)) > limit) {
    console.error(`That is above the limit of ${limit} ms.`);
    process.exitCode = 1;
  }
}
