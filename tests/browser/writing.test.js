// A trainer writes a lesson in the page, and others take it.
import assert from "node:assert/strict";
import axe from "axe-core";
import { linkTo, openAsStranger, otherSite, temporaryFolder } from "./elsewhere.js";
import { browserTest, open, Playground, sees } from "./harness.js";
import { finishLesson, finishStep, untilIdle } from "./learner.js";

const LESSON = `#! scenario 3
# # Namespaces
# Make one.
$ kubectl create namespace shop
# ### Twice
# | Verb | Again |
# | --- | --- |
# | create | fails |
$ kubectl create namespace shop
# ## Alone
# > No help here.
#! task
# Add a ConfigMap \`prices\` to it.
#! solution
$ kubectl create configmap prices -n shop
#! check
# Try \`kubectl create configmap\`.
$ kubectl get configmap prices -n shop -o name
`;

const TUTORIAL = `\ufeff---
title: Settings
---
<!-- overview -->
{{< note >}}
Keep them in a {{< glossary_tooltip text="ConfigMap" term_id="configmap" >}}. See [the guide][Guide].
{{< /note >}}

1. Save this:

   ~~~yaml
   apiVersion: v1
   kind: ConfigMap
   metadata: {name: settings}
   ~~~

2. Create it, twice:

   ~~~shell
   kubectl create -f settings.yaml
   kubectl create -f settings.yaml --validate=true
   ~~~

Read it
-------

### With kubectl {#with-kubectl}

~~~console
$ kubectl get configmap settings -o name
configmap/settings
~~~

~~~console
Sample output
~~~

[guide]: https://example.com/guide`.replaceAll("\n", "\r\n");

/** @type {(ui: Playground, name: string) => import("playwright-core").Locator} */
const region = (ui, name) => ui.page.getByRole("region", { name, exact: true });
/** @type {(ui: Playground, name: string) => Promise<void>} */
const click = (ui, name) => ui.page.getByRole("button", { name, exact: true }).click();
/** @param {Playground} ui */
const source = (ui) => ui.editor("The lesson's text");

/** @param {import("playwright-core").BrowserContext} context */
async function newLesson(context) {
  const ui = await open(context);
  await ui.choose(ui.page, "Lessons", "New lesson");
  await sees(region(ui, "Lesson editor"), "Runs as written");
  return ui;
}

