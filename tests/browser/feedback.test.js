// What the page says and shows after an action, so that nobody has to look for its outcome.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "./elsewhere.js";
import { browserTest, open, sees } from "./harness.js";
import { drop, earlierState, eventually, reset } from "./saved.js";

/** @param {string} name */
const configMap = (name) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n`;

/**
 * Whether the middle of an element can be seen: it is neither scrolled away nor covered.
 * @param {import("playwright-core").Locator} locator
 */
function isInSight(locator) {
  return locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + Math.min(width / 2, 40), y + height / 2));
  });
}

browserTest(
  "on a phone, Apply brings its answer into view",
  async (context) => {
    const ui = await open(context);
    for (const pane of [ui.left, ui.right]) {
      await ui.page.evaluate(() => scrollTo(0, 0));
      assert.match(await ui.apply(pane), /created/);
      await eventually(async () => assert.ok(await isInSight(ui.log.locator(".stdout").last())));
    }
  },
  { viewport: { width: 375, height: 667 }, hasTouch: true },
);

browserTest("an object that is applied too early is told which CRD comes first", async (context) => {
  const ui = await open(context);
  assert.match(await ui.apply(ui.right), /no matches for kind/);
  await sees(ui.notices, "doesn't know CronTab yet. Apply its CRD first, which is in crd.yaml.");
  await ui.outputOf(() => ui.notices.getByRole("button", { name: "Apply the CRD" }).click());
  assert.match(await ui.apply(ui.right), /created/);

  await ui.run("kubectl delete -f crd.yaml");
  await ui.run("kubectl create -f crontab.yaml");
  await sees(ui.notices, "Apply its CRD first");
  // No file serves this version, so applying one would not help.
  await ui.write("crontab.yaml", "apiVersion: stable.example.com/v9\nkind: CronTab\nmetadata: {name: a}\n");
  assert.match(await ui.apply(ui.right), /no matches for kind/);
  await ui.run("true");
  assert.equal(await ui.notices.innerText(), "");
});

browserTest("a reset and a restore say what they did", async (context) => {
  const ui = await open(context);
  await ui.write("crontab.yaml", "mine: true");
  await reset(ui, /Empty the cluster/);
  await sees(ui.notices, "emptied the cluster, and kept your files");
  await ui.notices.getByRole("button", { name: "Dismiss" }).click();
  await reset(ui, /Start over/);
  await sees(ui.notices, "replaced your files with the example");
  await ui.notices.getByRole("button", { name: "Undo the reset" }).click();
  await sees(ui.editor("crontab.yaml"), "mine: true");

  const state = await earlierState(ui, "Before an earlier state was restored");
  await sees(state, "Replaces all files and the cluster");
  const time = await state.locator("time").innerText();
  await state.getByRole("button", { name: "Restore this state" }).click();
  await sees(ui.notices, `The files and the cluster were put back as they were at ${time}`);
  await sees(ui.editor("crontab.yaml"), "kind: CronTab");
});

browserTest("Apply all counts the files, and leads to the first that failed", async (context) => {
  const ui = await open(context);
  const names = ["a", "Bad", "c", "Worse", "e"];
  const files = Object.fromEntries(names.map((name) => [`maps/${name}.yaml`, configMap(name)]));
  await drop(ui, [join(temporaryFolder(files), "maps")]);
  const applyAll = ui.page.getByRole("button", { name: "Apply all" });
  await applyAll.click();
  await sees(ui.notices, "Files applied: 5 of 7. Not applied: maps/Bad.yaml and 1 more.");
  assert.equal(await ui.run("kubectl get configmap a c e -o name | wc -l"), "3\n");
  await ui.notices.getByRole("button", { name: "Show the file" }).click();
  await ui.page.waitForFunction(() => getSelection()?.toString() === "name: Bad");

  await ui.write("maps/Bad.yaml", configMap("good"));
  await ui.run("cp maps/a.yaml maps/Worse.yaml");
  await applyAll.click();
  await sees(ui.notices, "All 7 files were applied.");
  await sees(ui.notices, "maps/Worse.yaml and maps/a.yaml both define configmap/a");
  assert.doesNotMatch(await ui.notices.innerText(), /Not applied/);

  await ui.run(
    "echo 'kind: a: b' > maps/Bad.yaml; cp maps/a.yaml maps/a-2.yaml; echo 'data: {a: b}' >> maps/a-2.yaml",
  );
  await applyAll.click();
  await sees(ui.notices, "Files applied: 7 of 8. Not applied: maps/Bad.yaml.");
  await ui.run("kubectl delete configmap c");
  assert.doesNotMatch(await ui.notices.innerText(), /Files applied/);
});

browserTest("a large folder shows how far it has been read and validated", async (context) => {
  const ui = await open(context);
  const files = Array.from({ length: 250 }, (_, index) => [`maps/${index}.yaml`, configMap(`m${index}`)]);
  const shown = await ui.page.evaluateHandle(() => {
    const texts = new Set();
    const note = () => {
      for (const bar of document.querySelectorAll("progress")) texts.add(bar.labels[0]?.textContent);
    };
    new MutationObserver(note).observe(document.body, {
      subtree: true,
      childList: true,
      characterData: true,
    });
    return texts;
  });
  await drop(ui, [join(temporaryFolder(Object.fromEntries(files)), "maps")]);
  await ui.page.getByRole("treeitem", { name: /^maps/ }).waitFor();
  await ui.page.locator(".files[aria-busy=false]").waitFor();
  await ui.page.getByRole("progressbar").waitFor({ state: "detached" });
  const reading = [0, 100, 200].map((done) => `Reading files: ${done} of 250`);
  assert.deepEqual(await shown.evaluate((texts) => [...texts]), [
    "Looking for files…",
    ...reading,
    "Validating the files…",
  ]);
});

browserTest(
  "a recipe opens at its field, under a name that is not cut",
  async (context) => {
    const ui = await open(context);
    const catalog = readFileSync("web/src/examples/catalog.rs", "utf8");
    for (const file of readdirSync("static/recipes")) {
      const name = file.replace(".txt", "");
      const field = new RegExp(`"${name}" => Some\\(".*\\.(\\w+)"`).exec(catalog)?.[1];
      await ui.page.evaluate((name) => location.assign(`#example=${name}`), name);
      const line = ui.left.locator(".cm-line").filter({ hasText: new RegExp(`^ +${field}:`) });
      await eventually(async () => assert.ok(await isInSight(line), name));
      const clipped = await ui.page
        .locator(".unsaved > button, .lesson .action")
        .evaluateAll((all) => all.filter((button) => button.scrollWidth > button.clientWidth).length);
      assert.equal(clipped, 0, name);
    }
  },
  { viewport: { width: 1366, height: 700 } },
);

