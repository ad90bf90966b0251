// The release of Kubernetes: choosing it, keeping it, and what the page says of the others.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { linkTo, otherSite, temporaryFolder } from "./elsewhere.js";
import { browserTest, open, Playground, sees, site } from "./harness.js";
import { eventually, savedWork } from "./saved.js";

const CRD = readFileSync("static/examples/crontab/crd.yaml", "utf8");
const OBJECT = readFileSync("static/examples/crontab/crontab.yaml", "utf8");
const WITH_ADDRESS = CRD.replace("self.image == oldSelf.image", "'!isIP(self.image)'");
const UID = "kubectl get ct nightly -o jsonpath='{.metadata.uid}'";
const OLDEST = "Oldest release that this project supports";

/** @param {Playground} ui */
const menu = (ui) => ui.page.getByRole("button", { name: "choose a release" });

/**
 * @param {Playground} ui
 * @param {string} release
 * @param {string | RegExp} group
 */
async function choose(ui, release, group = /cluster’s release|Only for accepting/) {
  await menu(ui).click();
  await ui.page.getByRole("group", { name: group }).getByRole("menuitemradio", { name: release }).click();
}

/**
 * Both the header and the server must say so.
 * @param {Playground} ui
 * @param {string} release
 */
async function isOn(ui, release) {
  await sees(menu(ui), release);
  assert.ok((await ui.run("kubectl version")).includes(`Server Version: v${release}.`));
}

browserTest(
  "a change of release keeps files and objects, in every tab and after a reload",
  async (context) => {
    const ui = await open(context);
    await isOn(ui, "1.37");
    await ui.apply(ui.left);
    await ui.apply(ui.right);
    const uid = await ui.run(UID);
    assert.match(uid, /^[0-9a-f-]{36}/);
    await ui.write("crontab.yaml", `${OBJECT}# mine\n`);
    const other = await open(context);

    await choose(ui, "1.35");
    await sees(ui.log, "Its objects were carried over");
    await sees(other.log, "Another browser tab has changed the cluster to Kubernetes 1.35");
    await ui.reload();
    for (const tab of [ui, other]) {
      await isOn(tab, "1.35");
      assert.equal(await tab.run(UID), uid);
      await sees(tab.editor("crontab.yaml"), "# mine");
    }

    await ui.choose(ui.page, "Reset, theme and more", "Empty the cluster");
    await sees(ui.notices, "was reset");
    await isOn(ui, "1.35");
  },
);

browserTest("History has the objects that an older release has no kind for", async (context) => {
  const ui = await open(context);
  await ui.write(
    "crontab.yaml",
    "apiVersion: admissionregistration.k8s.io/v1\nkind: MutatingAdmissionPolicyBinding\nmetadata: {name: mine}\nspec: {policyName: a}\n",
  );
  assert.match(await ui.apply(ui.right), /mine created/);

  await choose(ui, "1.34");
  await sees(ui.notices, /\b1\b.*object|object.*\b1\b/);
  await sees(ui.right.locator(".label-error"), "needs Kubernetes 1.36");
  await ui.run("kubectl get podz");
  await ui.run("kubectl get mutatingadmissionpolicybindings");
  await sees(ui.log, "This command needs Kubernetes 1.36 or later, and the cluster is 1.34.");
  assert.equal((await ui.log.textContent())?.match(/This command needs/g)?.length, 1);

  await ui.page.getByRole("button", { name: "History" }).click();
  await ui.page.getByText("Before the change to Kubernetes 1.34").click();
  await ui.page.getByText("It was Kubernetes 1.37.").waitFor();
  await ui.page.getByRole("button", { name: /^Restore/ }).click();
  await isOn(ui, "1.37");
  assert.match(await ui.run("kubectl get mutatingadmissionpolicybindings"), /^mine /m);
});

