// The manual as a part of the site: its links, its search and its live examples.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { otherSite } from "./elsewhere.js";
import { browserTest, sees, site } from "./harness.js";

/**
 * Whether the built site has the file, and the anchor in it.
 * @param {string} address relative to the site
 */
function exists(address) {
  const [path = "", anchor] = address.split("#");
  const file = posix.join("dist", path, /(^|\/)\.?$/.test(path) ? "index.html" : "");
  return existsSync(file) && (!anchor || readFileSync(file, "utf8").includes(` id="${anchor}"`));
}

test("no link or picture within the manual is dead", () => {
  const addresses = [];
  for (const name of readdirSync("dist/manual").filter((name) => name.endsWith(".html"))) {
    const html = readFileSync(`dist/manual/${name}`, "utf8");
    for (const [, target = ""] of html.matchAll(/<[a-z]+ [^<>]*(?:href|src)="(?!https?:)([^"]*)"/g)) {
      const address = posix.join("manual", target.startsWith("#") ? name + target : target);
      addresses.push({ name, address });
    }
  }
  assert.ok(addresses.length > 500);
  assert.deepEqual(
    addresses.filter(({ address }) => !exists(address)),
    [],
  );
});

test("no link of the page or the engine into the manual is dead", () => {
  const addresses = [];
  for (const folder of ["web/src", "web/ts", "insight/src", "messages/src"]) {
    for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
      const source = /\.(rs|ts)$/.test(name) ? readFileSync(`${folder}/${name}`, "utf8") : "";
      addresses.push(...[...source.matchAll(/"(manual\/[^"]*)"/g)].map(([, address = ""]) => address));
    }
  }
  assert.ok(addresses.length > 10);
  assert.deepEqual(
    addresses.filter((address) => !exists(address)),
    [],
  );
});

browserTest("the search finds a section, and works without inline scripts or styles", async (context) => {
  const strict = await otherSite("dist", { "Content-Security-Policy": "default-src 'self'" });
  const page = await context.newPage();
  /** @type {string[]} */
  const complaints = [];
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  await page.goto(`${strict.url}manual/`);
  assert.ok(!strict.sent.some((path) => /search\.json|\.wasm/.test(path)));

  const search = page.getByRole("searchbox", { name: "Search the manual" });
  const results = page.getByRole("region", { name: "Search results" });
  await page.keyboard.press("/");
  await page.keyboard.type("<img src=x> zzzyzzy");
  await sees(results, "No section has all of these words");
  await search.fill("turnng checks off");
  await sees(results.getByRole("link").first(), "Turning checks off");
  await search.press("Enter");
  await page.waitForURL(/review\.html#turning-checks-off$/);
  await page.getByRole("heading", { name: "Turning checks off" }).waitFor();
  assert.deepEqual(complaints, []);
});

browserTest("a recipe runs in the manual, also under a Content-Security-Policy", async (context) => {
  const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'";
  const strict = await otherSite("dist", { "Content-Security-Policy": policy });
  const page = await context.newPage();
  await page.goto(`${strict.url}manual/examples.html`);
  const example = page.frameLocator('iframe[title="Live example 1"]');
  await example.getByRole("button", { name: /kubectl apply -f crd\.yaml/ }).click();
  await sees(example.getByRole("log"), "disks.example.com created");
});

for (const [colorScheme, width] of /** @type {const} */ ([
  ["light", 1366],
  ["dark", 375],
])) {
  browserTest(
    `the manual fits ${width} px and has no axe finding in ${colorScheme}`,
    async (context) => {
      const page = await context.newPage();
      const check = async () => {
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
        /** @type {import("axe-core").AxeResults} */
        const { violations } = await page.evaluate(`${axe.source}; axe.run()`);
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${page.url()}: ${id}: ${nodes[0]?.html}`),
          [],
        );
      };
      for (const name of ["index", "review"]) {
        await page.goto(`${site.url}manual/${name}.html`);
        await check();
      }
      await page.getByRole("searchbox").fill("cost");
      await sees(page.getByRole("status"), "Sections found");
      await check();
    },
    { colorScheme, viewport: { width, height: 800 } },
  );
}
