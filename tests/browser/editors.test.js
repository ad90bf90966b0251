import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { browserTest, open, sees } from "./harness.js";

const CRD = readFileSync("static/examples/crontab/crd.yaml", "utf8");

/** @param {string} spec */
const crontab = (spec) =>
  `apiVersion: stable.example.com/v1\nkind: CronTab\nmetadata: {name: a}\nspec:\n${spec}`;
const VALID = "  cronSpec: 1 2 3 4 5\n  image: a\n";

browserTest(
  "files are added, renamed, closed and brought back, and the terminal shares them",
  async (context) => {
    const ui = await open(context);
    await ui.addFile("my notes.yaml", "a: 1\n");
    assert.equal(await ui.run("cat 'my notes.yaml'"), "a: 1\n");

    await ui.right.getByRole("tab", { name: "my notes.yaml" }).press("F2");
    await ui.page.getByLabel("File name").fill("crd.yaml");
    await ui.page.keyboard.press("Enter");
    await sees(ui.notices, "The name crd.yaml is taken");

    await ui.right.getByRole("tab", { name: "my notes.yaml" }).press("Delete");
    assert.doesNotMatch(await ui.run("ls"), /notes/);
    await ui.notices.getByRole("button", { name: "Bring it back" }).click();
    await ui.run("echo 'b: 2' >> 'my notes.yaml'");
    await sees(ui.editor("my notes.yaml"), /a: 1.*b: 2/);
  },
);

browserTest("bad input gets kubectl's message, and the text stays", async (context) => {
  const ui = await open(context);
  await ui.write("crontab.yaml", "kind: [\n");
  const printed = await ui.outputOf(() => ui.editor("crontab.yaml").press("Control+Enter"));
  assert.match(printed, /^error: error parsing crontab.yaml: error converting YAML to JSON/);
  assert.equal(await ui.run("cat crontab.yaml"), "kind: [\n");
  await ui.right.getByRole("button", { name: "1 problem" }).waitFor();
});

browserTest(
  "an error is marked against the unapplied CRD, after wide text, and links to its line",
  async (context) => {
    const ui = await open(context);
    await ui.write(
      "crontab.yaml",
      crontab('  {image: "日本語 한국어 😀", replicas: 15, cronSpec: 1 2 3 4 5}\n'),
    );
    const mark = ui.right.locator(".mark-error");
    await sees(mark, /^15$/);
    await sees(ui.right.locator(".label-error"), "at most 10");

    await mark.hover();
    await ui.right.getByText("Kubernetes says").click();
    await sees(ui.right.locator(".card pre"), "spec.replicas in body should be less than or equal to 10");
    await ui.right.getByRole("button", { name: /^crd.yaml:\d+$/ }).click();
    await sees(ui.left.locator(".linked"), "maximum: 10");

    await ui.write("crd.yaml", CRD.replace("maximum: 10", "maximum: 20"));
    await mark.waitFor({ state: "detached" });
  },
);

browserTest("the label of a long line stays in the pane, and off the cursor", async (context) => {
  const ui = await open(context);
  await ui.write("crontab.yaml", crontab(`${VALID}  replicas: 15 # ${"and so on ".repeat(30)}`));
  const label = ui.right.locator(".label-error");
  await label.waitFor();

  await ui.page.waitForFunction(() => {
    const cursor = getSelection()?.getRangeAt(0).getBoundingClientRect();
    const label = document.querySelector(".label-error")?.getBoundingClientRect();
    return cursor && label && cursor.right <= label.left && label.right <= innerWidth;
  });
  await ui.page.keyboard.press("ControlOrMeta+Home");
  await ui.page.waitForFunction(
    () => Number(document.activeElement?.closest(".cm-scroller")?.scrollLeft) < 10,
  );
  const box = await label.boundingBox();
  assert.ok(box && box.x + box.width <= 1440, JSON.stringify(box));
});

browserTest("the selected tab stays in view when its row shrinks", async (context) => {
  const ui = await open(context);
  await ui.run("echo > a-rather-long-name.yaml; echo > a-long-name.yaml; echo > the-last-of-them.yaml");
  await ui.page.setViewportSize({ width: 900, height: 700 });
  await ui.page.waitForFunction(() => {
    const tab = document.querySelector("[aria-label='Right editor'] [aria-selected=true]");
    const [own, row] = [tab, tab?.parentElement].map((node) => node?.getBoundingClientRect());
    return tab?.textContent === "the-last-of-them.yaml" && own && row && own.right <= row.right + 1;
  });
});

browserTest("defaults, pruned fields, costs and the applied state show", async (context) => {
  const ui = await open(context);
  await sees(ui.right.locator(".ghost"), "suspend: false");
  await ui.apply(ui.left);
  await sees(ui.left, "● applied");
  await ui.editor("crd.yaml").press("ControlOrMeta+End");
  await sees(ui.left.locator(".label-note"), /cost \d+/);
  await ui.write("crontab.yaml", crontab(`${VALID}  colour: red\n`));
  await sees(ui.right.locator(".mark-pruned"), "colour");
});

browserTest("a misspelt field is fixed from the keyboard", async (context) => {
  const ui = await open(context);
  await ui.write("crontab.yaml", crontab(`${VALID}  replikas: 2\n`));
  await sees(ui.right.locator(".mark"), "replikas");
  await ui.page.keyboard.press("ArrowUp");
  await ui.page.keyboard.press("ControlOrMeta+.");
  await ui.right.locator(".card button:focus").press("Enter");
  assert.equal(await ui.run("cat crontab.yaml"), crontab(`${VALID}  replicas: 2\n`));
});

browserTest("fields complete and explain themselves", async (context) => {
  const ui = await open(context);
  await ui.right.getByText("cronSpec").hover();
  await sees(ui.right.locator(".card"), "When to run, as five cron fields.");

  await ui.write("crontab.yaml", crontab(`${VALID}  `));
  await ui.page.keyboard.type("rep");
  await ui.right.getByRole("option", { name: /^replicas/ }).click();
  await ui.page.keyboard.type("2");
  assert.equal(await ui.run("cat crontab.yaml"), crontab(`${VALID}  replicas: 2`));
});

browserTest("a new object is made from the CRD", async (context) => {
  const ui = await open(context);
  await ui.apply(ui.left);
  await ui.choose(ui.left, "File actions", "New CronTab, all fields");
  await sees(ui.editor("crontab-2.yaml"), /kind: CronTab.*replicas/);
});

browserTest(
  "Enter indents as YAML needs, and keys, strings and constants are told apart",
  async (context) => {
    const ui = await open(context);
    await ui.write("crontab.yaml", "");
    await ui.page.keyboard.type(
      "list:\n- url: http://a#b # note\nflow: {'k': [1, two], n: \"3\"}\ntext: |\nno: key",
    );
    assert.equal(
      await ui.run("cat crontab.yaml"),
      "list:\n  - url: http://a#b # note\n    flow: {'k': [1, two], n: \"3\"}\n    text: |\n      no: key",
    );
    /** @param {string} kind */
    const coloured = (kind) => ui.right.locator(`.yaml-${kind}`).allTextContents();
    assert.deepEqual(await coloured("key"), ["list", "url", "flow", "'k'", "n", "text"]);
    assert.deepEqual(await coloured("string"), ['"3"', "      no: key"]);
    assert.deepEqual(await coloured("constant"), ["1"]);
    assert.deepEqual(await coloured("comment"), ["# note"]);
  },
);
