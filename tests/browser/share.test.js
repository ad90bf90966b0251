// Links, scenario files, Markdown and YAML.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runScenario } from "crd-playground";
import { linkTo, openAsStranger, temporaryFolder } from "./elsewhere.js";
import { browserTest, open, sees } from "./harness.js";
import {
  append,
  beginEdit,
  drop,
  eventually,
  holds,
  reset,
  restore,
  savedWork,
  untilSaved,
} from "./saved.js";

/** @typedef {import("./harness.js").Playground} Playground */

const IDENTITY = "kubectl get ct nightly -o jsonpath='{.metadata.uid} {.spec.replicas}'";
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

/** Links that released versions made. Add to them when the format changes, and never edit one. */
const FROZEN = JSON.parse(readFileSync("tests/browser/frozen-links.json", "utf8"));

/** @param {import("playwright-core").BrowserContext} context */
async function withCronTab(context) {
  const ui = await open(context);
  await ui.apply(ui.left);
  await ui.apply(ui.right);
  return ui;
}

/** @param {Playground} ui */
async function shareDialog(ui) {
  await ui.page.getByRole("button", { name: "Share", exact: true }).click();
  return ui.page.getByRole("dialog", { name: "Share" });
}

/**
 * @param {Playground} ui
 * @param {string} [choice]
 */
async function share(ui, choice) {
  const dialog = await shareDialog(ui);
  if (choice) await dialog.getByRole("radio", { name: choice }).check();
  const link = await dialog.getByRole("textbox", { name: "Link" }).inputValue();
  await ui.page.keyboard.press("Escape");
  return new URL(link).hash;
}

/** @type {(ui: Playground, button: string) => Promise<string>} */
async function download(ui, button) {
  const started = ui.page.waitForEvent("download");
  await ui.page.getByRole("button", { name: button }).click();
  return readFileSync(await (await started).path(), "utf8");
}

browserTest("a link rebuilds files, objects and terminals in a fresh profile", async (context) => {
  const ui = await withCronTab(context);
  await ui.type("kubectl get ct --watch");
  await sees(ui.log, "NAME");
  await ui.page.getByRole("button", { name: "New terminal" }).click();
  await ui.run(`kubectl patch ct nightly --type merge -p '{"spec":{"replicas":7}}'`);
  const identity = await ui.run(IDENTITY);
  await ui.addFile("내 메모.yaml", "-- terminal --\nnot: applied ✓");

  const other = await openAsStranger(await share(ui, "all files"));
  await sees(other.editor("내 메모.yaml"), /-- terminal --.*not: applied ✓/);
  await other.page.getByRole("tab", { name: /Terminal 1.*watching/ }).waitFor();
  assert.equal(await other.run(IDENTITY), identity);
});

browserTest(
  "without any command a link holds the files, and it opens on the author's tabs",
  async (context) => {
    const ui = await open(context);
    await ui.addFile("later.yaml", "apiVersion: v1\nkind: Namespace\nmetadata: {name: later}\n");
    await ui.page.getByRole("tab", { name: "crontab.yaml" }).click();
    const untouched = await openAsStranger(await share(ui));
    await untouched.page.getByRole("tab", { name: "later.yaml" }).waitFor();
    await sees(untouched.editor("crontab.yaml"), "nightly");

    await ui.run("kubectl apply -f crd.yaml -f later.yaml; cat crontab.yaml later.yaml; echo END");
    await ui.page.getByRole("tab", { name: "Objects" }).click();
    const played = await openAsStranger(await share(ui));
    await sees(played.log, /echo END.*END/s);
    await sees(played.editor("crontab.yaml"), "nightly");
    await played.page.getByRole("tabpanel", { name: "Objects" }).waitFor();
  },
);

browserTest("a link holds what came before a reload, with edits and undo", async (context) => {
  const ui = await withCronTab(context);
  await ui.type("kubectl edit ct nightly");
  const tab = ui.page.getByRole("textbox", { name: /^kubectl-edit/ });
  await sees(tab, "replicas: 3");
  await tab.getByText("replicas", { exact: true }).last().click();
  for (const key of ["End", "Backspace", "5", "ControlOrMeta+Enter"]) await ui.page.keyboard.press(key);
  await sees(ui.log, "nightly edited");
  await ui.run("kubectl delete ct nightly");
  await ui.page.getByRole("button", { name: "Undo" }).click();
  const identity = await ui.run(`${IDENTITY}; kubectl create namespace last -o name`);
  await ui.reload();

  const other = await openAsStranger(await share(ui));
  await sees(other.log, identity);
  assert.match(identity, / 5namespace/);
});

