// Reads saved work as docs/saved-work.md describes it, without the page's code, and does what could lose it.
import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { sees, site } from "./harness.js";

/** @typedef {import("./harness.js").Playground} Playground */
/** @typedef {Record<string, string>} Entries */

const PATIENCE_MS = 60_000;
const POLL_MS = 50;

/**
 * Repeats a check until it throws no more.
 * @param {() => Promise<unknown>} check
 */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(POLL_MS);
    }
  }
}

/**
 * The present entries of the work under an address, those of its earlier states, and the number of texts of all works.
 * @param {import("playwright-core").Page} page
 * @returns {Promise<{ present: Entries, earlier: Entries[], textCount: number }>}
 */
export function savedWork(page, address = "") {
  return page.evaluate(async (address) => {
    /** @type {(request: IDBRequest) => Promise<any>} */
    const result = (request) =>
      new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
      });
    /** @type {IDBDatabase} */
    const database = await result(indexedDB.open("crd-playground"));
    const transaction = database.transaction(["works", "states", "texts", "changes"]);
    database.close();
    /** @type {(ids: Map<string, string>) => Promise<Entries>} */
    const withTexts = async (ids) => {
      const texts = transaction.objectStore("texts");
      return Object.fromEntries(
        await Promise.all([...ids].map(async ([key, id]) => [key, await result(texts.get(id))])),
      );
    };

    const work = await result(transaction.objectStore("works").get(address));
    const earlier = [];
    for (const { id } of work?.history ?? []) {
      earlier.push(await withTexts(await result(transaction.objectStore("states").get(id))));
    }
    const ids = work?.entries ?? new Map();
    for (const change of await result(transaction.objectStore("changes").getAll())) {
      for (const { key, after } of change.address === address ? change.writes : []) {
        if (after === undefined) ids.delete(key);
        else ids.set(key, after);
      }
    }
    const textCount = await result(transaction.objectStore("texts").count());
    return { present: await withTexts(ids), earlier, textCount };
  }, address);
}

/**
 * Waits until a saved file or object holds the text.
 * @param {Playground} ui
 * @param {string} text
 */
export function untilSaved(ui, text, address = "") {
  return eventually(async () => {
    const { present } = await savedWork(ui.page, address);
    assert.ok(holds(present, text), `${text} is not saved`);
  });
}

/**
 * @param {Entries} entries
 * @param {string} text
 */
export function holds(entries, text) {
  return Object.entries(entries).some(([key, value]) => /^(file|object)\//.test(key) && value.includes(text));
}

/**
 * Follows a link to another page.
 * @param {Playground} ui
 */
export async function leave(ui) {
  await ui.page.evaluate(() => Object.assign(window, { wasLeft: true }));
  await ui.page.goto(`${site.url}another-page`);
}

/**
 * Presses Back after `leave`. Says whether the page came from the back/forward cache.
 * @param {Playground} ui
 */
export async function comeBack(ui) {
  // A page from the cache fires no `load`.
  await ui.page.goBack({ waitUntil: "commit" });
  await ui.ready();
  return ui.page.evaluate(() => Reflect.has(window, "wasLeft") && Reflect.deleteProperty(window, "wasLeft"));
}

/**
 * Opens the History, and in it the `index`th newest state of this name.
 * @param {Playground} ui
 * @param {string} name
 */
export async function earlierState(ui, name, index = 0) {
  await ui.page.getByRole("button", { name: "History" }).click();
  const states = ui.page.getByRole("list", { name: "Earlier states" }).locator("> li");
  const state = states.filter({ hasText: name }).nth(index);
  await state.locator("summary").click();
  return state;
}

/**
 * @param {Playground} ui
 * @param {string} name
 */
export async function restore(ui, name, index = 0) {
  const state = await earlierState(ui, name, index);
  await state.getByRole("button", { name: "Restore this state" }).click();
  await dismiss(ui, "were put back");
}

/**
 * @param {Playground} ui
 * @param {RegExp} item
 */
export async function reset(ui, item) {
  await ui.choose(ui.page, "Reset", item);
  await ui.notices.getByText("The playground was reset").waitFor();
}

/**
 * Waits for a notice, and closes it.
 * @param {Playground} ui
 * @param {string} text
 */
export async function dismiss(ui, text) {
  await ui.notices.locator("> *").filter({ hasText: text }).getByRole("button", { name: "Dismiss" }).click();
}

/**
 * Types at the end of a file that has a tab.
 * @param {Playground} ui
 * @param {string} name
 * @param {string} text
 */
export async function append(ui, name, text) {
  await ui.page.getByRole("tab", { name }).click();
  await ui.editor(name).press("ControlOrMeta+End");
  await ui.page.keyboard.insertText(text);
}

/**
 * Drops files or folders from the disk on the page.
 * @param {Playground} ui
 * @param {string[]} files
 */
export async function drop(ui, files) {
  const devtools = await ui.page.context().newCDPSession(ui.page);
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    const data = { items: [], files, dragOperationsMask: 1 };
    await devtools.send("Input.dispatchDragEvent", { type, x: 1000, y: 150, data });
  }
}

/**
 * Enters YAML, a scenario or a URL in the Open dialog.
 * @param {Playground} ui
 * @param {string} text
 */
export async function openText(ui, text) {
  await ui.page.getByRole("button", { name: "Open…" }).click();
  await ui.page.getByLabel("YAML or a URL").fill(text);
  await ui.page.getByRole("button", { name: "Open", exact: true }).click();
}

/**
 * Types at the end of a `kubectl edit` of the example's object, and doesn't save.
 * @param {Playground} ui
 * @param {string} text
 */
export async function beginEdit(ui, text) {
  await ui.type("kubectl edit crontab nightly");
  await sees(ui.right.getByRole("textbox"), "Edit the object below");
  await ui.right.getByRole("textbox").press("ControlOrMeta+End");
  await ui.page.keyboard.insertText(text);
}
