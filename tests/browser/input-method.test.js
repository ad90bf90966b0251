// Typing beside what the editor draws, with keys and with an input method. The terminal's Enter is in terminal.test.js.
import assert from "node:assert/strict";
import { browserTest, open, sees } from "./harness.js";

/** In the editor, a label ends line 6, another has a row below line 7, and a ghost line follows that. */
const TEXT = `apiVersion: stable.example.com/v1
kind: CronTab
metadata:
  name: a
spec:
  replicas: 15
  cronSpec: ${"a".repeat(90)}
# end
`;
const [AT_LABEL, AT_ROW] = [TEXT.indexOf("\n  cronSpec"), TEXT.indexOf("\n# end")];

/**
 * Writes the text, waits for what is drawn beside it, and selects a part.
 * @param {import("./harness.js").Playground} ui
 * @param {number} anchor
 * @param {number} head
 */
async function select(ui, anchor, head) {
  const editor = ui.editor("crontab.yaml");
  await ui.write("crontab.yaml", TEXT);
  await sees(editor.locator(".cm-line .label"), "at most 10");
  await editor.locator(".label-row").first().waitFor();
  await editor.evaluate((content, selection) => Reflect.get(content, "cmTile").view.dispatch({ selection }), {
    anchor,
    head,
  });
}

/**
 * Types a reading, and has it converted.
 * @param {import("playwright-core").CDPSession} input
 * @param {string} converted
 */
async function compose(input, converted) {
  for (const text of ["n", "に", "にほん"]) {
    await input.send("Input.imeSetComposition", {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
  }
  await input.send("Input.insertText", { text: converted });
}

browserTest("a key over any selection replaces just that, whatever is drawn beside it", async (context) => {
  const ui = await open(context);
  const places = [0, AT_LABEL - 14, AT_LABEL - 2, AT_LABEL, AT_LABEL + 1, AT_ROW - 1, AT_ROW, TEXT.length];
  const differences = [];
  for (const [index, anchor] of places.entries()) {
    for (const head of places.slice(index + 1)) {
      await select(ui, anchor, head);
      await ui.page.keyboard.type("q");
      const actual = await ui.run("cat crontab.yaml");
      if (actual !== `${TEXT.slice(0, anchor)}q${TEXT.slice(head)}`)
        differences.push({ anchor, head, actual });
    }
  }
  assert.deepEqual(differences, []);
});

browserTest("keys that follow a click and Select all at once stay in their order", async (context) => {
  const ui = await open(context);
  for (let round = 0; round < 4; round++) {
    await select(ui, 0, 0);
    await ui.editor("crd.yaml").click();
    await ui.editor("crontab.yaml").click();
    await ui.page.keyboard.press("ControlOrMeta+a");
    await ui.page.keyboard.type("xyz", { delay: 100 });
    assert.equal(await ui.run("cat crontab.yaml"), "xyz");
  }
});

browserTest(
  "what is composed beside labels and ghost lines is all that reaches the file",
  async (context) => {
    const ui = await open(context);
    const input = await context.newCDPSession(ui.page);
    const selections = [
      [AT_LABEL, AT_LABEL],
      [AT_LABEL - 1, AT_LABEL - 1],
      [AT_LABEL - 2, AT_LABEL],
      [AT_LABEL - 2, AT_LABEL + 5],
      [AT_LABEL - 14, AT_LABEL + 1],
      [AT_ROW, AT_ROW],
      [AT_ROW - 1, AT_ROW + 2],
    ];
    const differences = [];
    for (const [anchor = 0, head = 0] of selections) {
      for (const converted of ["日本", "日\n本"]) {
        await select(ui, anchor, head);
        await compose(input, converted);
        const [actual, expected] = [
          await ui.run("cat crontab.yaml"),
          TEXT.slice(0, anchor) + converted + TEXT.slice(head),
        ];
        if (actual !== expected) differences.push({ anchor, head, converted, actual });
      }
    }
    assert.deepEqual(differences, []);
  },
);

browserTest("keys that an input method takes don't act on the side bar's search", async (context) => {
  const ui = await open(context);
  const input = await context.newCDPSession(ui.page);
  await ui.prompt.press("ControlOrMeta+p");
  const search = ui.page.getByRole("combobox", { name: "Find a file or field" });
  await search.fill("cron");
  await ui.page.getByRole("option").first().waitFor();
  await input.send("Input.imeSetComposition", { text: "t", selectionStart: 1, selectionEnd: 1 });
  for (const key of ["Escape", "Enter"]) {
    await input.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key, windowsVirtualKeyCode: 229 });
  }
  await input.send("Input.insertText", { text: "tab" });
  await sees(ui.page.getByRole("option"), "crontab.yaml");
  assert.equal(await search.inputValue(), "crontab");
});
