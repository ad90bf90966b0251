// <crd-playground> and plain frames, in pages of another origin.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { releaseFolder } from "../../scripts/release.js";
import { otherSite, profileOnDisk, temporaryFolder } from "./elsewhere.js";
import { browserTest, open, Playground, sees, site } from "./harness.js";
import { eventually } from "./saved.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").BrowserContext} BrowserContext */

const { origin } = new URL(site.url);
const SCRIPT = `<script src="${site.url}embed.js" defer></script>`;
const PLAIN = readFileSync("tests/browser/hosts/plain/index.html", "utf8").replace("PLAYGROUND/", site.url);
const STRICT = {
  "Content-Security-Policy": `default-src 'none'; script-src ${origin}; frame-src ${origin}; require-trusted-types-for 'script'`,
};

/**
 * @param {BrowserContext} context
 * @param {string} html
 * @param {{ files?: Record<string, string>, headers?: Record<string, string> }} [more]
 */
async function visit(context, html, { files, headers } = {}) {
  const host = await otherSite(temporaryFolder({ "index.html": html, ...files }), headers);
  const page = await context.newPage();
  await page.goto(host.url);
  return page;
}

/**
 * Scrolls to an example, and returns its frame once that is shown.
 * @param {Page} page
 * @param {number} index
 */
async function example(page, index = 0) {
  const element = page.locator("crd-playground").nth(index);
  await element.evaluate((node) => node.scrollIntoView());
  await element.locator("iframe").waitFor();
  return element.locator("iframe").contentFrame();
}

browserTest(
  "code blocks come alive under a policy that allows only the script and the frame",
  async (context) => {
    await context.addInitScript(() => {
      addEventListener("securitypolicyviolation", (event) => reportError(event.violatedDirective));
    });
    const page = await visit(context, PLAIN, { headers: STRICT });
    const [first, second] = [await example(page, 0), await example(page, 1)];
    await sees(second.getByRole("log"), "<b>hello</b>");
    assert.doesNotMatch(await second.getByRole("log").innerText(), /apply|namespace/);
    await second.getByRole("region", { name: "Request flow" }).waitFor();
    assert.equal(await second.getByRole("region", { name: /editor/ }).count(), 0);
    assert.equal(await second.locator("html").getAttribute("data-theme"), "dark");
    assert.equal(await page.evaluate(() => document.activeElement?.ariaLabel), "Search");

    assert.equal(await page.locator("pre:visible").count(), 0);
    await sees(first.getByRole("region", { name: "Lesson" }), "Create it with apply.");
    await first.getByRole("button", { name: "kubectl apply -n team" }).click();
    await sees(first.getByRole("log"), "configmap/settings created");

    const opened = context.waitForEvent("page");
    await first.getByRole("button", { name: "Open in the playground" }).click();
    const ui = await new Playground(await opened).ready();
    await sees(ui.log, "configmap/settings created");
    assert.deepEqual(await ui.page.evaluate(() => Object.keys(localStorage)), []);
  },
);

browserTest(
  "without JavaScript the blocks are documentation",
  async (context) => {
    const page = await visit(context, PLAIN);
    assert.match(
      await page.locator("#first").innerText(),
      /kind: ConfigMap.*Create it with apply.*\$ kubectl apply/s,
    );
  },
  { javaScriptEnabled: false },
);

