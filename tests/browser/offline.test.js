// The site without a network, and across a release.
import assert from "node:assert/strict";
import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { finishRelease, releaseFolder } from "../../scripts/release.js";
import { otherSite, temporaryFolder } from "./elsewhere.js";
import { browserTest, Playground, sees } from "./harness.js";
import { untilSaved } from "./saved.js";

/** @param {import("playwright-core").BrowserContext} context */
async function firstVisit(context) {
  const folder = temporaryFolder();
  cpSync("dist", folder, { recursive: true });
  const site = await otherSite(folder);
  const ui = new Playground(await context.newPage());
  await ui.page.goto(site.url);
  await ui.page.waitForFunction(() => navigator.serviceWorker.controller);
  return { folder, site, ui };
}

browserTest(
  "after one visit, the page and the lessons need no server",
  async (context) => {
    const { site, ui } = await firstVisit(context);
    assert.equal(await ui.notices.innerText(), "");
    site.close();
    await ui.page.goto(`${site.url}index.html?from=bookmark`);
    assert.match(await (await ui.ready()).apply(ui.left), /created/);
    await ui.choose(ui.page, "Lessons", "Versions");
    await sees(ui.page.getByRole("region", { name: "Lesson" }), "Step 1 of");
  },
  { serviceWorkers: "allow" },
);

browserTest(
  "a new release is taken whole, and offered",
  async (context) => {
    const { folder, ui } = await firstVisit(context);
    const style = () => join(folder, releaseFolder(folder), "style.css");
    const release = () =>
      ui.page.evaluate(() => getComputedStyle(document.body).getPropertyValue("--release"));
    const parts = () => [style(), join(folder, "index.html")];
    const old = parts().map((path) => readFileSync(path));
    appendFileSync(style(), "body{--release:2}");
    await finishRelease(folder);

    for (const [index, late] of parts().entries()) {
      const fresh = readFileSync(late);
      writeFileSync(late, old[index] ?? "");
      const halfDeployed = await ui.page.evaluate(async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        const { installing } = registration;
        return new Promise((ended) =>
          installing?.addEventListener("statechange", () => ended(installing.state)),
        );
      });
      assert.equal(halfDeployed, "redundant", late);
      writeFileSync(late, fresh);
    }

    await ui.write("crontab.yaml", "kept: true");
    await untilSaved(ui, "kept: true");
    await ui.reload();
    assert.equal(await release(), "");
    await sees(ui.notices, "A new version");
    await Promise.all([
      ui.page.waitForEvent("load"),
      ui.notices.getByRole("button", { name: "Reload" }).click(),
    ]);
    await sees(ui.editor("crontab.yaml"), "kept: true");
    assert.equal(await release(), "2");
    assert.equal((await ui.page.evaluate(() => caches.keys())).length, 1);
  },
  { serviceWorkers: "allow" },
);
