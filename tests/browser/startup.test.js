// How the page starts: what it fetches, under which policy, and what it says when it cannot.
import assert from "node:assert/strict";
import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { finishRelease, releaseFolder } from "../../scripts/release.js";
import { firstFiles } from "../../scripts/size.js";
import { otherSite, temporaryFolder } from "./elsewhere.js";
import { browserTest, Playground, sees, site } from "./harness.js";

const POLICY = /^Content-Security-Policy: (.+)$/m.exec(readFileSync("docs/hosting.md", "utf8"))?.[1] ?? "";
const PAGE_WASM = "crd-playground-web_bg.wasm";

/**
 * @param {import("playwright-core").BrowserContext} context
 * @param {string} url
 */
async function visit(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  return new Playground(page);
}

const ENGINE_REST = "**/engine-rest.wasm";

browserTest("scripts/size.js counts exactly what is fetched until the first answer", async (context) => {
  const host = await otherSite("dist");
  // It never arrives, so the answer can't have waited for it.
  await context.route(ENGINE_REST, () => {});
  const ui = await (await visit(context, host.url)).ready();
  assert.match(await ui.apply(ui.left), /created/);
  const fetched = new Set(host.sent.map((path) => path.slice(1) || "index.html"));
  assert.deepEqual([...fetched].sort(), firstFiles("dist").sort());
});

browserTest(
  "a first command that needs the rest of the engine waits for it, however slow the line",
  async (context) => {
    /** @type {(route: import("playwright-core").Route) => void} */
    let hold = () => {};
    /** @type {Promise<import("playwright-core").Route>} */
    const held = new Promise((resolve) => {
      hold = resolve;
    });
    await context.route(ENGINE_REST, hold, { times: 1 });
    await context.clock.install();
    const ui = await (await visit(context, site.url)).ready();
    const output = ui.run("kubectl explain pods.metadata.name");
    const route = await held;
    await context.clock.fastForward(60_000);
    await route.continue();
    assert.match(await output, /FIELD: name <string>/);
  },
);

browserTest(
  "the site works under the manual's Content-Security-Policy",
  async (context) => {
    assert.match(POLICY, /script-src 'self' 'wasm-unsafe-eval';/);
    const host = await otherSite("dist", { "Content-Security-Policy": POLICY });
    const files = await otherSite("static/examples", { "Access-Control-Allow-Origin": "*" });
    /** @type {string[]} */
    const violations = [];
    context.on("console", (message) => {
      if (/Content.Security.Policy/.test(message.text())) violations.push(message.text());
    });
    const ui = await (await visit(context, host.url)).ready();
    assert.match(await ui.run(`kubectl apply -f ${files.url}crontab/crd.yaml`), /created/);
    await ui.write("crontab.yaml", "apiVersion: stable.example.com/v1\nkind: CronTab\nmetadata: {name: B}");
    await ui.right.getByRole("button", { name: /problem/ }).click();
    await ui.right.locator(".card").waitFor();
    await ui.page.evaluate(() =>
      navigator.serviceWorker.ready.then(() => location.assign("#lesson=first-crd")),
    );
    await sees(ui.page.getByRole("region", { name: "Lesson" }), "Step 1 of");
    await ui.page.getByRole("button", { name: "Share", exact: true }).click();
    await ui.page.getByRole("textbox", { name: "Link" }).waitFor();
    assert.deepEqual(violations, []);
  },
  { serviceWorkers: "allow" },
);

/** @type {Record<string, (route: import("playwright-core").Route) => Promise<void>>} */
const FAULTS = {
  "The server answered 404 for": (route) => route.fulfill({ status: 404 }),
  "The download of": (route) => route.abort(),
  "is damaged, or this browser is too old": (route) =>
    route.fulfill({ contentType: "text/html", body: "<html>" }),
};

browserTest("when a file does not load, the page names it and says why", async (context) => {
  /** @type {(name: string, fault: (typeof FAULTS)[string], message: string) => Promise<void>} */
  const expect = async (name, fault, message) => {
    await context.route(`**/${name}`, fault);
    const { page } = await visit(context, site.url);
    await sees(page.getByText("cannot start").locator("..").filter({ hasText: name }), message);
    await page.close();
    await context.unrouteAll();
  };
  for (const [message, fault] of Object.entries(FAULTS)) {
    for (const name of [PAGE_WASM, "engine.wasm"]) await expect(name, fault, message);
  }
  await expect("worker.js", (route) => route.abort(), "is missing");
  await expect("crd-playground-web.js", (route) => route.abort(), "is missing");
});

browserTest("when WebAssembly is forbidden or absent, the page says so", async (context) => {
  const policy = POLICY.replace(" 'wasm-unsafe-eval'", "");
  const strict = await visit(context, (await otherSite("dist", { "Content-Security-Policy": policy })).url);
  await sees(strict.page.getByRole("alert"), "Content-Security-Policy forbids WebAssembly");

  await context.addInitScript("delete globalThis.WebAssembly");
  const { page } = await visit(context, site.url);
  await sees(page.getByRole("alert"), "This browser has no WebAssembly");
  await sees(page.locator("body"), /Chrome or Edge \d+, Firefox \d+, Safari [\d.]+/);
});

browserTest("a host that sends wasm with another media type works", async (context) => {
  await context.route("**/*.wasm", (route) => {
    const path = join("dist", route.request().url().slice(site.url.length));
    return route.fulfill({ path, contentType: "application/octet-stream" });
  });
  await (await visit(context, site.url)).ready();
});

browserTest("two releases share no address of a script, a style or wasm", async (context) => {
  const folder = temporaryFolder();
  cpSync("dist", folder, { recursive: true });
  const stalePage = readFileSync(join(folder, "index.html"));
  appendFileSync(join(folder, releaseFolder(folder), "worker.js"), "// the next release");
  await finishRelease(folder);
  const common = firstFiles(folder).filter((name) => firstFiles("dist").includes(name));
  assert.deepEqual(common, ["index.html", "icon.svg", "start.js"]);

  const host = await otherSite(folder);
  const freshPage = readFileSync(join(folder, "index.html"));
  writeFileSync(join(folder, "index.html"), stalePage);
  const ui = await visit(context, host.url);
  await sees(ui.page.getByRole("alert"), "The site may just have been updated");
  writeFileSync(join(folder, "index.html"), freshPage);
  await ui.page.getByRole("button", { name: "Reload" }).click();
  await ui.ready();
});
