// The visitor's own files: pasted, dropped, picked and fetched.
import assert from "node:assert/strict";
import { join } from "node:path";
import { linkTo, openAsStranger, otherSite, temporaryFolder } from "./elsewhere.js";
import { browserTest, open, Playground, sees, site } from "./harness.js";
import { dismiss, drop, openText, restore } from "./saved.js";

/** @param {string} name */
const configMap = (name) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n`;

const FOLDER = temporaryFolder({
  "config/a.yaml": configMap("a"),
  "config/deeper/b.yml": Buffer.from(`\ufeff${configMap("b")}`, "utf16le"),
  "config/README.md": "No manifest",
  "config/.git/c.yaml": configMap("c"),
  "crontab.yaml": configMap("dropped"),
  "picture.png": Buffer.from([0x89, 0x50, 0xff, 0xfe]),
  "scenario.txt": "$ kubectl create namespace fetched\n",
});
const APPLIED = "configmap/a created\nconfigmap/b created\n";
const CORS = { "Access-Control-Allow-Origin": "*" };

browserTest("a picked folder brings its manifests", async (context) => {
  const ui = await open(context);
  await ui.page.getByRole("button", { name: "Open…" }).click();
  const chooser = ui.page.waitForEvent("filechooser");
  await ui.page.getByRole("button", { name: "Choose a folder…" }).click();
  await (await chooser).setFiles(join(FOLDER, "config"));
  await ui.editor("config/a.yaml").waitFor();
  assert.equal(await ui.run("kubectl apply -R -f config"), APPLIED);
});

browserTest("files and folders dropped on an editor replace nothing unasked", async (context) => {
  const ui = await open(context);
  const dropped = ["config", "crontab.yaml", "picture.png"].map((name) => join(FOLDER, name));
  await drop(ui, dropped);
  await ui.page.getByRole("button", { name: "Keep both" }).click();
  await sees(ui.notices, "picture.png was left out: it is not text in UTF-8 or UTF-16");
  assert.equal(
    await ui.run("kubectl apply -R -f config -f crontab-2.yaml"),
    `${APPLIED}configmap/dropped created\n`,
  );
  assert.doesNotMatch(await ui.run("cat crontab.yaml"), /dropped/);
});

browserTest("a corrected folder replaces the old one, which stays in the History", async (context) => {
  const ui = await open(context);
  const wrong = temporaryFolder({ "jobs/job.yaml": configMap("wrong"), "jobs/old.yaml": configMap("old") });
  await drop(ui, [join(wrong, "jobs")]);
  await ui.editor("jobs/job.yaml").waitFor();
  await drop(ui, [join(temporaryFolder({ "jobs/job.yaml": configMap("right") }), "jobs")]);
  await sees(ui.page.getByRole("dialog"), /jobs\/job.yaml.*jobs\/old.yaml/);
  await ui.page.getByRole("button", { name: "Replace" }).click();
  assert.equal(await ui.run("kubectl apply -f jobs"), "configmap/right created\n");

  await ui.reload();
  await restore(ui, "Before jobs/job.yaml and 1 more were replaced");
  assert.equal(await ui.run("kubectl apply -f jobs"), "configmap/wrong created\nconfigmap/old created\n");
});

browserTest("a folder that is dropped again leaves the files that were made in the page", async (context) => {
  const ui = await open(context);
  const folder = temporaryFolder({ "jobs/job.yaml": configMap("job"), "jobs/old.yaml": configMap("old") });
  await drop(ui, [join(folder, "jobs")]);
  await ui.addFile("jobs/mine.yaml", configMap("mine"));
  await ui.reload();
  await drop(ui, [join(temporaryFolder({ "jobs/job.yaml": configMap("job") }), "jobs")]);
  const gone = ui.page.getByRole("list", { name: "no longer in the folder" });
  assert.equal(await gone.innerText(), "jobs/old.yaml");
  await ui.page.getByRole("button", { name: "Replace" }).click();
  assert.equal(await ui.run("ls jobs"), "job.yaml\nmine.yaml\n");
});

browserTest(
  "pasting over all of an editor's text opens no file",
  async (context) => {
    const ui = await open(context);
    await ui.page.evaluate((text) => navigator.clipboard.writeText(text), configMap("one"));
    await ui.editor("crontab.yaml").press("ControlOrMeta+a");
    await ui.page.keyboard.press("ControlOrMeta+v");
    assert.equal(await ui.run("ls; cat crontab.yaml"), `crd.yaml\ncrontab.yaml\n${configMap("one")}`);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

browserTest("a link opens when a mail program has escaped it", async (context) => {
  const link = await open(context, linkTo("$ kubectl create namespace escaped\n").replace("=", "%3D"));
  await sees(link.log, "namespace/escaped created");
  const lesson = await open(context, `#${encodeURIComponent("lesson=first-crd&step=2")}`);
  await sees(lesson.page.getByRole("region", { name: "Lesson" }), "Step 2 of");
});

