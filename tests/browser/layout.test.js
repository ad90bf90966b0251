// The first visit, and the page in windows of many sizes.
import assert from "node:assert/strict";
import { join } from "node:path";
import axe from "axe-core";
import { temporaryFolder } from "./elsewhere.js";
import { browserTest, open, sees } from "./harness.js";
import { drop, largeProject } from "./large-project.js";

const LAPTOP = { viewport: { width: 1366, height: 657 } };

/** @param {import("playwright-core").Locator} editor */
function linesInView(editor) {
  return editor.locator(".cm-scroller").evaluate((scroller) => {
    const top = scroller.getBoundingClientRect().top;
    const boxes = [...scroller.querySelectorAll(".cm-line")].map((line) => line.getBoundingClientRect());
    return boxes.filter((box) => box.top >= top && box.bottom <= top + scroller.clientHeight).length;
  });
}

/**
 * The controls of the bars that are cut off or covered at either end.
 * @param {import("playwright-core").Page} page
 */
function obscured(page) {
  const controls = page.locator(
    ":is(header, .welcome, .bar, .flow, .lesson nav) :is(button, a, .label):visible",
  );
  return controls.evaluateAll((controls) => {
    const isObscured = (/** @type {Element} */ control) => {
      const { left, right, top, height } = control.getBoundingClientRect();
      return [left + 5, right - 5].some(
        (x) => !control.contains(document.elementFromPoint(x, top + height / 2)),
      );
    };
    return controls.filter(isObscured).map((control) => control.outerHTML);
  });
}

browserTest(
  "a first visit has one first action and a way to lesson 1, and a second has no welcome",
  async (context) => {
    const ui = await open(context);
    const welcome = ui.page.getByRole("region", { name: "Welcome" });
    assert.equal(await ui.flow.getByRole("button", { name: "Pause" }).count(), 0);
    await welcome.getByRole("button", { name: "Run the example" }).click();
    await sees(ui.log, "crontab.stable.example.com/nightly created");
    await sees(welcome, "Now make a mistake");
    await welcome.getByRole("button", { name: "Start lesson 1" }).click();
    await sees(ui.page.getByRole("region", { name: "Lesson" }), "Step 1 of");

    const again = await open(context);
    await again.editor("crontab.yaml").waitFor();
    assert.equal(await again.page.getByRole("region", { name: "Welcome" }).count(), 0);
  },
);

browserTest(
  "a small laptop shows 18 lines, and any pane can fill it",
  async (context) => {
    const ui = await open(context);
    assert.ok((await linesInView(ui.left)) >= 18);
    const fold = ui.flow.getByRole("button", { name: "Whole diagram" });
    assert.equal(await fold.getAttribute("aria-expanded"), "false");
    await fold.click();
    await ui.flow.getByText("kube-apiserver").waitFor();

    for (const name of ["left editor", "right editor", "terminal", "inspector"]) {
      const button = ui.page.getByRole("button", { name: `Enlarge the ${name}` });
      await button.click();
      await ui.flow.waitFor({ state: "hidden" });
      const box = await ui.page.locator(".pane:visible").boundingBox();
      assert.ok(box && box.width === 1366 && box.height > 560, `${name}: ${JSON.stringify(box)}`);
      await button.click();
    }
  },
  LAPTOP,
);

for (const height of [657, 900]) {
  browserTest(
    `nothing is clipped or covered at 1280 by ${height}, with a lesson open too`,
    async (context) => {
      for (const address of ["", "#lesson=first-crd"]) {
        const ui = await open(context, address);
        await ui.run("kubectl create configmap Capital");
        await ui.stage("Validate, refused").waitFor();
        assert.deepEqual(await obscured(ui.page), []);
      }
    },
    { viewport: { width: 1280, height }, reducedMotion: "reduce" },
  );
}

browserTest(
  "on a phone targets can be hit, and Next scrolls to the step",
  async (context) => {
    const { page } = await open(context, "#lesson=first-crd");
    const small = await page
      .locator(":is(header, .bar, .lesson nav) :is(button, a):visible")
      .evaluateAll((all) => {
        const isSmall = (/** @type {HTMLElement | SVGElement} */ target) =>
          Math.min(target.getBoundingClientRect().width, target.getBoundingClientRect().height) < 32;
        return all.filter(isSmall).map((target) => target.outerHTML);
      });
    assert.deepEqual(small, []);

    await page.evaluate(() => scrollTo(0, 300));
    await page.getByRole("button", { name: "Next →" }).tap();
    await page.getByText("Step 2 of").waitFor();
    await page.waitForFunction(
      () => Number(document.querySelector(".lesson")?.getBoundingClientRect().top) >= 0,
    );
  },
  { viewport: { width: 375, height: 667 }, hasTouch: true },
);

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  browserTest(
    `the side bar, the strip, Find and the scratchpad have no axe finding in ${colorScheme}`,
    async (context) => {
      const ui = await open(context);
      const check = async () => {
        /** @type {import("axe-core").AxeResults} */
        const { violations } = await ui.page.evaluate(`${axe.source}; axe.run()`);
        const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
        assert.deepEqual(
          serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
          [],
        );
      };
      await check();

      const files = Object.entries(largeProject()).filter(([path]) => path.includes("pool"));
      const folder = temporaryFolder({ ...Object.fromEntries(files), "project/bad.yaml": "kind: [" });
      await drop(ui.page, [join(folder, "project")]);
      await ui.page.getByRole("button", { name: "1 file has problems" }).waitFor();
      await ui.run("kubectl apply -f project/bad.yaml; kubectl create configmap Capital");
      await ui.left.getByRole("button", { name: "Fold descriptions" }).click();
      await ui.choose(ui.left, "File actions", "Find and replace");
      await ui.page.getByRole("tab", { name: "CEL" }).click();
      await ui.page.getByRole("textbox", { name: "Expression" }).fill("has(self.part0) || 1 > size('a')");
      await sees(ui.page.getByRole("tabpanel", { name: "CEL" }), "Result");
      await check();
      await ui.page.getByRole("combobox", { name: "Find a file or field" }).fill("o");
      await ui.page.getByRole("listbox", { name: "Matches" }).waitFor();
      await check();
    },
    { ...LAPTOP, colorScheme, reducedMotion: "reduce" },
  );
}

browserTest(
  "a small window with a lesson shows the stage that refused, and the inspector's answer",
  async (context) => {
    const ui = await open(context, "#lesson=deletion");
    await ui.run("kubectl create -f crd.yaml");
    assert.match(await ui.run("kubectl create -f crd.yaml"), /already exists/);
    const { page } = ui;
    for (const size of [page.viewportSize(), { width: 800, height: 900 }]) {
      if (size) await page.setViewportSize(size);
      await page.waitForFunction(() => {
        const stage = document.querySelector(".stage.refused");
        const { right = 0, top = 0, height = 0 } = stage?.getBoundingClientRect() ?? {};
        return stage?.contains(document.elementFromPoint(right - 8, top + height / 2));
      });
      const answer = await page.getByRole("tabpanel", { name: "Request" }).boundingBox();
      assert.ok(answer && answer.height > 90, JSON.stringify(answer));
      const cutOff = await obscured(page);
      assert.deepEqual(
        cutOff.filter((control) => control.includes('role="tab"')),
        [],
      );
    }
  },
  { viewport: { width: 900, height: 600 } },
);
