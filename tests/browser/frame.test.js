// Undo, reset, saved work, crashes, the layout and accessibility.
import assert from "node:assert/strict";
import axe from "axe-core";
import { browserTest, open, sees } from "./harness.js";

const KEY = "crd-playground.work";
const NAMES = "kubectl get crontabs -o name";
const NIGHTLY = "crontab.stable.example.com/nightly\n";

/** @param {import("playwright-core").BrowserContext} context */
async function withCronTab(context) {
  const ui = await open(context);
  await ui.apply(ui.left);
  await ui.apply(ui.right);
  return ui;
}

/** @type {(ui: import("./harness.js").Playground, text: string) => Promise<unknown>} */
const saved = (ui, text) =>
  ui.page.waitForFunction(({ key, text }) => localStorage.getItem(key)?.includes(text), { key: KEY, text });

browserTest("undo takes a command back, and so can a reset be", async (context) => {
  const ui = await withCronTab(context);
  await ui.run("kubectl delete crd --all");
  await ui.page.getByRole("button", { name: "Undo" }).click();
  assert.equal(await ui.run(NAMES), NIGHTLY);

  await ui.choose(ui.page, "Reset", /Empty the cluster/);
  await sees(ui.notices, "was reset");
  assert.match(await ui.run(NAMES), /doesn't have a resource type/);
  await ui.notices.getByRole("button", { name: "Bring it back" }).click();
  assert.equal(await ui.run(NAMES), NIGHTLY);
});

browserTest("files, objects and history survive a reload", async (context) => {
  const ui = await withCronTab(context);
  const uid = await ui.run("kubectl get ct nightly -o jsonpath={.metadata.uid}");
  await ui.addFile("late.yaml", "typed: just now");
  await ui.reload();
  await sees(ui.editor("late.yaml"), "typed: just now");
  await ui.prompt.press("ArrowUp");
  assert.equal(await ui.outputOf(() => ui.prompt.press("Enter")), uid);
});

for (const event of ["beforeunload", "pagehide", "visibilitychange"]) {
  browserTest(`the last key is saved on ${event}, without the engine's help`, async (context) => {
    const ui = await open(context);
    await ui.editor("crontab.yaml").click();
    const work = await ui.page.evaluate(
      async ({ key, event }) => {
        document.execCommand("insertText", false, "last key");
        // The editor reads the change in a microtask. No timer or message can come between.
        await Promise.resolve();
        document.dispatchEvent(new Event(event, { bubbles: true }));
        return localStorage.getItem(key);
      },
      { key: KEY, event },
    );
    assert.match(work ?? "", /last key/);
  });
}

browserTest("an object is saved from the moment that the terminal says it is created", async (context) => {
  const ui = await open(context);
  await ui.log.evaluate((log, key) => {
    const leave = () => {
      if (!log.textContent?.includes("created")) return;
      dispatchEvent(new Event("pagehide"));
      document.body.dataset.objects ??= JSON.parse(localStorage.getItem(key) ?? "{}").objects;
    };
    new MutationObserver(leave).observe(log, { childList: true, subtree: true });
  }, KEY);
  await ui.run("kubectl create configmap hasty");
  assert.match((await ui.page.locator("body").getAttribute("data-objects")) ?? "", /"name":"hasty"/);
});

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

browserTest("two tabs add to the same work", async (context) => {
  const first = await withCronTab(context);
  await saved(first, await first.run("kubectl get ct nightly -o jsonpath={.metadata.uid}"));
  const second = await open(context);
  assert.equal(await second.run(NAMES), NIGHTLY);
  await second.run("echo 2 > second.txt; kubectl create configmap second");
  await sees(first.log, "Another tab changed the cluster");

  await first.run("echo 1 > first.txt");
  assert.equal(await first.run("kubectl get cm second -o name"), "configmap/second\n");
  await second.page.getByRole("tab", { name: "first.txt" }).waitFor();
  assert.equal(await second.run("cat first.txt second.txt"), "1\n2\n");
});

for (const [state, script] of Object.entries({
  full: "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
  forbidden:
    "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })",
})) {
  browserTest(`when storage is ${state} the page says so and goes on`, async (context) => {
    await context.addInitScript(script);
    const ui = await withCronTab(context);
    await sees(ui.notices, "not being saved");
    assert.equal(await ui.run(NAMES), NIGHTLY);
  });
}

browserTest("work of a newer version is left alone, and damaged work is put aside", async (context) => {
  const ui = await open(context);
  /** @type {(text: string) => Promise<void>} */
  const reloadWith = async (text) => {
    await ui.page.evaluate(({ key, text }) => localStorage.setItem(key, text), { key: KEY, text });
    await ui.reload();
  };
  await reloadWith('{"version":99}');
  await sees(ui.notices, "newer playground");
  await ui.apply(ui.left);
  await ui.reload();
  assert.equal(await ui.page.evaluate((key) => localStorage.getItem(key), KEY), '{"version":99}');

  await reloadWith('{"version":1,"fil');
  await sees(ui.notices, "cannot be read");
  assert.equal(
    await ui.page.evaluate((key) => localStorage.getItem(`${key}.damaged`), KEY),
    '{"version":1,"fil',
  );
});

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

browserTest("work in format 1 stays readable", async (context) => {
  const objects = [
    { apiVersion: "v1", kind: "Namespace", metadata: { name: "default", uid: "1", resourceVersion: "1" } },
    {
      apiVersion: "v1",
      kind: "ConfigMap",
      metadata: { name: "kept", namespace: "default", uid: "2", resourceVersion: "2" },
    },
  ];
  const work = JSON.stringify({
    version: 1,
    files: [
      { name: "a.txt", text: "first", side: "left", shown: false },
      { name: "b.txt", text: "second", side: "left", shown: true },
    ],
    objects: objects.map((object) => `${JSON.stringify(object)}\n`).join(""),
    now_ms: 5,
    history: ["kubectl get configmap kept -o name"],
  });
  const ui = await open(context);
  await ui.page.evaluate(({ key, work }) => localStorage.setItem(key, work), { key: KEY, work });
  await ui.reload();
  await sees(ui.left.getByRole("textbox", { name: "b.txt" }), "second");
  await ui.prompt.press("ArrowUp");
  assert.equal(await ui.outputOf(() => ui.prompt.press("Enter")), "configmap/kept\n");
});