browserTest("a link holds the time in which an operator worked", async (context) => {
  const names = ["crd", "access", "operator", "pizza-order"].map((name) => `${name}.yaml`);
  const files = names.map((name) => `-- ${name} --\n${readFileSync(`static/examples/pizza-order/${name}`)}`);
  const commands = names.map((name) => `$ kubectl apply -f ${name}\n`);
  const ui = await open(context, linkTo([...files, "-- terminal --\n", ...commands].join("")));
  await sees(ui.log, "lunch created");
  await ui.choose(ui.flow, "Skip", "10 minutes");
  assert.match(await ui.run("kubectl get pizzaorders"), /DELIVERED/);
  await sees((await openAsStranger(await share(ui))).log, "DELIVERED");
});

browserTest("a link leaves the visitor's work alone, and can be added to it", async (context) => {
  const ui = await open(context);
  await ui.write("crontab.yaml", "mine: true");
  await untilSaved(ui, "mine: true");

  const link = await open(
    context,
    linkTo("-- crontab.yaml --\ntheirs: true\n-- terminal --\n$ kubectl create ns theirs"),
  );
  await sees(link.log, "namespace/theirs created");
  await link.write("crontab.yaml", "theirs: changed");
  await link.reload();
  await sees(link.editor("crontab.yaml"), "theirs: changed");
  assert.ok(!holds((await savedWork(link.page)).present, "theirs"));

  await link.choose(link.page, /kept apart/, /Add these files/);
  await link.page.getByRole("button", { name: "Keep both" }).click();
  await sees(link.editor("crontab-2.yaml"), "theirs: changed");
  await link.page.getByRole("tab", { name: "crontab.yaml" }).click();
  await sees(link.editor("crontab.yaml"), "mine: true");
});

for (const { format, fragment, file, text, prints } of FROZEN) {
  browserTest(`a link of format ${format} with ${file} still opens`, async (context) => {
    const ui = await open(context, fragment);
    await sees(ui.editor(file), text);
    await sees(ui.log, prints);
  });
}

browserTest("a bad link says what is wrong with it", async (context) => {
  const whole = linkTo(readFileSync("static/lessons/01-first-crd.txt", "utf8"));
  const cases = {
    "incomplete or damaged": [whole.slice(0, -200), whole.slice(0, -2), "#share=", "#share=1.%%%"],
    "made by a newer playground": [whole.replace("=1.", "=2.")],
    "This scenario is in format 4": [linkTo("#! scenario 4\n")],
    "more than 8 MiB": [linkTo(`-- a --\n${"a".repeat(300 << 20)}`)],
    "more than 2000 files and commands": [linkTo("$ ls\n".repeat(2001))],
    "more than 256 KiB of comments": [linkTo(`# ${"[".repeat(1 << 20)}`)],
  };
  const ui = await open(context);
  for (const [message, links] of Object.entries(cases)) {
    for (const link of links) {
      await ui.page.evaluate((link) => location.assign(link), link);
      await sees(ui.notices, message);
      await ui.notices.getByRole("button", { name: "Dismiss" }).click();
    }
  }
  assert.match(await ui.apply(ui.left), /created/);
});

browserTest("a stranger's prose stays text", async (context) => {
  const prose = "<img src=x onerror=alert(1)> [a](javascript:alert(1))";
  const ui = await open(context, linkTo(`# # <i>Title</i>\n# ${prose} **bold**\n$ ls`));
  const lesson = ui.page.getByRole("region", { name: "Lesson" });
  await sees(lesson, `<i>Title</i>${prose} bold`);
  assert.equal(await lesson.locator("img, a, i").count(), 0);
});

