// Nothing that was typed or dropped is lost: to a reload, a reset, another tab or a lesson.
import assert from "node:assert/strict";
import { join } from "node:path";
import { linkTo, temporaryFolder } from "./elsewhere.js";
import { browserTest, open, sees } from "./harness.js";
import {
  append,
  beginEdit,
  comeBack,
  dismiss,
  drop,
  earlierState,
  eventually,
  holds,
  leave,
  openText,
  reset,
  restore,
  savedWork,
  untilSaved,
} from "./saved.js";

const NAMES = "kubectl get crontabs -o name";
const NIGHTLY = "crontab.stable.example.com/nightly\n";
const CHANGED = "Another tab changed the cluster";

/** @param {import("playwright-core").BrowserContext} context */
async function withCronTab(context) {
  const ui = await open(context);
  await ui.run("kubectl apply -f crd.yaml; kubectl apply -f crontab.yaml");
  return ui;
}

browserTest("a reload keeps files, commands, the user, and objects to the byte", async (context) => {
  const ui = await withCronTab(context);
  await ui.run("kubectl get crontab nightly -o yaml > saved.yaml");
  const everything = await ui.run("kubectl get crd,crontabs,namespaces -o yaml");
  await ui.addFile("late.yaml", "typed: just now");
  await ui.reload();
  await sees(ui.editor("late.yaml"), "typed: just now");
  await ui.prompt.press("ArrowUp");
  assert.equal(await ui.outputOf(() => ui.prompt.press("Enter")), everything);
  assert.match(await ui.run("kubectl replace -f saved.yaml"), /replaced/);

  await ui.choose(ui.page, "as kubernetes-admin", "Another user…");
  await ui.page.getByLabel("User name").fill("jane");
  await ui.page.keyboard.press("Enter");
  await ui.reload();
  assert.match(await ui.run(NAMES), /User "jane" cannot list/);
});

browserTest("the last key and the last object are saved as the page goes, with no timer", async (context) => {
  const ui = await open(context);
  await ui.page.evaluate(
    "{ const set = setTimeout; setTimeout = (act, ms) => ms >= 100 ? 0 : set(act, ms) }",
  );
  await ui.run("kubectl create configmap hasty");
  await untilSaved(ui, '"name":"hasty"');
  for (const event of ["beforeunload", "pagehide", "visibilitychange"]) {
    await append(ui, "crontab.yaml", `# before ${event}`);
    await ui.page.evaluate((event) => document.dispatchEvent(new Event(event, { bubbles: true })), event);
    await untilSaved(ui, `before ${event}`);
  }
});