/** @type {(ui: Playground, name: string, text: string) => Promise<void>} */
async function openFile(ui, name, text) {
  await click(ui, "Open…");
  const chooser = ui.page.waitForEvent("filechooser");
  await click(ui, "Choose files…");
  await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

/** @type {(ui: Playground, button: string, field: string) => Promise<string>} */
async function copyFrom(ui, button, field) {
  await click(ui, button);
  const text = await ui.page.getByRole("textbox", { name: field }).inputValue();
  await ui.page.keyboard.press("Escape");
  return text;
}

browserTest(
  "a lesson is written, shared, and finished in a fresh profile and in an embed",
  async (context) => {
    const ui = await newLesson(context);
    const editor = region(ui, "Lesson editor");
    await ui.write("The lesson's text", LESSON.replace("# Make one.", "Make one."));
    await sees(editor.locator(".noted.bad"), "Make one.");
    await sees(editor, "A line begins with # for prose");
    await sees(region(ui, "Preview"), /Step 2 of 2.*No help here/);
    await click(ui, "1 mistake");
    await ui.page.keyboard.press("Home");
    await ui.page.keyboard.type("# ");
    await region(ui, "Preview").getByRole("heading", { name: "Twice" }).waitFor();
    await sees(editor, /This command fails.*already exists/);
    /** @type {import("axe-core").AxeResults} */
    const { violations } = await ui.page.evaluate(`${axe.source}; axe.run(".writer")`);
    assert.deepEqual(
      violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
      [],
    );
    await click(ui, "Share");
    await sees(ui.page.getByRole("dialog"), "still shows mistakes");
    await ui.page.keyboard.press("Escape");
    await click(ui, "Fill in the output");
    await sees(editor, "Runs as written");
    await sees(source(ui), "| namespace/shop created");

    const reader = await openAsStranger(new URL(await copyFrom(ui, "Share", "Link")).hash);
    await region(reader, "Lesson").getByRole("cell", { name: "fails" }).waitFor();
    assert.equal((await finishLesson(reader.page)).length, 2);
    await sees(region(reader, "Lesson"), "Finished");
    await reader.reload();
    await sees(region(reader, "Lesson"), "Step 2 of 2");

    const snippet = await copyFrom(ui, "Embed", "Snippet");
    await ui.page.goto((await otherSite(temporaryFolder({ "index.html": snippet }))).url);
    const frame = ui.page.locator("iframe").contentFrame();
    await finishLesson(frame);
    await sees(frame.locator(".lesson"), "Finished");
    for (const width of [1366, 700]) {
      await ui.page.setViewportSize({ width, height: 650 });
      const lesson = await frame.locator(".lesson").boundingBox();
      const editor = await frame.locator(".pane.editor").boundingBox();
      const whole = await frame.locator("#app").boundingBox();
      assert.ok(lesson && editor && lesson.x <= editor.x && lesson.y <= editor.y);
      assert.ok(whole && whole.height <= 610, `${whole?.height} px tall at a width of ${width}`);
    }
  },
  { viewport: { width: 1366, height: 768 } },
);

browserTest("a lesson's text and step outlast a reload, leaving, and being overwritten", async (context) => {
  const ui = await newLesson(context);
  await ui.write("The lesson's text", LESSON);
  await ui.page.reload();
  await sees(region(ui, "Preview"), "Step 2 of 2");
  await click(ui, "Try it");
  await sees(ui.log, "namespace/shop created");
  await ui.reload();
  await sees(region(ui, "Lesson"), "Step 2 of 2");
  await click(ui, "Edit");

  const tab = await context.newPage();
  await tab.goto(ui.page.url());
  await sees(source(new Playground(tab)), "No help here");
  await ui.write("The lesson's text", "# # Oops");
  await sees(source(new Playground(tab)), "Oops");
  await ui.choose(ui.page, "Lessons", "Back to my own work");
  await ui.editor("crd.yaml").waitFor();
  await ui.choose(ui.page, "Lessons", "Oops written by you");
  await source(ui).waitFor();
  await click(ui, "History");
  await ui.page.getByText("Before lesson.txt was overwritten").first().click();
  await click(ui, "Restore this state");
  await sees(source(ui), "No help here");
});

browserTest("a note stays under its line while more is typed after it", async (context) => {
  const ui = await newLesson(context);
  const editor = region(ui, "Lesson editor");
  await ui.write("The lesson's text", "#! scenario 3\n# # Title\n#! chekc");
  await sees(editor.locator(".line-note"), "is unknown");
  await ui.page.keyboard.type("\n# more\n# prose");
  await sees(editor, /#! chekcThe directive.*# more# prose/);
});

browserTest("what was just done becomes a lesson, and a built-in one can be copied", async (context) => {
  const ui = await open(context);
  await ui.apply(ui.left);
  await ui.apply(ui.right);
  await ui.write("crontab.yaml", "apiVersion: stable.example.com/v1\nkind: CronTab\nmetadata: {name: Bad}\n");
  await ui.apply(ui.right);
  await ui.choose(ui.page, "Lessons", "from what I did");
  await sees(region(ui, "Lesson editor"), "Runs as written");
  await click(ui, "Try it");
  assert.equal((await finishLesson(ui.page)).length, 2);

  await ui.choose(ui.page, "Lessons", "Who may do what");
  await sees(region(ui, "Lesson"), "Who may do what");
  assert.match(await copyFrom(ui, "Share", "Link"), /#lesson=access$/);
  await ui.choose(ui.page, "Lesson: Who", "Edit a copy");
  await sees(region(ui, "Preview"), "Who may do what");
  await sees(region(ui, "Lesson editor"), "Runs as written");
});

browserTest("a Markdown tutorial opens as a lesson, and other Markdown as a file", async (context) => {
  const ui = await open(context);
  await openFile(ui, "notes.md", "# Notes\n\nNo commands here.\n");
  await sees(ui.editor("notes.md"), "No commands here");
  await openFile(ui, "settings.md", TUTORIAL);
  await sees(ui.editor("settings.yaml"), "kind: ConfigMap");
  assert.equal(
    await ui.page.getByRole("link", { name: "the guide" }).getAttribute("href"),
    "https://example.com/guide",
  );
  const [first = "", second = "", ...more] = await finishLesson(ui.page);
  assert.match(first, /Settings\s+Keep them in a ConfigMap\./);
  assert.doesNotMatch(first, /overview|title|note/);
  assert.match(second, /Read it\s+With kubectl.*Sample output/s);
  assert.doesNotMatch(
    second + (await ui.log.innerText()),
    /with-kubectl|not found.*Sample|Sample.*not found/,
  );
  assert.deepEqual(more, []);
});

browserTest("a file with a mistake is mended in the editor, and what Add puts in runs", async (context) => {
  const ui = await open(context);
  await openFile(ui, "mine.txt", "\ufeff#! scenario 3\r\n# # Mine\r\nls\r\n-- a.txt --\r\nText\r\n");
  await sees(ui.notices, /line 3/i);
  await click(ui, "Open it in the lesson editor");
  await click(ui, "1 mistake");
  await ui.page.keyboard.press("Home");
  await ui.page.keyboard.type("$ ");
  for (const part of ["A task", "A task", "A file", "A file"]) await ui.choose(ui.page, /^Add/, part);
  await click(ui, "Fill in the output");
  await sees(region(ui, "Lesson editor"), "Runs as written");
  await click(ui, "Try it");
  await finishStep(ui.page);
  await sees(ui.log, /shop created.*shop-2 created.*settings created.*settings-2 created/s);
  await sees(region(ui, "Lesson"), "Finished");
});

browserTest("an image from another origin loads only after the reader agrees", async (context) => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>';
  const { url } = await otherSite(temporaryFolder({ "a.svg": svg }));
  /** @type {string[]} */
  const asked = [];
  context.on("request", (request) => request.url().startsWith(url) && asked.push(request.url()));
  const ui = await open(context, linkTo(`# # Images\n# ![Ours](icon.svg) ![Theirs](${url}a.svg)\n`));
  await ui.page.getByRole("img", { name: "Ours" }).waitFor();
  await untilIdle(ui.page);
  assert.deepEqual(asked, []);
  const loaded = ui.page.waitForResponse(`${url}a.svg`);
  await ui.page.getByRole("button", { name: /Load this image from 127.*Theirs/ }).click();
  await loaded;
  await ui.page.getByRole("img", { name: "Theirs" }).waitFor();
});
