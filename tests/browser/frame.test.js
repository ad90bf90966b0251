// Crashes, the layout and accessibility.
import assert from "node:assert/strict";
import axe from "axe-core";
import { exhaustNextMemory } from "../../js/tests/trap.js";
import { browserTest, open, sees } from "./harness.js";

/** @param {import("playwright-core").BrowserContext} context */
async function withCronTab(context) {
  const ui = await open(context);
  await ui.apply(ui.left);
  await ui.apply(ui.right);
  return ui;
}

browserTest(
  "on a phone the header takes two rows, in a lesson too",
  async (context) => {
    for (const address of ["", "#lesson=first-crd"]) {
      const { page } = await open(context, address);
      const rows = await page
        .locator("#app > header button")
        .evaluateAll((buttons) => buttons.map((button) => button.getBoundingClientRect().toJSON()));
      const height = Math.max(...rows.map((box) => box.height));
      const span = Math.max(...rows.map((box) => box.bottom)) - Math.min(...rows.map((box) => box.top));
      assert.ok(span < 3 * height, `${address}: ${span} px for buttons of ${height} px`);
    }
  },
  { viewport: { width: 360, height: 740 } },
);

for (const [fault, code] of Object.entries({ crashes: "throw new Error('trap')", hangs: "for (;;) {}" })) {
  browserTest(`an engine that ${fault} is rebuilt without the command that did it`, async (context) => {
    const ui = await withCronTab(context);
    const uid = await ui.run("kubectl get ct nightly -o jsonpath={.metadata.uid}");
    await ui.type("kubectl get configmaps --watch");
    await ui.page.getByRole("button", { name: "New terminal" }).click();
    await ui.page.workers()[0]?.evaluate(`{
      const post = postMessage;
      postMessage = (answer) => { if (answer.buffer && new TextDecoder().decode(answer).includes("fatal")) { ${code} } post(answer); };
    }`);

    assert.match(await ui.run("kubectl create configmap fatal"), /stopped the engine/);
    await sees(ui.notices, "was restarted");
    assert.equal(await ui.run("kubectl get ct nightly -o jsonpath={.metadata.uid}"), uid);
    assert.match(await ui.run("kubectl get configmap fatal"), /NotFound/);
    await ui.run("kubectl create configmap later");
    await ui.page.getByRole("tab", { name: "Terminal 1 · watching" }).click();
    await sees(ui.log, /^later /m);
  });
}

browserTest("an engine that really traps, out of memory, is rebuilt with its cluster", async (context) => {
  const ui = await withCronTab(context);
  const uid = await ui.run("kubectl get ct nightly -o jsonpath={.metadata.uid}");
  // Only once the command arrives, or a question that the page asks in the background could trap first.
  await ui.page.workers()[0]?.evaluate(`{
    const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data");
    Object.defineProperty(MessageEvent.prototype, "data", {
      get() {
        const data = get.call(this);
        if (new TextDecoder().decode(data).includes("seq 10000")) (${exhaustNextMemory})();
        return data;
      },
    });
  }`);
  const doubling = "a=$(seq 10000); for n in $(seq 9); do a=$a$a; done";
  assert.match(await ui.run(doubling), /stopped the engine/);
  await sees(ui.notices, "was restarted");
  assert.equal(await ui.run("kubectl get ct nightly -o jsonpath={.metadata.uid}"), uid);
});

browserTest(
  "panes are resized by pointer and keyboard, and sizes and theme are remembered",
  async (context) => {
    const ui = await open(context);
    const width = async () => (await ui.left.boundingBox())?.width ?? 0;
    const border = ui.page.getByRole("separator", { name: "Resize the left editor" });
    const before = await width();
    await border.hover();
    await ui.page.mouse.down();
    await ui.page.mouse.move(1000, 200);
    await ui.page.mouse.up();
    const dragged = await width();
    await border.press("ArrowLeft");
    const after = await width();
    assert.ok(before < after && after < dragged, `${before} ${after} ${dragged}`);

    await ui.choose(ui.page, "Theme", "Dark");
    await ui.reload();
    assert.equal(await width(), after);
    assert.equal(await ui.page.evaluate(() => getComputedStyle(document.body).colorScheme), "dark");
  },
);

browserTest("the keyboard gets from the top through both editors to the inspector", async (context) => {
  const ui = await open(context);
  const visited = new Set();
  for (let presses = 0; presses < 60 && !visited.has("Inspector"); presses++) {
    await ui.page.keyboard.press("Escape");
    await ui.page.keyboard.press("Tab");
    visited.add(await ui.page.evaluate(() => document.activeElement?.closest("[aria-label]")?.ariaLabel));
  }
  for (const name of ["crd.yaml", "crontab.yaml", "Command", "Inspector"]) assert.ok(visited.has(name), name);
});

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  for (const width of [1440, 375]) {
    const check = async (/** @type {import("playwright-core").BrowserContext} */ context) => {
      const ui = await withCronTab(context);
      await ui.write(
        "crontab.yaml",
        "apiVersion: stable.example.com/v1\nkind: CronTab\nmetadata: {name: b}\nspec: {}",
      );
      await ui.apply(ui.right);
      await ui.right.getByRole("button", { name: /problem/ }).click();
      await ui.right.locator(".card").waitFor();

      assert.equal(await ui.page.evaluate(() => document.documentElement.scrollWidth), width);
      assert.equal(
        await ui.stage("Validate").evaluate((node) => getComputedStyle(node).animationName),
        "none",
      );
      /** @type {import("axe-core").AxeResults} */
      const { violations } = await ui.page.evaluate(`${axe.source}; axe.run()`);
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      assert.deepEqual(
        serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
        [],
      );
    };
    const options = {
      colorScheme,
      viewport: { width, height: 800 },
      reducedMotion: /** @type {const} */ ("reduce"),
    };
    browserTest(
      `${colorScheme} at ${width} px fits, keeps still and has no serious axe finding`,
      check,
      options,
    );
  }
}
