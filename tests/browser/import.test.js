// The visitor's own files: pasted, dropped, picked and fetched.
import assert from "node:assert/strict";
import { join } from "node:path";
import { linkTo, openAsStranger, otherSite, temporaryFolder } from "./elsewhere.js";
import { browserTest, open, sees } from "./harness.js";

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

browserTest("files and folders dropped on an editor replace nothing", async (context) => {
  const ui = await open(context);
  const devtools = await context.newCDPSession(ui.page);
  const files = ["config", "crontab.yaml", "picture.png"].map((name) => join(FOLDER, name));
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await devtools.send("Input.dispatchDragEvent", {
      type,
      x: 1000,
      y: 150,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
  await sees(ui.notices, "picture.png was left out: it is not readable as text");
  assert.equal(
    await ui.run("kubectl apply -R -f config -f crontab-2.yaml"),
    `${APPLIED}configmap/dropped created\n`,
  );
  assert.doesNotMatch(await ui.run("cat crontab.yaml"), /dropped/);
});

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
      await ui.page.getByRole("button", { name: "Open…" }).click();
      await ui.page.getByLabel("YAML or a URL").fill(text);
      await ui.page.getByRole("button", { name: "Open", exact: true }).click();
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