browserTest("an example fits its content, follows the theme, and keeps styles apart", async (context) => {
  const page = await visit(
    context,
    `${PLAIN}<style>iframe, button { display: none !important } .dark { color: #eee }</style>`,
  );
  const frame = await example(page);
  const fits = async () => {
    const height = await frame
      .locator("body")
      .evaluate((body) => Math.ceil(body.getBoundingClientRect().height));
    await page.waitForFunction((height) => document.querySelector("#first")?.clientHeight === height, height);
    return height;
  };
  const editor = frame.getByRole("textbox", { name: "settings.yaml" });
  await editor.press("ControlOrMeta+End");
  const before = await fits();
  await page.keyboard.insertText("# more\n".repeat(3));
  const lineHeight = await editor.evaluate((node) => node.lastElementChild?.clientHeight ?? 0);
  assert.ok(lineHeight > 0);
  assert.equal(await fits(), before + 3 * lineHeight);

  await frame.locator("html[data-theme=light]").waitFor();
  await page.evaluate(() => document.body.classList.add("dark"));
  await frame.locator("html[data-theme=dark]").waitFor();
  assert.equal(
    await page.evaluate(() => document.styleSheets.length + document.adoptedStyleSheets.length),
    1,
  );

  await frame.getByRole("button", { name: "Start over" }).click();
  await editor.filter({ hasNotText: "# more" }).waitFor();
});

test("ten examples download the engine once, and a distant one waits", async () => {
  const context = await profileOnDisk();
  const pinned = await otherSite("dist");
  const one =
    "<crd-playground run panes=terminal><pre>$ kubectl get namespace default</pre></crd-playground>";
  const page = await visit(
    context,
    `${SCRIPT.replace(site.url, pinned.url)}${one.repeat(10)}<p style="height: 9000px"></p>${one}`,
  );
  for (let index = 0; index < 10; index++)
    await sees((await example(page, index)).getByRole("log"), "Active");
  const parts = ["engine.wasm", "on-demand/engine-rest.wasm"].map(
    (name) => `/${releaseFolder("dist")}/${name}`,
  );
  await eventually(async () =>
    assert.deepEqual(
      pinned.sent.filter((path) => path.includes("engine")),
      parts,
    ),
  );
  assert.equal(await page.locator("iframe").count(), 10);
  await sees((await example(page, 10)).getByRole("log"), "Active");
});

browserTest("src names a scenario, which the frame fetches if the page may not", async (context) => {
  const files = { "a.txt": "-- a.yaml --\na: 1\n-- terminal --\n$ cat a.yaml\n" };
  const html = `${SCRIPT}<crd-playground src="a.txt" run readonly></crd-playground><crd-playground src="none.txt"></crd-playground>`;
  for (const headers of [{}, { ...STRICT, "Access-Control-Allow-Origin": "*" }]) {
    const page = await visit(context, html, { files, headers });
    const frame = await example(page);
    await sees(frame.getByRole("log"), "a: 1");
    await frame.getByRole("textbox", { name: "a.yaml" }).press("x");
    assert.doesNotMatch(await frame.getByRole("textbox", { name: "a.yaml" }).innerText(), /x/);
    await sees(
      (await example(page, 1)).getByRole("status", { name: "Notices" }),
      "none.txt could not be fetched",
    );
  }
});

browserTest("an example asks before it fetches, and the package's script names its site", async (context) => {
  const host = await otherSite("static/examples/crontab", { "Access-Control-Allow-Origin": "*" });
  const html = `<script type="module" src="embed.js"></script>
    <crd-playground run site="${site.url}"><pre>kubectl apply -f ${host.url}crd.yaml</pre></crd-playground>`;
  const frame = await example(
    await visit(context, html, { files: { "embed.js": readFileSync("pkg/embed.js", "utf8") } }),
  );
  await sees(frame.getByRole("alert"), host.url);
  assert.deepEqual(host.sent, []);
  await frame.getByRole("button", { name: "Fetch it" }).click();
  await sees(frame.getByRole("log"), "crontabs.stable.example.com created");
});

browserTest("the Embed button's snippets work as they are", async (context) => {
  const ui = await open(context);
  await ui.apply(ui.left);
  await ui.apply(ui.right);
  await ui.page.getByRole("button", { name: "Embed" }).click();
  await ui.page.getByLabel("Run the commands on load").check();
  const snippet = ui.page.getByRole("textbox", { name: "Snippet" });
  const element = await snippet.inputValue();
  await ui.page.getByLabel("Plain iframe").check();
  await sees(ui.page.getByRole("dialog"), "A plain frame keeps");
  const frame = await snippet.inputValue();

  await sees((await example(await visit(context, element))).getByRole("log"), "nightly created");
  await sees(
    (await visit(context, frame)).locator("iframe").contentFrame().getByRole("log"),
    "nightly created",
  );
});

