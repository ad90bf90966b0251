import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { browserTest, open, sees } from "./harness.js";

const CRD = readFileSync("static/examples/crontab/crd.yaml", "utf8");

/** @param {string} spec */
const crontab = (spec) =>
  `apiVersion: stable.example.com/v1\nkind: CronTab\nmetadata: {name: a}\nspec:\n${spec}`;
const VALID = "  cronSpec: 1 2 3 4 5\n  image: a\n";

browserTest(
  "files are added, renamed, deleted and brought back, and the terminal shares them",
  async (context) => {
    const ui = await open(context);
    await ui.addFile("my notes.yaml", "a: 1\n");
    assert.equal(await ui.run("cat 'my notes.yaml'"), "a: 1\n");

    await ui.right.getByRole("tab", { name: "my notes.yaml" }).press("F2");
    await ui.page.getByLabel("File name").fill("crd.yaml");
    await ui.page.keyboard.press("Enter");
    await sees(ui.notices, "The name crd.yaml is taken");

    await ui.choose(ui.right, "File actions", "Delete");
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

browserTest("the label of a long line is in view, and covers no code", async (context) => {
  const ui = await open(context);
  await ui.write("crontab.yaml", crontab(`${VALID}  replicas: 15 # ${"and so on ".repeat(30)}`));
  await ui.page.keyboard.press("ControlOrMeta+Home");
  await ui.right.locator(".label-error").waitFor();
  await ui.page.waitForFunction(() => {
    const line = document.querySelector(".mark-error")?.closest(".cm-line")?.getBoundingClientRect();
    const label = document.querySelector(".label-error")?.getBoundingClientRect();
    return line && label && label.top >= line.bottom && label.right <= innerWidth;
  });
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

browserTest(
  "a fix whose first edit is near the end of a text that shrinks is made whole",
  async (context) => {
    const ui = await open(context);
    const head = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a";
    await ui.write("crontab.yaml", `${head}\n  creationTimestamp: "2026-01-01T00:00:00Z"\n  uid: x\n`);
    await ui.right.locator(".label-warning").first().click();
    await ui.right.getByRole("button", { name: "Remove the server's fields" }).first().click();
    assert.equal(await ui.run("cat crontab.yaml"), `${head}\n`);
  },
);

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

browserTest("Enter completes an unfinished word, and ends the line after a finished one", async (context) => {
  const ui = await open(context);
  await ui.write("crontab.yaml", "apiVersion: stable.example.com/v1\n");
  for (const [typed, option] of [
    ["kind: CronTab", /^CronTab/],
    ["meta", /^metadata/],
  ]) {
    await ui.page.keyboard.type(String(typed));
    await ui.right.getByRole("option", { name: option, selected: true }).waitFor();
    // CodeMirror ignores keys in a list that has only just opened.
    await ui.page.waitForTimeout(200);
    await ui.page.keyboard.press("Enter");
  }
  assert.match(await ui.run("cat crontab.yaml"), /\nkind: CronTab\nmetadata:/);

  await ui.write("crontab.yaml", "apiVersion: zoo.io/v1\n");
  await ui.page.keyboard.type("kind: Pet");
  await ui.right.getByRole("option", { name: /^P/, selected: true }).waitFor();
  await ui.page.waitForTimeout(200);
  await ui.page.keyboard.press("Enter");
  assert.equal(await ui.run("cat crontab.yaml"), "apiVersion: zoo.io/v1\nkind: Pet\n");
});

browserTest(
  "Tab passes through an editor, indents once one types, and leaves after Escape",
  async (context) => {
    const ui = await open(context);
    const before = await ui.run("cat crontab.yaml");
    const isInside = () => ui.editor("crontab.yaml").evaluate((editor) => editor === document.activeElement);
    await ui.right.getByRole("button", { name: "Apply" }).focus();
    while (!(await isInside())) await ui.page.keyboard.press("Tab");
    await ui.page.keyboard.press("Tab");
    assert.equal(await isInside(), false);
    assert.equal(await ui.run("cat crontab.yaml"), before);

    await ui.write("crontab.yaml", crontab(VALID));
    await ui.page.keyboard.press("Tab");
    await ui.page.keyboard.type("rep");
    await ui.right.getByRole("option", { name: /^replicas/ }).waitFor();
    await ui.page.keyboard.press("Escape");
    await ui.page.keyboard.press("Tab");
    assert.equal(await isInside(), false);
    assert.equal(await ui.run("cat crontab.yaml"), crontab(`${VALID}  rep`));
  },
);

browserTest(
  "on a phone, the editor of kubectl edit comes into view",
  async (context) => {
    const ui = await open(context);
    await ui.run("kubectl create configmap a");
    await ui.type("kubectl edit configmap a");
    await ui.page.waitForFunction(() => {
      const editor = document.activeElement?.closest(".pane")?.getBoundingClientRect();
      return editor && editor.top >= -1 && editor.top < innerHeight;
    });
  },
  { viewport: { width: 375, height: 700 } },
);

browserTest("a file is applied in the namespace of kubectl's context, or is not", async (context) => {
  const ui = await open(context);
  const applied = ui.right.locator(".verdict.good");
  await ui.apply(ui.left);
  await ui.apply(ui.right);
  await ui.run("kubectl create namespace team");
  await applied.waitFor();
  await ui.run("kubectl config set-context --current --namespace team");
  await applied.waitFor({ state: "hidden" });
  assert.match(await ui.apply(ui.right), /created/);
  await applied.waitFor();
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

browserTest("a dash is indented as the file's other lists are, and quotes close", async (context) => {
  const ui = await open(context);
  for (const indent of ["", "    "]) {
    const start = `first:\n${indent}- a\n`;
    await ui.write("crontab.yaml", start);
    await ui.page.keyboard.type('second:\n- name: "b"\nsize: 1\n- name: \'c');
    assert.equal(
      await ui.run("cat crontab.yaml"),
      `${start}second:\n${indent}- name: "b"\n${indent}  size: 1\n${indent}- name: 'c'`,
    );
  }
});

browserTest("text is replaced, a line is gone to, and descriptions fold at once", async (context) => {
  const ui = await open(context);
  await ui.editor("crontab.yaml").press("ControlOrMeta+f");
  await ui.page.keyboard.type("nightly");
  await ui.right.getByRole("textbox", { name: "Replace" }).pressSequentially("weekly");
  await ui.right.getByRole("button", { name: "Replace all" }).click();
  await sees(ui.right.locator(".cursor-path"), "CronTab weekly");
  assert.match(await ui.run("cat crontab.yaml"), /name: weekly/);

  await ui.editor("crd.yaml").press("Control+g");
  await ui.left.getByLabel("Go to line").fill(String(CRD.split("maximum: 10")[0]?.split("\n").length));
  await ui.page.keyboard.press("Enter");
  await sees(ui.left.locator(".cursor-path"), /^v1 › spec › replicas$/);

  const long = CRD.replace(
    /( *)description: .*/,
    `$1description: |\n$1  ${"Words. ".repeat(9)}\n$1  The end.`,
  );
  await ui.write("crd.yaml", long);
  await ui.page.keyboard.press("ControlOrMeta+Home");
  const end = ui.left.getByText("The end.");
  await end.waitFor();
  await ui.left.getByRole("button", { name: "Fold descriptions" }).click();
  await end.waitFor({ state: "detached" });
  assert.equal(await ui.run("cat crd.yaml"), long);
  await ui.left.getByRole("button", { name: "Unfold all" }).click();
  await end.waitFor();
});

browserTest("a rule has CEL's colours, and completes while its quote is open", async (context) => {
  const ui = await open(context);
  const withRule = (/** @type {string} */ rule) => CRD.replace("self.image == oldSelf.image", rule);
  await ui.write("crd.yaml", withRule(`"has(self.image) && size('a') > 0"`));
  await sees(ui.left.locator(".cel-function"), "size");
  await sees(ui.left.locator(".cel-string"), "'a'");

  await ui.write("crd.yaml", withRule('"1 > 0 && self'));
  await ui.left.getByRole("button", { name: "1 problem" }).waitFor();
  await ui.left.locator(".cm-line", { hasText: "- rule:" }).click();
  await ui.page.keyboard.press("End");
  await ui.page.keyboard.type(".");
  await ui.left.getByRole("option", { name: /^cronSpec/ }).waitFor();
});

browserTest("a file that is no manifest is plain text", async (context) => {
  const ui = await open(context);
  await ui.run("echo 'type Spec struct { Size: [' > types.go");
  await sees(ui.editor("types.go"), "type Spec");
  assert.equal(await ui.right.getByRole("button", { name: /Apply|problem/ }).count(), 0);
});

browserTest("typing at the end of a line keeps the line breaks around the rows below it", async (context) => {
  const ui = await open(context);
  const text = (/** @type {string} */ replicas) =>
    `apiVersion: stable.example.com/v1\nkind: CronTab\nspec:\n${VALID}  replicas: ${replicas}\n\nmetadata: {name: a}\n`;
  await ui.write("crontab.yaml", text("3"));
  await sees(ui.right.locator(".ghost"), "suspend: false");
  await ui.right.locator(".cm-line", { hasText: "replicas" }).click();
  await ui.page.keyboard.press("End");
  await ui.page.keyboard.type("1");
  await sees(ui.right.locator(".label-error"), "at most 10");
  await ui.page.keyboard.type("2");
  assert.equal(await ui.run("cat crontab.yaml"), text("312"));
});

browserTest("a click on a label under the pointer leaves one card", async (context) => {
  const ui = await open(context);
  await ui.write("crontab.yaml", crontab(`${VALID}  replicas: 11\n`));
  const label = ui.right.locator(".label-error");
  await label.hover();
  await ui.right.locator(".cm-tooltip-hover .card").waitFor();
  await label.click();
  await ui.right.locator(".cm-tooltip.card").waitFor();
  assert.equal(await ui.right.locator(".card").count(), 1);
});

browserTest("a renamed file keeps its undo history, and a new one gets the cursor", async (context) => {
  const ui = await open(context);
  await ui.write("crontab.yaml", "mistake: true");
  await ui.choose(ui.right, "File actions", "Rename…");
  await ui.page.getByLabel("File name").fill("job.yaml");
  await ui.page.keyboard.press("Enter");
  await ui.editor("job.yaml").press("ControlOrMeta+z");
  await sees(ui.editor("job.yaml"), "kind: CronTab");
  assert.match(await ui.run("cat job.yaml"), /kind: CronTab/);

  await ui.apply(ui.left);
  await ui.choose(ui.left, "File actions", "New CronTab, required fields");
  await ui.editor("crontab.yaml").and(ui.page.locator(":focus")).waitFor();
  assert.match(await ui.outputOf(() => ui.page.keyboard.press("Control+Enter")), /created/);

  // With a line selected, the first key would replace it.
  await ui.type("kubectl edit -f crontab.yaml");
  await ui.right.locator("[aria-label^=kubectl-edit]:focus").waitFor();
  assert.equal(await ui.page.evaluate(() => getSelection()?.toString()), "");
});

browserTest("a card stays while it is used, and goes when the editor is left", async (context) => {
  const ui = await open(context);
  await ui.write("crontab.yaml", crontab(`${VALID}  replicas: 99\n`));
  await ui.right.getByRole("button", { name: "1 problem" }).click();
  const card = ui.page.locator(".card");
  await card.locator("p").click();
  await card.getByText("Kubernetes says").click();
  await card.getByText("should be less than or equal to 10").waitFor();
  await ui.page.getByRole("button", { name: "Language" }).click();
  await card.waitFor({ state: "detached" });
});

browserTest("the label of a field that is struck through can be read", async (context) => {
  const ui = await open(context);
  await ui.write("crontab.yaml", crontab("  image: a\n").replace("spec:", "sepc:"));
  const label = ui.right.locator(".label", { hasText: "did you mean spec?" });
  // No property tells of a line that an ancestor draws. It stops only at a block.
  assert.equal(await label.evaluate((label) => getComputedStyle(label).display), "inline-block");
});

browserTest("an empty file says how to start, and an edit's tab names its object", async (context) => {
  const ui = await open(context);
  await ui.right.getByRole("button", { name: "New file" }).click();
  await sees(ui.editor("untitled.yaml"), "type kind: and press Ctrl+Space");
  await ui.editor("untitled.yaml").pressSequentially("kind: ");
  await ui.page.keyboard.press("Control+Space");
  await ui.page.getByRole("option", { name: /^CustomResourceDefinition/ }).waitFor();

  await ui.type("kubectl edit namespace default");
  await ui.right.getByRole("tab", { name: "namespace/default" }).waitFor();
});

browserTest("the CEL tab's help leads to its section of the manual", async (context) => {
  const ui = await open(context);
  await ui.page.getByRole("tab", { name: "CEL" }).click();
  const help = ui.page.getByRole("link", { name: "This tab in the manual" });
  const address = await help.and(ui.page.locator("[href*=cel]")).getAttribute("href");
  await ui.page.goto(new URL(String(address), ui.page.url()).href);
  await sees(ui.page.locator(":target"), "The CEL scratchpad");
});

browserTest("suggestions may arrive when a plain text has come into view", async (context) => {
  const ui = await open(context);
  await ui.addFile("notes.txt", "plain");
  await ui.right.getByRole("tab", { name: "crontab.yaml" }).click();
  await ui.write("crontab.yaml", crontab("  "));
  // The engine answers in order, so the end of a command shows that all else is answered.
  await ui.run("ls");
  await ui.editor("crontab.yaml").focus();
  await ui.right.getByRole("tab", { name: "notes.txt" }).evaluate((/** @type {HTMLElement} */ tab) => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (/** @type {Uint8Array} */ message) {
      Worker.prototype.postMessage = postMessage;
      queueMicrotask(() => tab.click());
      this.postMessage(message);
    };
  });
  await ui.page.keyboard.press("Control+Space");
  await ui.editor("notes.txt").waitFor();
  assert.equal(await ui.run("cat notes.txt"), "plain");
  assert.equal(await ui.page.getByRole("option").count(), 0);
});
