// The lessons, as a learner takes them.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import axe from "axe-core";
import MarkdownIt from "markdown-it";
import { readLessons } from "../../scripts/lessons.js";
import { browserTest, open, sees, site } from "./harness.js";
import { finishLesson, finishStep, untilIdle } from "./learner.js";

/** @typedef {import("./harness.js").Playground} Playground */

/** @param {Playground} ui */
const pane = (ui) => ui.page.getByRole("region", { name: "Lesson" });

/** @param {Playground} ui */
const idle = (ui) => untilIdle(ui.page);

/** @type {(ui: Playground, title: string) => Promise<void>} */
async function goToStep(ui, title) {
  await pane(ui).getByRole("button", { name: title }).click();
  await pane(ui).getByRole("heading", { name: title }).waitFor();
  await idle(ui);
}

for (const { name, title } of readLessons()) {
  browserTest(`the lesson "${title}" is finished by clicks alone`, async (context) => {
    const ui = await open(context);
    await ui.choose(ui.page, "Lessons", title);
    const next = pane(ui).getByRole("button", { name: "Next →" });
    for (let step = 1; ; step++) {
      await sees(pane(ui), `Step ${step} of`);
      assert.equal(new URL(ui.page.url()).hash, `#lesson=${name}&step=${step}`);
      await finishStep(ui.page);
      if (!(await next.count())) break;
      await next.click();
    }
    assert.equal(await ui.notices.innerText(), "");
    assert.doesNotMatch(await ui.log.innerText(), /hidden set-up|sh: interrupted/);
    await ui.page.getByRole("button", { name: `Lesson: ${title}` }).click();
    await sees(ui.page.getByRole("menuitem", { name: title }), "done");
  });
}

browserTest("a task is ticked off by the learner's own way of doing it", async (context) => {
  const ui = await open(context, "#lesson=first-crd");
  await goToStep(ui, "Your own CronTab");
  const task = pane(ui).locator(".task");
  const hourly = (/** @type {string} */ cronSpec) =>
    JSON.stringify({
      apiVersion: "stable.example.com/v1",
      kind: "CronTab",
      metadata: { name: "hourly" },
      spec: { cronSpec },
    });
  assert.match(await ui.run(`echo '${hourly("5 * * * *")}' | kubectl apply -f -`), /hourly created/);
  assert.match(await ui.run("kubectl get crontabs"), /hourly/);
  await sees(task, "Your turn");
  await ui.run(`echo '${hourly("0 * * * *")}' | kubectl apply -f -`);
  await sees(task, "Done");

  await pane(ui).getByRole("button", { name: "Restart this step" }).click();
  await sees(task, "Your turn");
  await idle(ui);
  assert.doesNotMatch(await ui.run("kubectl get crontabs"), /hourly/);
});

browserTest("Apply counts as the step's command, and progress outlasts the tab", async (context) => {
  const ui = await open(context);
  await ui.write("crontab.yaml", "mine: true");
  await ui.choose(ui.page, "Lessons", "Your first CRD");
  await goToStep(ui, "Register the kind");
  await ui.apply(ui.left);
  await pane(ui).getByRole("button", { name: "Done: kubectl apply -f crd.yaml" }).waitFor();
  await goToStep(ui, "Watch it change");
  await ui.page.close();

  const later = await open(context);
  await sees(later.editor("crontab.yaml"), "mine: true");
  await later.choose(later.page, "Lessons", /Your first CRD.*at step 6/);
  await sees(pane(later), "Watch it change");
  await idle(later);
  assert.match(await later.run("kubectl get crontabs"), /nightly/);
  await later.page.goBack();
  await sees(later.editor("crontab.yaml"), "mine: true");
  assert.equal(await pane(later).count(), 0);
});