browserTest("a MkDocs site runs its examples, and its theme switch reaches them", async (context) => {
  const built = temporaryFolder();
  execFileSync(
    "mkdocs",
    ["build", "--quiet", "--strict", "-f", "tests/browser/hosts/mkdocs/mkdocs.yml", "-d", built],
    {
      env: { ...process.env, PLAYGROUND_SCRIPT: `${site.url}embed.js` },
      stdio: "pipe",
    },
  );
  const page = await context.newPage();
  await page.goto((await otherSite(built)).url);

  const first = await example(page, 0);
  await first.getByRole("button", { name: "kubectl apply -f crd.yaml" }).click();
  await sees(first.getByRole("log"), "widgets.example.com created");
  const second = await example(page, 1);
  await sees(second.getByRole("log"), "size in body should be less than or equal to 10");
  await sees(second.getByRole("textbox", { name: "widget.yaml" }), "size: 11");

  await page.getByTitle("Switch to dark mode").click();
  await second.locator("html[data-theme=dark]").waitFor();
});

browserTest("the dialog's examples keep odd files, and one continues the other", async (context) => {
  const ui = await open(context);
  const snippet = async (/** @type {number} */ continues) => {
    await ui.page.getByRole("button", { name: "Embed" }).click();
    await ui.page.getByLabel("Run the commands on load").check();
    await ui.page.getByLabel("Continues").selectOption({ index: continues });
    const text = await ui.page.getByRole("textbox", { name: "Snippet" }).inputValue();
    await ui.page.keyboard.press("Escape");
    return text;
  };
  await ui.addFile("Corefile", "\n.:53 {}");
  await ui.addFile("setup (1).sh", "kubectl delete namespace default\n");
  await ui.run("kubectl create rolebinding a --clusterrole edit --user b; echo first > out.txt");
  const first = await snippet(0);
  await ui.write("out.txt", "second\n");
  const printed = await ui.run("kubectl get rolebindings -o name; cat Corefile 'setup (1).sh' out.txt");
  const second = await snippet(1);
  assert.doesNotMatch(second, /clusterrole|#! scenario/);

  const log = (await example(await visit(context, first + second), 1)).getByRole("log");
  await sees(log.locator(".command + *"), "second");
  assert.equal(await log.locator(".command + *").textContent(), printed);
});

browserTest(`run="false" runs nothing, and lines may each have a div`, async (context) => {
  const lines = ["apiVersion: v1", "kind: Namespace", "", "metadata: {name: lined}"];
  const html = `${SCRIPT}<crd-playground run="false" readonly="false">
    <pre><code>${lines.map((line) => `<div class="line"><div>${line}</div></div>`).join("")}</code></pre>
    <pre><code><div>$ kubectl create -f a.yaml</div><div>$ wc -l a.yaml</div></code></pre></crd-playground>`;
  const frame = await example(await visit(context, html));
  await frame.locator(".lesson[aria-busy=false]").waitFor();
  assert.equal(await frame.getByRole("log").locator(".command").count(), 0);
  await frame.getByRole("button", { name: "wc -l" }).click();
  await sees(frame.getByRole("log"), /namespace\/lined created.*4 a.yaml/s);
});

browserTest("a snippet that the first release wrote still runs", async (context) => {
  const { snippets, prints } = JSON.parse(readFileSync("tests/browser/frozen-shares.json", "utf8"));
  for (const snippet of snippets) {
    const frame = await example(await visit(context, snippet.replace("PLAYGROUND/", site.url)));
    await sees(frame.getByRole("log"), prints);
  }
});