browserTest("what names no release stays on 1.34, and is then saved under that name", async (context) => {
  const [link] = JSON.parse(readFileSync("tests/browser/frozen-links.json", "utf8"));
  const linked = await open(context, link.fragment);
  await sees(linked.log, link.prints);
  await isOn(linked, "1.34");

  const page = await context.newPage();
  await page.goto(`${site.url}another-page`);
  const work = JSON.parse(readFileSync("tests/browser/frozen-work-1.json", "utf8"));
  await page.evaluate((items) => Object.assign(localStorage, items), work.localStorage);
  await page.goto(site.url);
  await isOn(await new Playground(page).ready(), "1.34");
  await eventually(async () => assert.equal((await savedWork(page)).present.kubernetes, "1.34"));
});

browserTest("a link names its release, and an example opens on the present one", async (context) => {
  const ui = await open(context);
  await choose(ui, "1.36");
  await isOn(ui, "1.36");
  await choose(ui, "1.32", OLDEST);
  await ui.page.getByRole("button", { name: "Share", exact: true }).click();
  const link = await ui.page.getByRole("textbox", { name: "Link" }).inputValue();
  await ui.page.keyboard.press("Escape");

  const recipient = await open(context, new URL(link).hash);
  await sees(recipient.log, "Server Version: v1.36.");
  await menu(recipient).click();
  await sees(recipient.page.getByRole("group", { name: OLDEST }).locator("[aria-checked=true]"), "1.32");

  await ui.choose(ui.page, "Examples", /immutable/i);
  await ui.editor("disk.yaml").waitFor();
  await isOn(ui, "1.36");

  await isOn(await open(context, `${linkTo("#! scenario 1\n-- a.txt --\na\n")}&kubernetes=latest`), "1.37");
  await sees((await open(context, "#example=set-once&kubernetes=1.29")).notices, /1\.29.*1\.30, 1\.31/);
});

browserTest("a CRD says where it installs as it is typed, and a project is warned", async (context) => {
  const ui = await open(context);
  const notes = ui.left.locator(".label-note");
  await sees(notes, "Installs on 1.30 to 1.37");
  await ui.write("crd.yaml", WITH_ADDRESS);
  await sees(notes, "refused on 1.30");
  await ui.editor("crd.yaml").press("ControlOrMeta+Home");
  await notes.filter({ hasText: "Installs on 1.31 to 1.37" }).click();
  await sees(ui.left.locator(".card"), "Refused on 1.30, at line 30: undeclared reference to 'isIP'");
  await ui.left.getByRole("button", { name: "crd.yaml:30" }).click();

  await choose(ui, "1.30", OLDEST);
  await sees(ui.left.locator(".label-warning"), "refused on 1.30");
  await eventually(async () => assert.equal((await savedWork(ui.page)).present.oldest, "1.30"));
  await ui.reload();
  await sees(ui.left.locator(".verdict"), "1 warning");
  await choose(ui, "1.31", OLDEST);
  await ui.left.locator(".verdict").waitFor({ state: "detached" });

  await choose(ui, "1.30");
  await sees(ui.log, "All else is as in 1.34.");
  assert.match(await ui.apply(ui.left), /undeclared reference to 'isIP'/);
});

browserTest("cases run across releases", async (context) => {
  const ui = await open(context);
  await ui.write("crd.yaml", WITH_ADDRESS);
  await ui.write("crontab.yaml", `# should pass: nightly\n${OBJECT}`);
  await ui.page.getByRole("tab", { name: "Cases" }).click();
  await ui.page.getByRole("combobox", { name: "Releases to try" }).selectOption("Across releases");
  const table = ui.page.getByRole("table", { name: "Cases of CronTab v1" });
  await sees(table, /1\.30.*1\.31 to 1\.37.*CRD refused.*passes/);
  await choose(ui, "1.33", OLDEST);
  await ui.page.getByRole("heading", { name: "CronTab v1: as expected on 1.33 to 1.37" }).waitFor();
});