browserTest(
  "the last key is saved even if the browser aborts the closing page's transaction",
  async (context) => {
    const ui = await open(context);
    await ui.page.evaluate(`{
    const set = setTimeout;
    setTimeout = (act, ms) => ms >= 100 ? 0 : set(act, ms);
    IDBTransaction.prototype.commit = IDBTransaction.prototype.abort;
  }`);
    await append(ui, "crontab.yaml", "# last key");
    await ui.reload();
    assert.match(await ui.run("cat crontab.yaml"), /# last key/);
    assert.doesNotMatch(await ui.page.evaluate(() => Object.keys(localStorage).join()), /unsent/);
  },
);

browserTest("a page that returns from the back/forward cache keeps what another tab did", async (context) => {
  const first = await open(context);
  await first.run("kubectl create configmap first");
  await untilSaved(first, '"name":"first"');
  await leave(first);
  const second = await open(context);
  await second.run("kubectl create configmap second");
  await untilSaved(second, '"name":"second"');
  await second.page.close();

  assert.ok(await comeBack(first), "the page was loaded anew");
  await first.run("kubectl create configmap third");
  await first.reload();
  assert.match(await first.run("kubectl get configmaps -o name"), /first\n.*second\n.*third\n/s);
});

browserTest(
  "bringing a reset back keeps what was typed since, and is saved for both tabs",
  async (context) => {
    const ui = await withCronTab(context);
    const other = await open(context);
    await reset(ui, /Empty the cluster/);
    assert.match(await ui.run(NAMES), /doesn't have a resource type/);
    await append(ui, "crontab.yaml", "# typed after the reset");
    await ui.notices.getByRole("button", { name: "Undo the reset" }).click();

    for (const tab of [ui, other]) await eventually(async () => assert.equal(await tab.run(NAMES), NIGHTLY));
    for (const tab of [ui, other]) await tab.page.close();
    const later = await open(context);
    assert.equal(await later.run(NAMES), NIGHTLY);
    assert.match(await later.run("cat crontab.yaml"), /typed after the reset/);
  },
);

browserTest("the way back outlasts a second reset, four deleted files and a reload", async (context) => {
  const ui = await withCronTab(context);
  await append(ui, "crontab.yaml", "# mine");
  await reset(ui, /Start over/);
  await dismiss(ui, "was reset");
  await reset(ui, /Start over/);
  const names = ["a", "b", "c", "d"];
  await ui.run(names.map((name) => `echo text of ${name} > ${name}.txt`).join("; "));
  for (const name of names) {
    await ui.page.getByRole("tab", { name: `${name}.txt` }).click();
    await ui.choose(ui.right, "File actions", "Delete");
  }
  await ui.reload();

  const state = await earlierState(ui, "Before a.txt was deleted");
  await state.getByRole("button", { name: "Bring back a.txt" }).click();
  assert.equal(await ui.run("ls; cat a.txt"), "a.txt\ncrd.yaml\ncrontab.yaml\ntext of a\n");
  await restore(ui, "Before a reset", 1);
  assert.equal(await ui.run(NAMES), NIGHTLY);
  assert.match(await ui.run("cat crontab.yaml"), /# mine/);
});

browserTest("another tab leaves this one's edit, undo, terminal and user alone", async (context) => {
  const first = await withCronTab(context);
  await first.run("kubectl create clusterrolebinding jane --clusterrole cluster-admin --user jane");
  await first.choose(first.page, "as kubernetes-admin", "jane");
  await first.type("kubectl edit crontab nightly");
  const edit = first.right.getByRole("textbox");
  await sees(edit, "Edit the object below");
  await edit.press("ControlOrMeta+End");
  await first.page.keyboard.insertText("  suspendTypedHere: true\n");

  const second = await open(context);
  await append(second, "crd.yaml", "#");
  await untilSaved(second, "\n#");
  await second.run("echo > arrived.txt");
  await first.page.getByRole("tab", { name: "arrived.txt" }).waitFor();
  assert.doesNotMatch(await first.log.innerText(), new RegExp(CHANGED));
  await second.run("kubectl create configmap second");
  await sees(first.log, CHANGED);

  await sees(first.log, "nightly created");
  await first.page.getByRole("button", { name: "as jane" }).waitFor();
  await sees(edit, "suspendTypedHere");
  await first.right.getByRole("button", { name: "Cancel" }).click();
  assert.equal(await first.run("kubectl get configmap second -o name"), "configmap/second\n");
  assert.ok(await first.page.getByRole("button", { name: "Undo" }).isEnabled());
  await sees(await earlierState(first, "typed for kubectl edit"), "suspendTypedHere");
});

browserTest("a watch shows what another tab does, whose resource versions hold here too", async (context) => {
  const first = await open(context);
  await first.type("kubectl get configmaps --watch -o name");
  const second = await open(context);
  await second.run(
    "kubectl create configmap a; kubectl label configmap a x=1; kubectl label configmap a y=2",
  );
  await second.run("kubectl get configmap a -o yaml > a.yaml; kubectl create configmap b");
  await sees(first.log, /configmap\/a.*configmap\/b/s);
  await first.prompt.press("Control+c");
  await sees(first.log, "^C");
  assert.equal(await first.run("kubectl replace -f a.yaml"), "configmap/a replaced\n");
});

browserTest("what was typed for kubectl edit is offered back when a reset ends it", async (context) => {
  const ui = await withCronTab(context);
  await beginEdit(ui, "# half done");
  await reset(ui, /Empty the cluster/);
  await sees(ui.notices, "kubectl edit was ended");
  await ui.notices.getByRole("button", { name: "Bring it back" }).click();
  assert.match(await ui.run("cat kubectl-edit-*"), /# half done/);
});

browserTest("what was typed for kubectl edit is a file after a reload", async (context) => {
  const ui = await withCronTab(context);
  await beginEdit(ui, "# half done");
  await ui.reload();
  await sees(ui.notices, /What you typed for kubectl edit was kept as kubectl-edit-\d+.yaml/);
  assert.match(await ui.run("cat *.yaml"), /# half done/);

  await ui.run("mkdir tmp; cp kubectl-edit-* tmp");
  await ui.page.getByRole("button", { name: "Side bar" }).click();
  await ui.page.getByRole("button", { name: "Apply all" }).click();
  await sees(ui.notices, "All 2 files were applied.");
});

browserTest(
  "an editor follows a file that another tab renames, and lets go of a deleted one",
  async (context) => {
    const first = await open(context);
    await first.addFile("mine.yaml", "a: 1");
    await untilSaved(first, "a: 1");
    const second = await open(context);
    await second.editor("mine.yaml").press("ControlOrMeta+End");

    await first.choose(first.right, "File actions", "Rename…");
    await first.page.locator("dialog input:focus").waitFor();
    await first.page.keyboard.type("ours\n");
    await sees(second.notices, "Another browser tab renamed mine.yaml to ours.yaml");
    await second.editor("ours.yaml").waitFor();
    await second.page.keyboard.type("23");
    await sees(first.editor("ours.yaml"), "a: 123");

    await first.choose(first.right, "File actions", "Delete");
    await sees(second.notices, "Another browser tab removed ours.yaml");
    await second.page.keyboard.type("astray");
    assert.doesNotMatch(await second.run("cat *.yaml"), /astray/);
    await second.notices.getByRole("button", { name: "Bring it back" }).click();
    await first.page.getByRole("tab", { name: "ours.yaml" }).waitFor();
    assert.doesNotMatch(await first.notices.innerText(), /was deleted/);
  },
);

browserTest("a restore takes away the offer to undo a reset", async (context) => {
  const ui = await withCronTab(context);
  await reset(ui, /Start over/);
  await restore(ui, "Before a reset");
  assert.equal(await ui.notices.innerText(), "");
});

browserTest("when two tabs change one file at once, both texts are kept", async (context) => {
  const first = await open(context);
  await first.run("echo shared > shared.txt");
  await untilSaved(first, "shared");
  await context.addInitScript("BroadcastChannel.prototype.postMessage = () => {}");
  const unheard = await open(context);
  await append(unheard, "shared.txt", "second tab");
  await untilSaved(unheard, "second tab");
  await append(first, "shared.txt", "first tab");
  await untilSaved(first, "first tab");
  await sees(await earlierState(first, "Before two tabs changed the same thing"), "second tab");
});

/** @type {Record<string, (ui: import("./harness.js").Playground) => Promise<unknown>>} */
const SCENARIOS = {
  "a lesson": (ui) => ui.page.evaluate(() => location.assign("#lesson=first-crd")),
  "a link": (ui) => ui.page.evaluate((link) => location.assign(link), linkTo("-- a.txt --\ngiven\n")),
  "an imported scenario": (ui) => openText(ui, "#! scenario 1\n-- a.txt --\ngiven\n"),
};
for (const [kind, enter] of Object.entries(SCENARIOS)) {
  browserTest(`work in ${kind} survives a reload, apart from the visitor's own`, async (context) => {
    const ui = await open(context);
    await ui.run("echo own > own.txt");
    await enter(ui);
    await ui.page.getByRole("tab", { name: "own.txt" }).waitFor({ state: "detached" });
    await ui.run("kubectl create configmap inside");
    await drop(ui, [join(temporaryFolder({ "dropped.txt": "dropped\n" }), "dropped.txt")]);
    await append(ui, "dropped.txt", "typed\n");
    await ui.reload();
    const both = "cat dropped.txt; kubectl get configmap inside -o name";
    assert.equal(await ui.run(both), "dropped\ntyped\nconfigmap/inside\n");

    const own = await open(context);
    assert.equal(await own.run("ls"), "crd.yaml\ncrontab.yaml\nown.txt\n");
    await own.page.getByRole("button", { name: "History" }).click();
    await own.page.getByRole("list", { name: "Other saved work" }).getByRole("link").click();
    await own.page.getByRole("tab", { name: "dropped.txt" }).waitFor();
  });
}

browserTest("a file of the learner's that the next step replaces can be had back", async (context) => {
  const steps = "# # One\n-- a.yaml --\nstep: 1\n-- terminal --\n# # Two\n-- a.yaml --\nstep: 2\n";
  const ui = await open(context, linkTo(steps));
  await append(ui, "a.yaml", "mine: true");
  await ui.page.getByRole("button", { name: "Next" }).click();
  await sees(ui.editor("a.yaml"), "step: 2");
  await sees(ui.notices, "This step replaced a.yaml, which you had changed");
  await ui.reload();
  await sees(await earlierState(ui, "Before a.yaml was replaced"), "mine: true");
});

browserTest("a state that is forgotten leaves no text in the database", async (context) => {
  const ui = await open(context);
  await ui.run("kubectl create secret generic token --from-literal a=b; echo confidential > a.txt");
  await reset(ui, /Start over/);
  await untilSaved(ui, "kind: CronTab");
  await ui.page.getByRole("button", { name: "History" }).click();
  await ui.page.getByRole("button", { name: "Forget all" }).click();
  await ui.page.getByRole("button", { name: "Delete for good?" }).click();
  await sees(ui.page.getByRole("dialog"), "no earlier state yet");
  const { present, earlier, textCount } = await savedWork(ui.page);
  assert.deepEqual(earlier, []);
  assert.equal(textCount, Object.keys(present).length);
  assert.ok(!holds(present, "confidential") && !holds(present, '"name":"token"'));
});

browserTest("History names the objects that it counts, a controller's too", async (context) => {
  const ui = await withCronTab(context);
  await ui.run("kubectl create namespace team; kubectl delete crontab nightly");
  const state = await earlierState(ui, "kubectl create namespace");
  await sees(state, /gone since.*: 1\.crontabs default\/nightly/);
  await sees(state, /came later.*: 2\.namespaces team\s+serviceaccounts team\/default/);
});

browserTest("exported Markdown opens on the release that it names", async (context) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const ui = await withCronTab(context);
  await ui.page.getByRole("button", { name: "Share" }).click();
  await ui.page.getByRole("button", { name: "Copy as Markdown" }).click();
  await sees(ui.page.getByRole("dialog"), "on the clipboard");
  const markdown = await ui.page.evaluate(() => navigator.clipboard.readText());
  await ui.page.keyboard.press("Escape");
  await openText(ui, `${markdown.replace(/Kubernetes 1\.\d+/, "Kubernetes 1.36")}\nThanks!\n`);
  await ui.page.getByRole("button", { name: "Kubernetes 1.36" }).waitFor();
});

browserTest("a command that is entered while the work loads runs on that work", async (context) => {
  const ui = await withCronTab(context);
  /** @type {Promise<import("playwright-core").Route>} */
  const held = new Promise((hold) => context.route("**/lessons/*.txt", hold));
  // The lesson never comes, and the page falls back on the saved work.
  await ui.page.evaluate(() => history.replaceState(null, "", "#lesson=first-crd"));
  await ui.reload();
  await ui.type("kubectl get crontabs -o name");
  await (await held).abort();
  await sees(ui.log, "crontab.stable.example.com/nightly");
});

browserTest("the page does not say that no file is open while it loads the files", async (context) => {
  const ui = await withCronTab(context);
  await context.addInitScript(() => {
    new MutationObserver(() => {
      if (document.body?.textContent?.includes("No file is open")) sessionStorage.setItem("said", "yes");
    }).observe(document, { childList: true, subtree: true });
  });
  await ui.reload();
  await ui.editor("crd.yaml").waitFor();
  assert.equal(await ui.page.evaluate(() => sessionStorage.getItem("said")), null);
});
