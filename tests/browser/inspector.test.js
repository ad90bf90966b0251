// The inspector's tabs, on the example that the page opens with.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import axe from "axe-core";
import { browserTest, open, sees } from "./harness.js";
import { savedWork, untilSaved } from "./saved.js";

/** @typedef {import("./harness.js").Playground} Playground */

const KEY = "crd-playground.work";
const crd = readFileSync("static/examples/crontab/crd.yaml", "utf8");
const cronTab = readFileSync("static/examples/crontab/crontab.yaml", "utf8");

/** Opens a tab, and returns its panel. @type {(ui: Playground, name: string) => Promise<import("playwright-core").Locator>} */
async function tab(ui, name) {
  if (["Schema", "Access", "Audit"].includes(name)) await ui.choose(ui.page, "More tabs", name);
  else await ui.page.getByRole("tab", { name, exact: true }).click();
  return ui.page.getByRole("tabpanel", { name });
}

/** @param {import("playwright-core").BrowserContext} context */
async function withExampleApplied(context) {
  const ui = await open(context);
  await ui.run("kubectl apply -f crd.yaml && kubectl apply -f crontab.yaml");
  return ui;
}

browserTest("Request links an error to its lines, and a stage shows its diff", async (context) => {
  const ui = await withExampleApplied(context);
  await ui.write("crontab.yaml", cronTab.replace("replicas: 3", "replicas: 15"));
  await ui.apply(ui.right);
  const panel = await tab(ui, "Request");
  await sees(panel, "spec.replicas may be at most 10");
  await ui.page.getByRole("button", { name: "Enlarge the inspector" }).click();
  await panel.getByRole("button", { name: "crd.yaml:47" }).click();
  await ui.page.waitForFunction(() => getSelection()?.toString() === "maximum: 10");

  await tab(ui, "Audit");
  await ui.stage("Prune, default").click();
  await sees(panel.getByRole("deletion"), "replicas: 3");
  await sees(panel.getByRole("insertion"), "replicas: 15");
});

browserTest("a case reruns as the CRD is edited, survives a reload, and is exported", async (context) => {
  const ui = await open(context);
  await ui.write("crontab.yaml", cronTab.replace("replicas: 3", "replicas: 15"));
  const panel = await tab(ui, "Cases");
  await ui.choose(panel, "Add crontab.yaml as a case", "Creating it should fail");
  await ui.page.getByLabel("What the case shows").fill("<img src=x> too many");
  await ui.page.keyboard.press("Enter");
  await sees(panel.getByRole("rowheader"), "<img src=x> too many");
  await sees(panel, /1 rule that no case makes fail.*never runs/);
  await panel.getByRole("button", { name: "✓ fails" }).press("Enter");
  await sees(panel, "may be at most 10");

  await ui.write("crd.yaml", crd.replace("maximum: 10", "maximum: 20"));
  await sees(panel, "1 not as expected");
  await ui.reload();
  await sees(await tab(ui, "Cases"), "✕ passes");

  const download = ui.page.waitForEvent("download");
  await panel.getByRole("button", { name: "Export as a scenario" }).click();
  assert.match(readFileSync(await (await download).path(), "utf8"), /kubectl create -f case-1.yaml.*\n\? 1/);
});

browserTest("Objects follows etcd", async (context) => {
  const ui = await withExampleApplied(context);
  const panel = await tab(ui, "Objects");
  await sees(panel, "2 listed");
  await panel.getByRole("listbox", { name: "Objects" }).press("Enter");
  await sees(panel, /crontabs\/default\/nightly.*Who manages each field/s);
  await ui.run("kubectl delete crontab nightly");
  await sees(panel, "The object is gone");
  await panel.getByRole("button", { name: "Objects" }).press("Escape");
  await panel.locator("[role=listbox]:focus").waitFor();
});

browserTest("of 5,000 objects only a window is drawn", async (context) => {
  const earlier = await withExampleApplied(context);
  await untilSaved(earlier, '"name":"nightly"');
  const entries = Object.entries((await savedWork(earlier.page)).present);
  const stored = entries.filter(([key]) => key.startsWith("object/")).map(([, json]) => json);
  await earlier.page.close();
  const jobs = Array.from({ length: 5000 }, (_, n) => ({
    apiVersion: "stable.example.com/v1",
    kind: "CronTab",
    metadata: { name: `job-${1000 + n}`, namespace: "default", uid: `uid-${n}`, resourceVersion: "1" },
  }));
  const objects = [...stored, ...jobs.map((job) => JSON.stringify(job))].join("\n");
  const work = { version: 1, files: [], objects, now_ms: 0, history: [] };
  await context.addInitScript(
    ([key = "", json = ""]) => location.host && localStorage.setItem(key, json),
    [KEY, JSON.stringify(work)],
  );

  const panel = await tab(await open(context), "Objects");
  const list = panel.getByRole("listbox", { name: "Objects" });
  await panel.getByLabel("Search").fill("job-");
  await sees(panel, "5000 listed");
  await list.press("End");
  await sees(list.getByRole("option", { selected: true }), "job-5999");
  assert.ok((await list.getByRole("option").count()) <= 100);
  await panel.getByLabel("Search").fill("job-4321");
  await sees(list.getByRole("option"), "job-4321");
});