browserTest("an embed is 1.34 unless it, or the one that it continues, names a release", async (context) => {
  const attributes = ["", 'kubernetes="1.36"', "continue", 'kubernetes="1.99"'];
  const examples = attributes.map(
    (attribute) => `<crd-playground run ${attribute}><pre>kubectl version</pre></crd-playground>`,
  );
  const html = `<!doctype html><script src="${site.url}embed.js" defer></script>${examples.join("")}`;
  const host = await otherSite(temporaryFolder({ "index.html": html }));
  const page = await context.newPage();
  await page.goto(host.url);
  const expected = [
    /v1\.34\..*Kubernetes 1\.34/s,
    /v1\.36\..*Kubernetes 1\.36/s,
    /v1\.36\./,
    /1\.99.*1\.30, 1\.31/,
  ];
  for (const [index, text] of expected.entries()) {
    const element = page.locator("crd-playground").nth(index);
    await element.evaluate((node) => node.scrollIntoView());
    await sees(element.locator("iframe").contentFrame().locator("body"), text);
  }
});

browserTest(
  "after a change to an older release, stored rules still run, and a link has the files",
  async (context) => {
    const ui = await open(context);
    await ui.write("crd.yaml", WITH_ADDRESS);
    assert.match(await ui.apply(ui.left), /created/);
    assert.match(await ui.apply(ui.right), /created/);
    await choose(ui, "1.30");
    await sees(ui.log, "Its objects were carried over");
    assert.equal(await ui.page.getByRole("button", { name: "Run the example" }).count(), 0);

    await ui.page.getByRole("button", { name: "Share", exact: true }).click();
    await sees(ui.page.getByRole("dialog"), "files: 2");
    await ui.page.keyboard.press("Escape");

    /** @param {string} image */
    const setImage = (image) =>
      ui.run(`kubectl patch ct nightly --type merge -p '{"spec":{"image":"${image}"}}'`);
    assert.match(await setImage("other"), /patched/);
    assert.doesNotMatch(await setImage("10.0.0.1"), /patched|undeclared/);

    await ui.addFile("notes.txt", "in view");
    await ui.page.getByRole("button", { name: "Share", exact: true }).click();
    const leftOut = ui.page.getByRole("list", { name: "none of the shared commands reads it" });
    assert.equal(await leftOut.innerText(), "crontab.yaml");
  },
);

browserTest("the lesson editor has no release menu, as its text names the release", async (context) => {
  const ui = await open(context);
  await ui.page.getByRole("button", { name: "Lessons" }).click();
  await ui.page
    .getByRole("menuitem", { name: /^New lesson/ })
    .first()
    .click();
  await sees(ui.page.locator(".cm-content").first(), "kubernetes=1.37");
  assert.equal(await menu(ui).count(), 0);
});

browserTest(
  "a rule that is too new says which release it needs, in a label that is in view",
  async (context) => {
    const ui = await open(context);
    await ui.write(
      "crd.yaml",
      CRD.replace("self.image == oldSelf.image", "'[1, 2].all(index, item, index < item)'"),
    );
    await ui.editor("crd.yaml").press("ControlOrMeta+End");
    const label = ui.left.locator(".label", { hasText: /^refused on 1.30 to 1.32$/ });
    const [box, pane] = await Promise.all([label.boundingBox(), ui.left.boundingBox()]);
    assert.ok(box && pane && box.x + box.width <= pane.x + pane.width);

    await choose(ui, "1.31");
    await sees(ui.left.locator(".label"), /^needs Kubernetes 1.33$/);
    await ui.left.getByRole("button", { name: "1 problem" }).click();
    await sees(
      ui.page.locator(".card > :first-child"),
      "all with two variables needs Kubernetes 1.33 or later",
    );
  },
  { viewport: { width: 1280, height: 900 } },
);

browserTest("after a change of release, a lesson from what was done begins with files", async (context) => {
  const ui = await open(context);
  await ui.apply(ui.left);
  await choose(ui, "1.35");
  await sees(ui.log, "now Kubernetes 1.35");
  await ui.apply(ui.right);
  await ui.choose(ui.page, "Lessons", "from what I did");
  await sees(ui.page.getByRole("region", { name: "Lesson editor" }), "Runs as written");
  await sees(ui.notices, "commands that are not on record");
  await sees(ui.page.getByRole("region", { name: "Preview" }), "kubectl apply -f crd.yaml");
  assert.doesNotMatch(await ui.editor("The lesson's text").innerText(), /reopen|managedFields/);
  await ui.editor("The lesson's text").press("ControlOrMeta+End");
  await sees(ui.editor("The lesson's text"), "nightly created");
});