browserTest(
  "on a phone the terminal stays in view, Next shows the step, and the lesson and the dialogs are accessible",
  async (context) => {
    const ui = await open(context, "#lesson=first-crd&step=2");
    await finishStep(ui.page);
    const prompt = await ui.prompt.boundingBox();
    assert.ok(prompt && prompt.y > 0 && prompt.y < 800);

    await pane(ui).getByRole("button", { name: "Next →" }).click();
    await sees(pane(ui), "Step 3 of");
    await ui.page.waitForFunction(() => {
      const top = document.querySelector(".lesson h2")?.getBoundingClientRect().top ?? -1;
      return top >= 0 && top < 300;
    });

    await goToStep(ui, "Your own CronTab");
    for (const button of ["Lesson: Your first CRD", "Open…", "Share", "Embed"]) {
      await ui.page.getByRole("button", { name: button }).click();
      /** @type {import("axe-core").AxeResults} */
      const { violations } = await ui.page.evaluate(`${axe.source}; axe.run(".lesson, .lessons, dialog")`);
      assert.deepEqual(
        violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
        [],
      );
      await ui.page.keyboard.press("Escape");
    }
  },
  { viewport: { width: 390, height: 800 } },
);

browserTest("an unknown lesson is named, and the playground opens", async (context) => {
  const ui = await open(context, "#lesson=../nothing");
  await sees(ui.notices, "There is no lesson named “../nothing”");
  await ui.editor("crd.yaml").waitFor();
});

browserTest(
  "ticks follow results: a failure, other spellings, a real Ctrl+C and a double click",
  async (context) => {
    const ui = await open(context, "#lesson=first-crd&step=6");
    const ticked = pane(ui).locator(".action.done");
    await idle(ui);
    await ui.type("k get crontab -w");
    await sees(ticked, "--watch");
    await ui.page.getByRole("button", { name: "New terminal" }).click();
    await ui.run(`k patch crontab nightly -p '{"spec":{"image":"backup:2.0"}}'`);
    await sees(
      pane(ui).getByRole("alert"),
      /That command failed.*spec.image is "backup:1.0", and should be "backup:2.0"/,
    );
    assert.equal(await ticked.count(), 1);
    await ui.run("k patch crontab/nightly --type merge -p 'spec: {image: backup:2.0}'");
    await sees(ticked, "kubectl patch");
    await ui.page.getByRole("tab", { name: /Terminal 1/ }).click();
    await ui.prompt.press("Control+c");
    await sees(ticked, "Ctrl+C");

    await pane(ui).getByRole("button", { name: "Next →" }).click();
    await sees(pane(ui), "Your own CronTab");
    await idle(ui);
    assert.doesNotMatch(await ui.log.innerText(), /kubectl patch|--watch/);
    await pane(ui).getByRole("button", { name: "Show me" }).click();
    await goToStep(ui, "Namespaced or cluster-wide");
    await pane(ui).getByRole("button", { name: "apply -f calendars.yaml" }).dblclick({ delay: 100 });
    await sees(ticked, "calendars.yaml");
    await idle(ui);
    assert.equal(await ui.log.locator(".command", { hasText: "calendars.yaml" }).count(), 1);
    await ui.reload();
    await sees(ticked, "calendars.yaml");
  },
);

browserTest("Next says so when it replaces the learner's file", async (context) => {
  const ui = await open(context, "#lesson=schema");
  await idle(ui);
  await ui.write("crd.yaml", "mine: true");
  await goToStep(ui, "Types, bounds and choices");
  await sees(ui.notices, "replaced crd.yaml, which you had changed");
});

browserTest("a step begins on the Request tab", async (context) => {
  const ui = await open(context, "#lesson=schema");
  await idle(ui);
  await ui.page.getByRole("tab", { name: "Objects" }).click();
  await goToStep(ui, "Types, bounds and choices");
  await ui.page.getByRole("tab", { name: "Request", selected: true }).waitFor();
});

browserTest("the menu describes each lesson, and knows the first release's progress", async (context) => {
  await context.addInitScript(() => {
    if (location.protocol !== "http:") return;
    localStorage.setItem("crd-playground.progress.1", '{"schema":[2,false],"access":[5,true]}');
  });
  const ui = await open(context);
  await ui.page.getByRole("button", { name: "Lessons" }).click();
  for (const words of ["CEL", "Finalizers", /done.*RBAC/]) await sees(ui.page.getByRole("menuitem"), words);
  await ui.page.getByRole("menuitem", { name: /The schema is a gate.*at step 3/ }).click();
  await sees(pane(ui), "Required, but only if the parent is there");
});

const TRANSLATED = [
  { locale: "ja-JP", name: "columns", title: "列、名前、セレクター", finished: "修了" },
  { locale: "zh-CN", name: "status", title: "spec 与 status", finished: "已学完" },
  { locale: "fr-FR", name: "access", title: "Qui peut faire quoi", finished: "terminée" },
];

