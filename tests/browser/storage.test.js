// Saved work at its edges: of other releases, very large, and in a browser that will not store it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "./elsewhere.js";
import { browserTest, open, Playground, sees, site } from "./harness.js";
import { append, drop, eventually, restore, savedWork, untilSaved } from "./saved.js";

const KEY = "crd-playground.work";
const MIB = 1 << 20;

/**
 * What release 0.1 had in `localStorage` after a visit, with what its commands printed then. Never change it.
 * @type {{ localStorage: Record<string, string>, shown: string[], printed: [command: string, output: string][] }}
 */
const FORMAT_1 = JSON.parse(readFileSync("tests/browser/frozen-work-1.json", "utf8"));

/**
 * Opens the playground in a browser that has these items.
 * @param {import("playwright-core").BrowserContext} context
 * @param {Record<string, string>} items
 */
async function openWith(context, items) {
  const page = await context.newPage();
  await page.goto(`${site.url}another-page`);
  await page.evaluate((items) => Object.assign(localStorage, items), items);
  await page.goto(site.url);
  return new Playground(page).ready();
}

/** @type {(ui: Playground, key: string) => Promise<string | null>} */
const item = (ui, key) => ui.page.evaluate((key) => localStorage.getItem(key), key);

/**
 * The node reports a Pod's status again, with fields that release 0.1 lacked, and numbers the revision of a
 * Deployment and its ReplicaSet. Other objects stay to the byte.
 * @param {string} json
 */
function withoutTheNodesPart(json) {
  const { kind, metadata, spec, status } = JSON.parse(json);
  const { managedFields: _owners, resourceVersion: _version, annotations, ...kept } = metadata;
  if (kind === "Pod") return JSON.stringify([kept, annotations, spec, status.phase]);
  if (kind !== "Deployment" && kind !== "ReplicaSet") return json;
  const { "deployment.kubernetes.io/revision": _revision, ...others } = annotations ?? {};
  return JSON.stringify([kept, others, spec, status]);
}

browserTest("work in format 1 opens whole, and is then kept in format 2", async (context) => {
  const ui = await openWith(context, FORMAT_1.localStorage);
  const work = JSON.parse(FORMAT_1.localStorage[KEY] ?? "");
  await eventually(async () => assert.equal(await item(ui, KEY), '{"version":2}'));
  await ui.reload();

  const { present } = await savedWork(ui.page);
  for (const { name, text } of work.files) assert.equal(present[`file/${name}`], text, name);
  const objects = Object.entries(present).filter(([key]) => key.startsWith("object/"));
  const saved = new Set(objects.map(([, json]) => withoutTheNodesPart(json)));
  const earlier = String(work.objects).trimEnd().split("\n").map(withoutTheNodesPart);
  const missing = earlier.filter((json) => !saved.has(json));
  assert.deepEqual(missing, []);

  for (const name of FORMAT_1.shown) await ui.editor(name).waitFor();
  await ui.prompt.press("ArrowUp");
  assert.equal(await ui.prompt.inputValue(), work.history.at(-1));
  for (const [command, output] of FORMAT_1.printed) assert.equal(await ui.run(command), output, command);
  assert.match(await ui.run("kubectl rollout history deployment/web -n team"), /^1 +<none>$/m);
  // Release 0.1 had no such kind, and every cluster has these objects.
  assert.match(await ui.run("kubectl get priorityclasses -o name"), /system-node-critical/);
});

browserTest("work in format 1 stays where it is until format 2 has it", async (context) => {
  await context.addInitScript(
    "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }",
  );
  const ui = await openWith(context, FORMAT_1.localStorage);
  await sees(ui.notices, "not being saved");
  for (const [command, output] of FORMAT_1.printed.slice(0, 1)) assert.equal(await ui.run(command), output);
  assert.equal(await item(ui, KEY), FORMAT_1.localStorage[KEY]);
});

browserTest("damaged work in format 1 is put aside", async (context) => {
  const ui = await openWith(context, { [KEY]: '{"version":1,"fil' });
  await sees(ui.notices, "cannot be read");
  assert.equal(await item(ui, `${KEY}.damaged`), '{"version":1,"fil');
});

