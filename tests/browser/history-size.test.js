// The history's bound in bytes, on the page's own storage code with a limit that a test can reach.
import assert from "node:assert/strict";
import { buildSync } from "esbuild";
import { browserTest, site } from "./harness.js";
import { savedWork } from "./saved.js";

const LIMIT = 10_000;
const STORAGE = buildSync({
  stdin: { contents: 'export * from "./database"; export * from "./history";', resolveDir: "web/ts/storage" },
  bundle: true,
  write: false,
  globalName: "storage",
}).outputFiles[0]?.text;

browserTest("the oldest states go when the history is too large, but never the newest", async (context) => {
  const page = await context.newPage();
  await page.goto(`${site.url}another-page`);
  await page.evaluate(`${STORAGE}; globalThis.storage = storage`);
  /** @type {Record<string, string>} */
  const ids = {};
  let changes = 0;
  /** @type {(key: string, text: string) => Promise<(string | undefined)[]>} */
  const replace = async (key, text) => {
    const id = `${changes++}`;
    const keep = { reason: { kind: "reset" }, routine: changes % 2 === 0 };
    const writes = [{ key, before: ids[key], after: id }];
    const change = { id, address: "", title: "", time: changes, keep, writes };
    ids[key] = id;
    await page.evaluate(
      async ({ change, text, limit }) => {
        const { openDatabase, write, addChange, applyChanges } = Reflect.get(globalThis, "storage");
        await write(await openDatabase(), async (/** @type {unknown} */ transaction) => {
          await addChange(transaction, change, [[change.id, text]]);
          await applyChanges(transaction, limit);
        });
      },
      { change, text, limit: LIMIT },
    );
    return (await savedWork(page)).earlier.map((state) => state["file/a"]?.[0]);
  };

  // What the present shares with the earlier states costs the history nothing.
  await replace("file/shared", "x".repeat(5 * LIMIT));
  // Each of these texts has 3,000 bytes, so three fit.
  for (const letter of "一二三四五") await replace("file/a", letter.repeat(1000));
  assert.deepEqual(await replace("file/a", "L".repeat(2 * LIMIT)), ["三", "四", "五"]);
  assert.equal((await savedWork(page)).textCount, 5);
  assert.deepEqual(await replace("file/a", "small"), ["L"]);
  assert.deepEqual(await replace("file/a", "tiny"), ["s"]);
  assert.equal((await savedWork(page)).textCount, 3);
});