for (const { locale, name, title, finished } of TRANSLATED) {
  browserTest(
    `a lesson is finished in ${locale}, and no other lesson is fetched`,
    async (context) => {
      /** @type {string[]} */
      const fetched = [];
      context.on("request", (request) => fetched.push(request.url()));
      const page = await context.newPage();
      await page.goto(site.url);
      await page.locator(".menu.lessons > button").click();
      assert.deepEqual(
        fetched.filter((url) => /lessons\/|prose/.test(url)),
        [],
      );
      await page.getByRole("menuitem", { name: title }).click();

      const shown = (await finishLesson(page)).join("\n");
      assert.match(shown, new RegExp(title));
      assert.doesNotMatch(shown, /\b(the|and|Step|Next|Done)\b|\*\*|`/);
      await page.locator(".menu.lessons > button").click();
      await sees(page.getByRole("menuitem", { name: title }), finished);
      const lessons = fetched.flatMap((url) => /lessons\/(.*)/.exec(url)?.[1] ?? []);
      assert.deepEqual(lessons, [`${name}.txt`]);
    },
    { locale },
  );
}

browserTest("an open lesson follows a change of language, and keeps its ticks", async (context) => {
  const ui = await open(context, "#lesson=first-crd");
  await idle(ui);
  await pane(ui).getByRole("button", { name: "apply -f crontab.yaml" }).click();
  const ticked = ui.page.locator(".lesson .action.done");
  await ticked.waitFor();
  await ui.page.getByRole("button", { name: "Language" }).click();
  await ui.page.getByRole("menuitemradio", { name: "Français" }).click();
  await sees(ui.page.locator(".lesson h2"), "Votre première CRD");
  assert.equal(await ticked.count(), 1);
  await ui.page.locator(".lesson .action.next").click();
  await ticked.nth(1).waitFor();
});

// Beside Chinese or Japanese punctuation, CommonMark may not take `**` for emphasis.
test("no translation shows its Markdown's signs", () => {
  const files = readdirSync("static/languages", { recursive: true, encoding: "utf8" }).filter((path) =>
    /lessons\/.*\.md$/.test(path),
  );
  assert.ok(files.length > 0);
  for (const file of files) {
    const shown = new MarkdownIt({ html: true }).render(readFileSync(`static/languages/${file}`, "utf8"));
    assert.doesNotMatch(shown.replace(/<!--.*?-->|<code>.*?<\/code>/g, ""), /\*|`|\]\(/, file);
  }
});

browserTest(
  "a hint comes into view above the lesson's footer, asked for or not",
  async (context) => {
    const ui = await open(context, "#lesson=schema&step=6");
    const hint = pane(ui).getByRole("alert");
    const isWhollyInView = () => {
      const bottom = document.querySelector(".lesson .hint")?.getBoundingClientRect().bottom ?? Infinity;
      return bottom <= (document.querySelector(".lesson nav")?.getBoundingClientRect().top ?? 0);
    };
    await idle(ui);
    await pane(ui).getByRole("button", { name: "Hint" }).dispatchEvent("click");
    await sees(hint, "Give the parent a default too");
    await ui.page.waitForFunction(isWhollyInView);

    const other = await open(context, "#lesson=first-crd&step=8");
    await idle(other);
    await other.run("kubectl get crontabs,calendars --all-namespaces");
    await pane(other).getByRole("alert").waitFor();
    await other.page.waitForFunction(isWhollyInView);
  },
  { viewport: { width: 1366, height: 480 } },
);

/** @type {(ui: Playground, selector: string) => Promise<void>} */
const focusIsOn = (ui, selector) => ui.page.locator(`:is(${selector}):focus`).waitFor();