browserTest("Schema is walked by keyboard, evaluates CEL and previews the columns", async (context) => {
  const ui = await open(context);
  const panel = await tab(ui, "Schema");
  const tree = panel.getByRole("tree");
  await sees(tree, "maximum: 10");
  await tree.press("ArrowDown");
  await tree.press("ArrowLeft");
  await sees(panel, "2 listed");
  await tree.locator("[aria-expanded=false] .twisty").click();
  await sees(panel, "6 listed");
  await tree.press("Enter");
  await panel.getByRole("button", { name: "Try CEL here" }).click();
  await ui.page.getByRole("textbox", { name: "Expression" }).fill("self.replicas * 14");
  await sees(ui.page.getByRole("tabpanel", { name: "CEL" }), /Result42Type int/);
  await tab(ui, "Upgrade");
  await sees(await tab(ui, "CEL"), /Result42/);

  await tab(ui, "Schema");
  await panel.getByLabel("View").selectOption("Printer columns");
  await ui.write("crd.yaml", crd.replace("name: Schedule", "name: When"));
  await sees(panel.getByRole("table"), /WHEN.*0 3 \* \* \*/);
});

browserTest("an expression completes, outlasts a broken CRD, and is added as a rule", async (context) => {
  const ui = await open(context);
  const panel = await tab(ui, "CEL");
  await panel.getByRole("textbox", { name: "Expression" }).pressSequentially("self.rep");
  await ui.page.getByRole("option", { name: /^replicas/ }).click();
  await sees(panel, /Result3/);
  await panel.getByRole("button", { name: "Add as a rule" }).click();
  await sees(ui.notices, "A rule must give true or false");

  await ui.write("crd.yaml", `${crd}  broken: [`);
  await ui.left.getByRole("button", { name: "1 problem" }).waitFor();
  await panel.getByRole("textbox", { name: "Expression" }).fill("self.replicas % 2 == 0");
  await sees(panel, /Resultfalse/);
  await ui.write("crd.yaml", crd);
  assert.equal(await ui.run("cat crd.yaml"), crd);
  await panel.getByRole("button", { name: "Add as a rule" }).click();
  await ui.right.getByRole("button", { name: "1 problem" }).waitFor();
  await ui.apply(ui.left);
  assert.match(await ui.apply(ui.right), /failed rule: self.replicas % 2 == 0/);
});

browserTest(
  "the CEL tab takes a self of several lines, and keeps its texts over a reload",
  async (context) => {
    const ui = await open(context);
    const panel = await tab(ui, "CEL");
    await panel.getByRole("textbox", { name: "Expression" }).fill("self.image + string(self.replicas)");
    await panel
      .getByRole("textbox", { name: "self", exact: true })
      .pressSequentially("replicas: 2\nimage: mine");
    await sees(panel, 'Result"mine2"');
    await ui.reload();
    await sees(await tab(ui, "CEL"), 'Result"mine2"');
  },
);

browserTest("a watch that Undo ends is not explained as an unknown kind", async (context) => {
  const ui = await withExampleApplied(context);
  await ui.type("kubectl get crontabs --watch");
  await sees(ui.log, /NAME.*nightly/s);
  await ui.page.getByRole("button", { name: "Undo" }).click();
  await sees(await tab(ui, "Request"), "The server accepted the watch");
});

browserTest("Access explains a cell, and follows the acting user", async (context) => {
  const ui = await withExampleApplied(context);
  await ui.run("kubectl create role r --verb=get --resource=crontabs");
  await ui.run("kubectl create rolebinding r --role=r --user=ada");
  const panel = await tab(ui, "Access");
  await panel.getByRole("row", { name: /^ada/ }).getByRole("button", { name: "yes" }).press("ArrowRight");
  await ui.page.keyboard.press("Enter");
  await sees(panel, 'It lacks the verb "list"');
  await ui.choose(ui.page, "as kubernetes-admin", "ada");
  await sees(panel, "ada (acting)");
});

browserTest("Upgrade follows the editor, and Audit follows reads", async (context) => {
  const ui = await withExampleApplied(context);
  await ui.write("crd.yaml", crd.replace("maximum: 10", "maximum: 2"));
  await sees(await tab(ui, "Upgrade"), /1 breaking change.*default\/nightly breaks the schema/);

  const panel = await tab(ui, "Audit");
  await panel.getByLabel("Which events").selectOption("Refusals");
  await ui.run("kubectl get crontabs --as=eve");
  await panel.getByRole("option", { name: /list crontabs.*eve.*403/ }).click();
  await sees(panel, "username: eve");
});

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  /** @param {import("playwright-core").BrowserContext} context */
  const check = async (context) => {
    const ui = await withExampleApplied(context);
    await ui.write("crontab.yaml", `# should fail\n${cronTab}`);
    const awaited = {
      Request: "accepted",
      Cases: "✕",
      CEL: "Result",
      Objects: "nightly",
      Schema: "replicas",
      Access: "yes",
      Upgrade: "No breaking",
      Audit: "create",
    };
    for (const [name, text] of Object.entries(awaited)) {
      await sees(await tab(ui, name), text);
      assert.equal(await ui.page.evaluate(() => document.documentElement.scrollWidth), 375);
      /** @type {import("axe-core").AxeResults} */
      const { violations } = await ui.page.evaluate(`${axe.source}; axe.run(".inspector")`);
      assert.deepEqual(
        violations.map(({ id }) => `${name}: ${id}`),
        [],
      );
    }
  };
  browserTest(`every tab fits 375 px and has no axe finding in ${colorScheme}`, check, {
    colorScheme,
    viewport: { width: 375, height: 800 },
  });
}
