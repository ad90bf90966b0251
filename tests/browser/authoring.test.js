// The inspector's tabs for a CRD's author: Review, Markers and Reference.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import axe from "axe-core";
import { browserTest, open, sees } from "./harness.js";

/** @typedef {import("./harness.js").Playground} Playground */

const CRD = readFileSync("static/examples/crontab/crd.yaml", "utf8");

/**
 * Opens a tab, and returns its panel.
 * @param {Playground} ui
 * @param {string} name
 */
async function tab(ui, name) {
  if (name === "Review") await ui.page.getByRole("tab", { name }).click();
  else await ui.choose(ui.page, "More tabs", name);
  return ui.page.getByRole("tabpanel", { name });
}

browserTest("the review's advice is on its lines, can be followed, and is no problem", async (context) => {
  const ui = await open(context);
  const review = await tab(ui, "Review");
  await sees(review, "spec.replicas is neither int32 nor int64");
  const link = await review.getByRole("link", { name: "The convention" }).getAttribute("href");
  assert.match(link ?? "", /api-conventions\.md#primitive-types$/);
  await review.getByRole("button", { name: "line 44" }).click();
  await sees(ui.left.locator(".cm-line", { hasText: "replicas:" }), "integers without a size");
  assert.doesNotMatch(await ui.left.locator(".bar").innerText(), /problem|warning/);

  await review.getByRole("button", { name: "Add format: int32" }).dblclick();
  await review.getByText("Integers without a size").first().waitFor({ state: "hidden" });
  const fixed = CRD.replace("  type: integer\n", "  type: integer\n                  format: int32\n");
  assert.equal(await ui.run("cat crd.yaml"), fixed);

  await ui.left.locator(".label", { hasText: "missing descriptions" }).first().waitFor();
  await ui.page.getByRole("tab", { name: "Request" }).click();
  await ui.left.locator(".label", { hasText: "missing descriptions" }).first().waitFor({ state: "detached" });
});

browserTest("a mark and a tab lead to their places in the manual", async (context) => {
  const ui = await open(context);
  /** @param {string} name */
  const follow = async (name) => {
    const link = ui.page.getByRole("link", { name });
    const [opened] = await Promise.all([context.waitForEvent("page"), link.click()]);
    return opened;
  };
  await ui.page.getByRole("tab", { name: "Cases" }).click();
  await sees((await follow("This tab in the manual")).locator(":target"), "Cases");
  await ui.page.bringToFront();
  // As a tap does: a pointer that rests there would open a second card.
  await ui.left.locator(".label", { hasText: "cost" }).dispatchEvent("click");
  await sees((await follow("Learn more")).locator(":target"), "Cost");
});

browserTest("a check stays off after a reload, and a broken file is told apart", async (context) => {
  const ui = await open(context);
  const review = await tab(ui, "Review");
  await review.getByRole("button", { name: "Turn this check off" }).click();
  await ui.reload();
  await tab(ui, "Review");
  await review.getByText("Checks: 18 of 19 are on").click();
  assert.doesNotMatch(await review.innerText(), /neither/);
  await review.getByRole("checkbox", { name: "Integers without a size" }).check();
  await sees(review.locator(".fold"), "Integers without a size");

  await ui.write("crd.yaml", `${CRD}\n  : [`);
  await sees(review, "No CRD can be read");
  await ui.write("crd.yaml", "a: b");
  await sees(review, "Open a file with a CRD");
});

browserTest(
  "a marker is copied for a line, and for all that changed",
  async (context) => {
    const ui = await open(context);
    /** @param {() => Promise<unknown>} copy */
    const copied = async (copy) => {
      await copy();
      await sees(ui.notices, "Copied");
      await ui.notices.getByRole("button", { name: "Dismiss" }).click();
      return ui.page.evaluate(() => navigator.clipboard.readText());
    };
    const markers = await tab(ui, "Markers");
    await ui.left.getByText("message").click();
    await sees(markers.locator(".current"), "XValidation");
    assert.equal(
      await copied(() => ui.choose(ui.left, "File actions", "Copy as a kubebuilder marker")),
      '// +kubebuilder:validation:XValidation:rule="self.image == oldSelf.image",message="image is immutable"',
    );

    await markers.getByLabel("Which markers").selectOption("Changed since the file was opened");
    await sees(markers, "Nothing in the CRD has changed");
    await ui.write("crd.yaml", CRD.replace("maximum: 10", "maximum: 20"));
    await sees(markers, "Maximum=20");
    assert.equal(
      await copied(() => markers.getByRole("button", { name: "Copy all" }).click()),
      `// CronTab v1: above the field spec.replicas
// Remove: +kubebuilder:validation:Maximum=10
// +kubebuilder:validation:Maximum=20
`,
    );

    await ui.run("echo 'type Spec struct {' > types.go");
    await ui.editor("types.go").waitFor();
    assert.equal(await ui.right.getByRole("button", { name: /Apply|problem/ }).count(), 0);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

browserTest("the reference follows the text, and downloads as a page that axe accepts", async (context) => {
  const ui = await open(context);
  const reference = await tab(ui, "Reference");
  await sees(reference, "Maximum: 10");
  await ui.write("crd.yaml", CRD.replace("The container image", "The <img src=x> image"));
  await sees(reference, "The <img src=x> image");
  /** @param {string} name */
  const download = async (name) => {
    const started = ui.page.waitForEvent("download");
    await reference.getByRole("button", { name }).click();
    return readFileSync(await (await started).path(), "utf8");
  };
  assert.match(await download("Download Markdown"), /^## CronTab v1$/m);

  const html = await download("Download HTML");
  const page = await context.newPage();
  await page.setContent(html);
  await sees(page.getByRole("main"), "The <img src=x> image");
  assert.deepEqual(await violations(page, "html"), []);
});

/**
 * @param {import("playwright-core").Page} page
 * @param {string} selector
 */
async function violations(page, selector) {
  /** @type {import("axe-core").AxeResults} */
  const results = await page.evaluate(`${axe.source}; axe.run("${selector}")`);
  return results.violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`);
}

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  browserTest(
    `the author's tabs and the examples fit 375 px and have no axe finding in ${colorScheme}`,
    async (context) => {
      const ui = await open(context);
      await ui.left.getByText("served").click();
      const awaited = { Review: "neither", Markers: "printcolumn", Reference: "Maximum" };
      for (const [name, text] of Object.entries(awaited)) {
        await sees(await tab(ui, name), text);
        assert.equal(await ui.page.evaluate(() => document.documentElement.scrollWidth), 375);
        assert.deepEqual(await violations(ui.page, ".inspector"), [], name);
      }
      await ui.page.getByRole("button", { name: "Examples" }).click();
      assert.deepEqual(await violations(ui.page, ".examples"), []);
    },
    { colorScheme, viewport: { width: 375, height: 800 } },
  );
}