browserTest(
  "an address of the playground that is pasted into Open is followed, not saved",
  async (context) => {
    const ui = await open(context);
    for (const address of [site.url, `${site.url}index.html?from=mail`, site.url.slice(0, -1)]) {
      await openText(ui, address);
      await dismiss(ui, "the playground's own address");
    }
    await openText(ui, `${(await otherSite("dist", CORS)).url}index.html`);
    await dismiss(ui, "is a web page, not a file");
    assert.equal(await ui.run("ls"), "crd.yaml\ncrontab.yaml\n");

    await openText(ui, `${site.url}#lesson=first-crd`);
    await sees(ui.page.getByRole("region", { name: "Lesson" }), "Step 1 of");
    await openText(ui, `https://elsewhere.example/${linkTo("$ echo from a link\n").replace("=", "%3d")}`);
    await sees(ui.log, "from a link");
  },
);

browserTest(
  "text that is pasted on the page or in the dialog becomes a file",
  async (context) => {
    const ui = await open(context);
    await ui.page.evaluate((text) => navigator.clipboard.writeText(text), configMap("one"));
    await ui.page.getByRole("heading", { name: "CRD Playground" }).click();
    await ui.page.keyboard.press("ControlOrMeta+v");
    await sees(ui.editor("pasted.yaml"), "name: one");

    const host = await otherSite(FOLDER, CORS);
    for (const [text, file] of /** @type {const} */ ([
      [configMap("two"), "pasted-2.yaml"],
      [`${host.url}config/a.yaml`, "a.yaml"],
    ])) {
      await openText(ui, text);
      await sees(ui.editor(file), "kind: ConfigMap");
    }
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

browserTest("a URL that the visitor types is fetched, and a refusal explained", async (context) => {
  const [willing, unwilling] = [await otherSite(FOLDER, CORS), await otherSite(FOLDER)];
  const ui = await open(context);
  assert.equal(await ui.run(`kubectl apply -f ${willing.url}config/a.yaml`), "configmap/a created\n");
  assert.equal(
    await ui.run(`kubectl apply -f ${willing.url}none.yaml`),
    `error: unable to read URL "${willing.url}none.yaml", server reported 404 Not Found, status code=404\n`,
  );
  assert.match(await ui.run(`kubectl apply -f ${unwilling.url}config/a.yaml`), /Access-Control-Allow-Origin/);

  await ui.page.getByRole("button", { name: "Share", exact: true }).click();
  const link = await ui.page.getByRole("textbox", { name: "Link" }).inputValue();
  willing.close();
  await sees((await openAsStranger(new URL(link).hash)).log, "configmap/a created");
});

browserTest("a file that is dropped while an address is being opened is kept", async (context) => {
  const host = await otherSite(FOLDER, CORS);
  const ui = new Playground(await context.newPage());
  await ui.page.goto(`${site.url}#src=${host.url}scenario.txt`);
  const allow = ui.page.getByRole("button", { name: "Fetch it" });
  await allow.waitFor();
  await drop(ui, [join(FOLDER, "crontab.yaml"), join(FOLDER, "picture.png")]);
  await sees(ui.notices, "picture.png was left out");
  await allow.click();
  await sees(ui.log, "namespace/fetched created");
  assert.equal(await ui.run("kubectl apply -f crontab.yaml"), "configmap/dropped created\n");
});

browserTest("a link asks before it fetches", async (context) => {
  const host = await otherSite(FOLDER, CORS);
  const commands = ["config/a.yaml", "crontab.yaml"].map((name) => `$ kubectl apply -f ${host.url}${name}\n`);
  const ui = await open(context, linkTo(`-- terminal hidden --\n${commands.join("-- terminal --\n")}`));
  const question = ui.page.getByRole("alert");
  await sees(question, `${host.url}config/a.yaml`);
  await question.getByRole("button", { name: "Don't fetch" }).click();
  await sees(question, `${host.url}crontab.yaml`);
  assert.deepEqual(host.sent, []);
  await question.getByRole("button", { name: "Fetch it" }).click();
  await sees(ui.log, "configmap/dropped created");

  await ui.page.evaluate((url) => location.assign(`#src=${url}scenario.txt`), host.url);
  await sees(question, "scenario.txt");
  assert.deepEqual(host.sent, ["/crontab.yaml"]);
  await question.getByRole("button", { name: "Fetch it" }).click();
  await sees(ui.log, "namespace/fetched created");
});