browserTest("a notice covers nothing, and goes when the work has moved on", async (context) => {
  const ui = await open(context);
  await ui.choose(ui.right, "File actions", "Delete");
  await sees(ui.notices, "crontab.yaml was deleted");
  const [panes, notices] = await Promise.all([
    ui.page.locator(".panes").boundingBox(),
    ui.notices.boundingBox(),
  ]);
  assert.ok(panes && notices && panes.y + panes.height <= notices.y + 0.5);
  for (let commands = 0; commands < 5; commands++) await ui.run("true");
  await sees(ui.notices, "crontab.yaml was deleted");
  await ui.run("true");
  assert.equal(await ui.notices.innerText(), "");
});

browserTest("a project opens with a CRD on the left and an object on the right", async (context) => {
  const ui = await open(context);
  const folder = temporaryFolder({
    "app/crds/kustomization.yaml": "resources: []\n",
    "app/crds/widgets.example.com.json": JSON.stringify({ kind: "CustomResourceDefinition" }, null, 2),
    "app/samples/one.yaml": configMap("one"),
  });
  await drop(ui, [join(folder, "app")]);
  await sees(ui.left.getByRole("tab", { selected: true }), "widgets….json");
  await sees(ui.right.getByRole("tab", { selected: true }), "one.yaml");
});