browserTest("work of a newer release is left alone", async (context) => {
  const ui = await open(context);
  await ui.run("echo before > a.txt");
  await untilSaved(ui, "before");
  await ui.page.evaluate(() => {
    const upgrade = indexedDB.open("crd-playground", 3);
    upgrade.onsuccess = () => upgrade.result.close();
  });
  await sees(ui.notices, "newer playground");
  const before = await savedWork(ui.page);
  await ui.reload();
  await sees(ui.notices, "newer playground");
  await ui.run("echo after > a.txt; kubectl create configmap after");
  await ui.reload();
  assert.deepEqual(await savedWork(ui.page), before);
});

browserTest("when storage is forbidden the page says so and goes on", async (context) => {
  for (const name of ["localStorage", "indexedDB"]) {
    await context.addInitScript(
      `Object.defineProperty(window, '${name}', { get() { throw new DOMException('', 'SecurityError') } })`,
    );
  }
  const ui = await open(context);
  await ui.run("kubectl create configmap unsaved");
  await sees(ui.notices, "The browser forbids this site's storage");
  assert.equal(await ui.run("kubectl get configmap unsaved -o name"), "configmap/unsaved\n");
});

browserTest("a full store is named, loses nothing, and catches up when there is room", async (context) => {
  const page = await context.newPage();
  const devtools = await context.newCDPSession(page);
  const origin = new URL(site.url).origin;
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 2 * MIB });
  await page.goto(site.url);
  const ui = await new Playground(page).ready();
  await ui.run("echo small > small.txt");

  // Random, because the browser compresses what it stores.
  const large = Array.from({ length: MIB / 8 }, () => `${crypto.randomUUID()}\n`).join("");
  await drop(ui, [join(temporaryFolder({ "large.txt": large }), "large.txt")]);
  await sees(ui.notices, "The browser's storage for this site is full");
  await append(ui, "small.txt", "still saved");
  await untilSaved(ui, "still saved");
  assert.equal((await savedWork(page)).present["file/large.txt"], undefined);
  const asksBeforeLeaving = () => !dispatchEvent(new Event("beforeunload", { cancelable: true }));
  assert.ok(await page.evaluate(asksBeforeLeaving));

  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await ui.notices.getByText("is full").waitFor({ state: "detached" });
  assert.ok((await savedWork(page)).present["file/large.txt"] === large);
  assert.ok(!(await page.evaluate(asksBeforeLeaving)));
});

browserTest("2,000 files and 64 MiB come in and stay, and what is over is named", async (context) => {
  /** @type {(index: number) => string} */
  const manifest = (index) => {
    const head = `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: file-${index}\n`;
    return `${head.padEnd(Math.floor((64 * MIB) / 2000) - 1, `# ${"padding ".repeat(12)}\n`)}\n`;
  };
  const files = Array.from({ length: 2001 }, (_, index) => [`big/${1000 + index}.yaml`, manifest(index)]);
  const folder = temporaryFolder({
    ...Object.fromEntries(files),
    "huge.yaml": Buffer.alloc(64 * MIB + 1, "#"),
  });
  context.setDefaultTimeout(240_000);
  const ui = await open(context);
  await drop(ui, [join(folder, "huge.yaml")]);
  await sees(ui.notices, "huge.yaml was left out: at most 2,000 files and 64 MiB");
  await drop(ui, [join(folder, "big")]);
  await sees(ui.notices, "big/3000.yaml was left out: at most 2,000 files and 64 MiB");
  assert.equal(await ui.run("kubectl apply -f big/2999.yaml"), "configmap/file-1999 created\n");

  await untilSaved(ui, '"name":"file-1999"');
  await ui.reload();
  assert.equal(await ui.run("kubectl get configmap file-1999 -o name"), "configmap/file-1999\n");
  assert.equal((await ui.run("ls big")).split("\n").length, 2001);
  await ui.run("rm -r big");
  await restore(ui, "Before $ rm -r big");
  assert.ok((await ui.run("cat big/2000.yaml")) === manifest(1000));
});