browserTest(
  "an export passes as a test and opens again; Markdown and YAML hold the same",
  async (context) => {
    const ui = await withCronTab(context);
    await ui.run(`kubectl patch ct nightly --type merge -p '{"spec":{"replicas":15}}'`);
    await ui.run("kubectl get ct");
    const dialog = await shareDialog(ui);

    const scenario = await download(ui, "Export scenario");
    assert.match(scenario, /^! .*less than or equal to 10\n\? 1$/m);
    assert.deepEqual(await runScenario(scenario), { commands: 4, mismatches: [] });

    await dialog.getByRole("button", { name: "Copy as Markdown" }).click();
    await sees(dialog, "on the clipboard");
    const markdown = await ui.page.evaluate(() => navigator.clipboard.readText());
    assert.match(markdown, /^`crd.yaml`:\n\n```yaml\n/);
    assert.match(markdown, /\$ kubectl apply -f crontab.yaml\ncrontab.stable.example.com\/nightly created\n/);

    const yaml = await download(ui, "Download YAML");
    assert.deepEqual(yaml.match(/^kind: .*/gm), ["kind: CustomResourceDefinition", "kind: CronTab"]);

    await dialog.getByRole("radio", { name: "Files only" }).check();
    assert.doesNotMatch(await download(ui, "Export scenario"), /^\$/m);

    const other = await openAsStranger("");
    await other.page.getByRole("button", { name: "Open…" }).click();
    const chooser = other.page.waitForEvent("filechooser");
    await other.page.getByRole("button", { name: "Choose files…" }).click();
    await (await chooser).setFiles({
      name: "bug.txt",
      mimeType: "text/plain",
      buffer: Buffer.from(scenario),
    });
    await sees(other.log, "less than or equal to 10");
    await other.page.getByRole("button", { name: "bug.txt · kept apart" }).waitFor();
  },
  CLIPBOARD,
);

browserTest(
  "the dialog leaves out an unused file unless asked, lists what goes in, and warns of a Secret",
  async (context) => {
    const ui = await withCronTab(context);
    await ui.addFile("secret.yaml", "apiVersion: v1\nkind: Secret\nstringData: {password: hunter2}\n");
    await ui.run("ls");
    await ui.page.getByRole("tab", { name: "crontab.yaml" }).click();
    const dialog = await shareDialog(ui);
    await sees(dialog, "No Secret was found");
    await sees(dialog.getByRole("list", { name: "left out" }), "secret.yaml");
    for (const form of ["Export scenario", "Download YAML"])
      assert.doesNotMatch(await download(ui, form), /hunter2/);

    await dialog.getByRole("radio", { name: "all files" }).check();
    await sees(dialog.getByRole("alert"), /holds a Secret.*secret.yaml/);
    await dialog.getByText("What goes in (files: 3, commands: 3)").click();
    await sees(dialog.getByRole("list", { name: "What goes in" }), /crd.yaml.*crontab.yaml.*secret.yaml/);
    assert.match(await download(ui, "Export scenario"), /hunter2/);
    await ui.page.keyboard.press("Escape");

    await ui.run("rm secret.yaml");
    await sees(await shareDialog(ui), "No Secret was found");
    assert.doesNotMatch(await download(ui, "Export scenario"), /hunter2/);
  },
);

browserTest("work from two tabs is shared as it stands, and both sides are told", async (context) => {
  const ui = await withCronTab(context);
  await untilSaved(ui, '"nightly"');
  await (await open(context)).run("kubectl create namespace elsewhere");
  await ui.page.bringToFront();
  await eventually(async () => assert.match(await ui.run("kubectl get ns -o name"), /elsewhere/));
  const identity = await ui.run(IDENTITY);
  await sees(await shareDialog(ui), "can't be played again with the same result");
  await ui.page.keyboard.press("Escape");

  const other = await openAsStranger(await share(ui));
  await sees(other.log, /cannot be played again.*namespace\/elsewhere/s);
  assert.equal(await other.run(IDENTITY), identity);
});

browserTest("a link and a scenario file that the first release made still open", async (context) => {
  const { fragment, scenario, prints } = JSON.parse(readFileSync("tests/browser/frozen-shares.json", "utf8"));
  for (const address of [fragment, linkTo(scenario)]) await sees((await open(context, address)).log, prints);
  assert.deepEqual((await runScenario(scenario)).mismatches, []);
});

browserTest(
  "cases and the author's files in view go in, and the YAML has all that is listed",
  async (context) => {
    const ui = await withCronTab(context);
    await append(ui, "crontab.yaml", "# not applied");
    await ui.addFile(
      "cases.yaml",
      "# should fail: no spec\napiVersion: stable.example.com/v1\nkind: CronTab\n",
    );
    await ui.addFile("private.yaml", "password: hunter2");
    await ui.addFile("seen.yaml", "kind: Secret");
    const dialog = await shareDialog(ui);
    await sees(dialog.getByRole("alert"), /holds a Secret.*seen.yaml/);
    const leftOut = dialog.getByRole("list", { name: "2 files is left out" }).getByRole("listitem");
    assert.deepEqual(await leftOut.allTextContents(), ["crontab.yaml", "private.yaml"]);
    const yaml = await download(ui, "Download YAML");
    assert.match(yaml, /name: nightly/);
    assert.doesNotMatch(yaml, /hunter2|not applied/);
    await ui.page.keyboard.press("Escape");

    const other = await openAsStranger(await share(ui));
    await sees(other.editor("seen.yaml"), "kind: Secret");
    assert.equal(await other.run("ls"), "cases.yaml\ncrd.yaml\ncrontab.yaml\nseen.yaml\n");
  },
);

browserTest("all that is left out is named, and an unchanged file of a folder stays out", async (context) => {
  const ui = await withCronTab(context);
  const names = Array.from(
    { length: 9 },
    (_, index) => `a folder with a long name/and a long file ${index}.txt`,
  );
  const folder = temporaryFolder(Object.fromEntries(names.map((name) => [name, "text"])));
  await drop(ui, [join(folder, "a folder with a long name")]);
  await ui.right.getByRole("textbox", { name: "long file" }).waitFor();
  await ui.reload();
  const list = (await shareDialog(ui)).getByRole("list", { name: "9 files is left out" });
  assert.ok(await list.evaluate((list) => list.scrollHeight <= list.clientHeight));
});

browserTest(
  "a file that was changed and changed back counts as used, after a restore too",
  async (context) => {
    const ui = await open(context);
    await ui.editor("crd.yaml").press("ControlOrMeta+End");
    await ui.page.keyboard.type("# mine");
    await ui.apply(ui.left);
    await ui.editor("crd.yaml").press("!");
    await ui.apply(ui.right);
    await ui.editor("crd.yaml").press("Backspace");
    await reset(ui, /Start over/);
    await restore(ui, "Before a reset");
    await sees(ui.editor("crd.yaml"), "# mine");
    const dialog = await shareDialog(ui);
    await dialog.getByRole("textbox", { name: "Link" }).waitFor();
    assert.doesNotMatch(await dialog.innerText(), /left out|that they used/);
    assert.match(await download(ui, "Export scenario"), /# mine/);
  },
);

browserTest("Share says that the CEL tab's texts stay behind, if that tab is in view", async (context) => {
  const ui = await open(context);
  for (const [name, count] of Object.entries({ CEL: 1, Request: 0 })) {
    await ui.page.getByRole("tab", { name }).click();
    await ui.page.getByRole("button", { name: "Share" }).click();
    const dialog = ui.page.getByRole("dialog");
    await sees(dialog, "What goes in");
    assert.equal(await dialog.getByText("typed in the CEL tab is left out").count(), count);
    await ui.page.keyboard.press("Escape");
  }
});

browserTest("Share that is pressed while the work loads shares that work as usual", async (context) => {
  const ui = await withCronTab(context);
  await ui.addFile("private.txt", "mine");
  await ui.right.getByRole("tab", { name: "crontab.yaml" }).click();
  /** @type {Promise<import("playwright-core").Route>} */
  const held = new Promise((hold) => context.route("**/lessons/*.txt", hold));
  // The lesson never comes, and the page falls back on the saved work.
  await ui.page.evaluate(() => history.replaceState(null, "", "#lesson=first-crd"));
  await ui.reload();
  const dialog = await shareDialog(ui);
  await (await held).abort();
  await sees(dialog.getByRole("list", { name: "is left out" }), "private.txt");
  await sees(dialog, "commands: 2");
});

browserTest("a file that a reload made of an open edit is one that no command used", async (context) => {
  const ui = await withCronTab(context);
  await beginEdit(ui, "# half done");
  await ui.reload();
  await ui.right.getByRole("tab", { name: "crontab.yaml" }).click();
  const dialog = await shareDialog(ui);
  await sees(dialog.getByRole("list", { name: "is left out" }), "kubectl-edit-");
  await sees(dialog, "commands: 3");
  assert.doesNotMatch(await dialog.innerText(), /can't be played again/);
});
