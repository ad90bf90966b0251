// A walk through every pane, menu and dialog in Japanese, which finds no English of ours.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { bundleCatalogue } from "../../scripts/languages/catalogues.js";
import { browserTest, site } from "./harness.js";
import { chooseLanguage, run, visit } from "./speaker.js";

/** @typedef {import("playwright-core").Page} Page */

/** What holds users' text or Kubernetes', which is never translated. */
const QUOTED =
  "code, pre, kbd, textarea, .cm-line, .ghost, .cm-gutters, [role=log] > :not(.note), [lang=en], [lang=fr]";
/** Ours, though it stands inside of that. */
const INSERTED = ".label";

/** Other projects and their kinds in the Examples menu, a type of event, and the review's names for its checks. */
const NAMES = "Prometheus Argo CD Application Flux KEDA ADDED MODIFIED constants floats descriptions";

/** Plain words, and not names such as `spec.replicas`, `kube-apiserver` or `CronTab`. */
const WORD = String.raw`(?<![\w./-])(?:[A-Za-z][a-z']+|[A-Z]{2,})(?![\w/-]|\.\w)`;
const WORDS = new RegExp(WORD, "g");
const PHRASES = new RegExp(`${WORD}(?:,? ${WORD}){2,}`, "g");

/** Our Japanese, without its code. It borrows words such as `kubectl` and `Namespace`. */
function japanese() {
  const messages = bundleCatalogue("ja").replace(/^[\w-]+ =|\$\w+|\[\w+\]|`.*?`/gm, "");
  const prose = ["lessons", "recipes"].flatMap((folder) =>
    readdirSync(`static/languages/ja/${folder}`).map((name) =>
      readFileSync(`static/languages/ja/${folder}/${name}`, "utf8").replace(/<!--.*|`.*?`|\]\(.*?\)/g, ""),
    ),
  );
  return [messages, ...prose].join("\n");
}

/**
 * All that is shown or read aloud, with what is quoted apart.
 * @param {Page} page
 */
function textsOn(page) {
  return page.evaluate(
    ([quotedSelector, insertedSelector]) => {
      const [ours, quoted] = [/** @type {string[]} */ ([]), /** @type {string[]} */ ([])];
      for (const element of document.body.querySelectorAll(":not(script, style, noscript)")) {
        const isQuoted = element.closest(`body :is(${quotedSelector})`) && !element.closest(insertedSelector);
        for (const node of element.childNodes) {
          if (node instanceof Text) (isQuoted ? quoted : ours).push(node.data);
        }
        for (const name of ["aria-label", "title", "placeholder", "alt"]) {
          ours.push(element.getAttribute(name) ?? "");
        }
      }
      return { ours, quoted };
    },
    /** @type {const} */ ([QUOTED, INSERTED]),
  );
}

/** Collects the texts of a walk. */
class Walk {
  /** @type {Set<string>} */
  ours = new Set();
  /** @type {Set<string>} */
  quoted = new Set();

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  async look() {
    const { ours, quoted } = await textsOn(this.page);
    for (const text of ours) this.ours.add(text.trim());
    for (const text of quoted) this.quoted.add(text);
  }

  /**
   * Waits for an answer of the engine, or for a dialog.
   * @param {string} selector
   */
  async lookAt(selector) {
    await this.page.locator(selector).first().waitFor();
    await this.look();
  }

  async openEachMenu() {
    for (const menu of await this.page.locator(".menu > button:visible").all()) {
      await menu.click();
      await this.lookAt("[role=menu]");
      await this.page.keyboard.press("Escape");
    }
  }

  /** @param {string} name */
  async openDialog(name) {
    await this.page.locator("header").getByRole("button", { name }).click();
    await this.lookAt("dialog :is(textarea, input, summary)");
    for (const summary of await this.page.locator("dialog ol > li > details > summary").all()) {
      await summary.click();
    }
    await this.lookAt("dialog button.primary");
    await this.page.keyboard.press("Escape");
  }

  /** The texts with a word, or with three words in a row, that our Japanese doesn't borrow and no quotation has. */
  english() {
    const accounted = [japanese(), NAMES, ...this.quoted].join("\n");
    const known = new Set(accounted.match(/[A-Za-z']+/g));
    return [...this.ours].filter(
      (text) =>
        text.match(WORDS)?.some((word) => !known.has(word)) ||
        text.match(PHRASES)?.some((phrase) => !accounted.includes(phrase)),
    );
  }
}

browserTest(
  "no English of ours shows in Japanese",
  async (context) => {
    const page = await visit(context, site.url);
    const walk = new Walk(page);
    await walk.lookAt(".ghost");
    assert.match(await page.locator(".cm-line").first().innerText(), /^# まず/);
    await run(page, "kubectl apply -f crontab.yaml");
    await walk.lookAt(".notice");
    await run(page, "kubectl apply -f crd.yaml; kubectl apply -f crontab.yaml");
    // The inspector shows these names too, which are Kubernetes' own.
    await run(page, "kubectl api-resources -o wide");
    await run(page, "kubectl get clusterroles,clusterrolebindings,namespaces");

    const object = page.getByRole("textbox", { name: "crontab.yaml", exact: true });
    await object.press("ControlOrMeta+End");
    await page.keyboard.press("Backspace");
    await page.keyboard.insertText("0");
    await walk.lookAt(".label-error");
    await page.keyboard.press("F8");
    await walk.lookAt(".card");
    await page.keyboard.press("ControlOrMeta+f");
    await walk.lookAt(".cm-search");
    await run(page, "cat crd.yaml; kubectl apply -f crontab.yaml");
    await walk.lookAt(".inspector details");
    for (const stage of await page.locator("button.stage:enabled").all()) {
      await stage.click();
      await walk.lookAt(".inspector h2");
    }

    const inspector = page.locator(".inspector");
    const answer = ".inspector .sheet :is(h2, h3, p, td, li, [role=option], [role=treeitem])";
    for (const tab of await inspector.locator(".bar [role=tab]").all()) {
      await tab.click();
      await walk.lookAt(answer);
    }
    for (const name of ["スキーマ", "マーカー", "リファレンス", "アクセス権", "監査"]) {
      await inspector.locator(".bar .menu > button").click();
      await inspector.getByRole("menuitem", { name }).click();
      await walk.lookAt(answer);
    }
    await page.locator(".side-bar-switch").click();
    await walk.lookAt(".side-bar [role=treeitem]");
    await walk.openEachMenu();
    for (const name of ["開く…", "履歴", "埋め込み", "共有"]) await walk.openDialog(name);

    await page.evaluate(() => location.assign("#example=website"));
    await walk.lookAt(".clock button");
    await run(page, "kubectl apply -f website.yaml");
    await walk.lookAt(".reconcile");
    await page.evaluate(() => location.assign("#lesson=schema"));
    await walk.lookAt(".lesson .action");
    await page.locator(".menu.lessons > button").click();
    await page.locator(".ways-out button").first().click();
    await walk.lookAt(".writer .lesson");
    assert.deepEqual(walk.english(), []);

    // The same search does find English.
    await chooseLanguage(page, "en");
    await walk.look();
    assert.ok(walk.english().includes("History"));
  },
  { locale: "ja-JP" },
);