browserTest(
  "a restart keeps the learner's files, offers back a changed one, and is one state",
  async (context) => {
    const ui = await open(context, "#lesson=deletion");
    await idle(ui);
    await ui.addFile("notes.yaml", "mine: typed");
    await ui.run("echo made > by-command.txt");
    await goToStep(ui, "Keep the children");
    await ui.write("crd.yaml", "mine: changed");
    await pane(ui).getByRole("button", { name: "Restart this step" }).press("Enter");
    await sees(ui.notices, "put the lesson's text back into crd.yaml, which you had changed");
    await idle(ui);
    await sees(ui.editor("crd.yaml"), "buckets.example.com");

    await ui.page.getByRole("button", { name: "History" }).click();
    const history = ui.page.getByRole("dialog");
    await sees(history, "Before starting again");
    const commands = (await history.innerText()).match(/Before \$ .*/g);
    assert.deepEqual(commands, ["Before $ kubectl apply -f crd.yaml"]);
    await ui.page.keyboard.press("Escape");

    await ui.notices.getByRole("button", { name: "Keep mine too" }).press("Enter");
    await focusIsOn(ui, ".lesson .text");
    await sees(ui.editor("crd-2.yaml"), "mine: changed");
    assert.equal(await ui.run("cat by-command.txt notes.yaml"), "made\nmine: typed");
  },
);

browserTest("the focus stays in the lesson when its button goes away", async (context) => {
  const ui = await open(context);
  /** @type {(name: string, heir: string) => Promise<void>} */
  const press = async (name, heir) => {
    await ui.page.getByRole("button", { name }).press("Enter");
    await focusIsOn(ui, heir);
    await idle(ui);
  };
  await press("Start lesson 1", ".lesson .text");
  await goToStep(ui, "Register the kind");
  await press("← Back", ".lesson .text");
  await goToStep(ui, "Your own CronTab");
  await press("Hint", ".task");
  await press("Show me", ".task.done");
  await goToStep(ui, "Namespaced or cluster-wide");
  await press("Next →", ".lesson .text");
  await press("Next lesson →", ".lesson .text");
  await sees(pane(ui), "The schema is a gate");
});

browserTest("F6 goes round the panes, and to Next when the step is done", async (context) => {
  const ui = await open(context, "#lesson=access");
  await idle(ui);
  const editors = ["Left", "Right"].map((side) => `[aria-label="${side} editor"] .cm-content`);
  const stops = [".action.next", ...editors, ".terminal textarea", ".inspector [role=tab]"];
  for (const stop of [...stops, ".action.next"]) {
    await ui.page.keyboard.press("F6");
    await focusIsOn(ui, stop);
  }
  await finishStep(ui.page);
  for (const stop of [...stops.slice(1).reverse(), ".lesson nav .primary"]) {
    await ui.page.keyboard.press("Shift+F6");
    await focusIsOn(ui, stop);
  }
});

browserTest(
  "nothing covers the focused item of the menu",
  async (context) => {
    const ui = await open(context, "#lesson=columns");
    await idle(ui);
    await ui.page.getByRole("button", { name: "Lesson: " }).press("Enter");
    await focusIsOn(ui, "[role=menuitem]");
    for (const item of await ui.page.getByRole("menuitem").all()) {
      const isInView = await item.evaluate((element) => {
        const { x, top, bottom } = element.getBoundingClientRect();
        const edges = [top + 2, bottom - 2].map((y) => document.elementFromPoint(x + 10, y));
        return element === document.activeElement && edges.every((edge) => element.contains(edge));
      });
      assert.ok(isInView, await item.innerText());
      await ui.page.keyboard.press("ArrowDown");
    }
  },
  { viewport: { width: 800, height: 600 } },
);

browserTest("the welcome suggests a mistake only once the example's kind exists", async (context) => {
  const ui = await open(context);
  const welcome = ui.page.getByRole("region", { name: "Welcome" });
  assert.match(await ui.run("sed s/stable/other/ crd.yaml | kubectl apply -f -"), /created/);
  assert.doesNotMatch(await welcome.innerText(), /make a mistake/);
  await welcome.getByRole("button", { name: "Run the example" }).click();
  await sees(welcome, "Now make a mistake");
  await ui.run("kubectl delete -f crd.yaml");
  await sees(welcome, "Run the example");
  await ui.write("crd.yaml", "mine: true");
  await welcome.getByRole("button", { name: "Run the example" }).waitFor({ state: "detached" });
});

browserTest("a command before its file is told to open it", async (context) => {
  const ui = await open(context, "#lesson=access&step=4");
  await idle(ui);
  await ui.run("kubectl apply -f view.yaml");
  await sees(pane(ui).getByRole("alert"), "There is no file view.yaml yet. Open it first");
});
