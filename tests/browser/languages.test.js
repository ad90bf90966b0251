// The choice of language. docs/languages.md has the rules.
import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { releaseFolder } from "../../scripts/release.js";
import { otherSite, temporaryFolder } from "./elsewhere.js";
import { browserTest, open, sees, site } from "./harness.js";
import { chooseLanguage, speaks, started, visit } from "./speaker.js";

/** A copy of the site that a test may damage or take off the network. */
async function copyOfSite() {
  const folder = temporaryFolder();
  cpSync("dist", folder, { recursive: true });
  /** @param {string} tag */
  const translation = (tag) => join(folder, releaseFolder(folder), `on-demand/languages/${tag}.json`);
  return { ...(await otherSite(folder)), translation };
}

/** @param {string[]} addresses */
const translationsAmong = (addresses) => [
  ...new Set(addresses.flatMap((address) => /languages\/(\w+)\.json/.exec(address)?.[1] ?? [])),
];

browserTest(
  "the browser decides, then the menu, and the address before both",
  async (context) => {
    /** @type {string[]} */
    const asked = [];
    context.on("request", (request) => asked.push(request.url()));
    const page = await visit(context, site.url);
    await speaks(page, "fr");
    assert.deepEqual(translationsAmong(asked), ["fr"]);

    await page.locator(".menu.languages > button").click();
    await sees(page.getByRole("menuitemradio", { checked: true }), "Français");
    const note = page.getByRole("menuitem", { name: /modèle de langage/ });
    const manual = await page.request.get(new URL(String(await note.getAttribute("href")), site.url).href);
    assert.match(await manual.text(), /made by a language model/);
    await page.getByRole("menuitemradio", { name: "日本語" }).click();
    await speaks(page, "ja");
    await page.reload();
    await speaks(page, "ja");

    await page.goto(`${site.url}?lang=zh-CN`);
    await speaks(page, "zh");
    await page.evaluate(() => location.assign("#lesson=schema&lang=en"));
    await speaks(page, "en");
    await page.evaluate(() => location.assign("#"));
    await page.reload();
    await speaks(page, "en");
    await chooseLanguage(page, "fr");
    assert.doesNotMatch(page.url(), /lang=/);
  },
  { locale: "fr-CA" },
);

browserTest(
  "a change of language reaches the marks and the open lesson, and loses nothing",
  async (context) => {
    const page = await visit(context, `${site.url}?lang=xx#example=immutable`);
    await speaks(page, "en");
    await page.locator(".action.next").click();
    await page.locator(".action.done").waitFor();
    await page.getByRole("textbox", { name: "disk.yaml", exact: true }).press("ControlOrMeta+End");
    await page.keyboard.insertText("  shape: round");
    await sees(page.locator(".label"), "unknown field");
    await page.locator(".prompt textarea").fill("half typed");

    await chooseLanguage(page, "ja");
    await sees(page.locator(".label"), "不明なフィールド");
    await sees(page.locator(".lesson h2"), "イミュータブルなフィールド");
    await sees(page.locator("header .unsaved"), "イミュータブルなフィールド");
    assert.equal(await page.locator(".action.done").count(), 1);
    assert.equal(await page.locator(".prompt textarea").inputValue(), "half typed");
    await sees(page.getByRole("log"), "disks.example.com created");

    await page.evaluate(() => location.assign("#lesson=first-crd"));
    await sees(page.locator(".lesson h2"), "はじめてのCRD");
    await chooseLanguage(page, "en");
    await sees(page.locator(".lesson h2"), "Your first CRD");
  },
  { locale: "de-DE" },
);

browserTest("what a translation lacks is English, and so is one that can't be fetched", async (context) => {
  const copy = await copyOfSite();
  const french = JSON.parse(readFileSync(copy.translation("fr"), "utf8"));
  french.page = french.page.replace(/^header-manual = .*/m, "").replace(/^history = /m, "$&{ $unknown }");
  french.engine = french.engine.replace(/^ghost-default-label = .*/m, "");
  writeFileSync(copy.translation("fr"), JSON.stringify(french));
  rmSync(copy.translation("ja"));

  const page = await visit(context, `${copy.url}?lang=ja`);
  await speaks(page, "en");
  await sees(page.locator(".notice"), "The translation (日本語) could not be fetched");
  await chooseLanguage(page, "fr");
  await page.getByRole("link", { name: "Manual" }).waitFor();
  await page.getByRole("button", { name: "History" }).waitFor();
  await page.getByRole("textbox", { name: "crontab.yaml", exact: true }).press("ControlOrMeta+End");
  await page.keyboard.insertText("  shape: round");
  await sees(page.locator(".label"), "champ inconnu");
  await sees(page.locator(".ghost"), "added by default");
});

browserTest(
  "only the chosen language is stored, and it then needs no server",
  async (context) => {
    const copy = await copyOfSite();
    const page = await visit(context, copy.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.evaluate(async () => {
      const isStored = async () => {
        const [name = ""] = await caches.keys();
        return (await (await caches.open(name)).keys()).some(({ url }) => url.endsWith("/zh.json"));
      };
      while (!(await isStored())) await new Promise((wake) => setTimeout(wake, 100));
    });
    assert.deepEqual(translationsAmong(copy.sent), ["zh"]);

    copy.close();
    await page.goto(`${copy.url}index.html#lesson=first-crd`);
    await started(page);
    await speaks(page, "zh");
    await sees(page.locator(".lesson h2"), /\p{Script=Han}/u);
    await page.locator(".menu.languages > button").click();
    await page.getByRole("menuitemradio", { name: "Français" }).click();
    await sees(page.locator(".notice"), "无法获取译文（Français）");
    await speaks(page, "zh");
  },
  { locale: "zh-CN", serviceWorkers: "allow" },
);

browserTest(
  "an embed speaks as the text around it, or as its attribute says",
  async (context) => {
    /** @param {string} attributes */
    const element = (attributes) => `<crd-playground ${attributes}><pre>$ echo 1</pre></crd-playground>`;
    const script = `<script src="${site.url}embed.js" defer></script>`;
    const pages = {
      "index.html": `<html lang="ja-JP">${script}${element("")}${element('lang="zh-Hans"')}${element('lang="de"')}`,
      "undeclared.html": script + element(""),
    };
    const host = await otherSite(temporaryFolder(pages));
    const page = await context.newPage();
    for (const [name, expected] of Object.entries({ "": ["ja", "zh", "en"], "undeclared.html": ["fr"] })) {
      await page.goto(host.url + name);
      for (const [index, tag] of expected.entries()) {
        const embed = page.locator("crd-playground").nth(index);
        await embed.scrollIntoViewIfNeeded();
        const frame = embed.locator("iframe").contentFrame();
        await frame.getByRole("log").waitFor({ state: "attached" });
        assert.equal(await frame.locator("html").getAttribute("lang"), tag);
        const name = { ja: "新しいターミナル", zh: "新建终端", en: "New terminal", fr: "Nouveau terminal" }[
          tag
        ];
        await frame.getByRole("button", { name: String(name) }).waitFor();
      }
    }
  },
  { locale: "fr-FR" },
);

browserTest("a notice, a note and an earlier request follow a change of language", async (context) => {
  const ui = await open(context);
  await ui.run("kubectl create namespace undone");
  await ui.page.getByRole("button", { name: "Undo" }).click();
  const note = await ui.log.locator(".note").innerText();
  await ui.apply(ui.left);
  await ui.choose(ui.right, "File actions", "Delete");
  await sees(ui.notices, "Bring it back");
  await sees(ui.flow, "created");
  await chooseLanguage(ui.page, "fr");
  await sees(ui.page.locator(".flow .stage small"), "créé");
  await sees(ui.page.locator(".notice p"), /crontab.yaml.*supprimé/);
  assert.doesNotMatch(await ui.page.locator(".notice").innerText(), /Bring/);
  assert.notEqual(await ui.page.locator(".terminal .note").innerText(), note);
});

for (const tag of ["en", "fr", "ja", "zh"]) {
  browserTest(
    `on a phone, the user's name and a file's name are whole in ${tag}`,
    async (context) => {
      const page = await visit(context, `${site.url}?lang=${tag}`);
      await page.getByRole("textbox", { name: "crontab.yaml", exact: true }).press("x");
      await page.locator(".verdict.bad").waitFor();
      const clipped = await page
        .locator(".user > button, .editor .tabs, .editor .tabs .tail")
        .evaluateAll((all) =>
          all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent),
        );
      assert.deepEqual(clipped, []);
    },
    { viewport: { width: 375, height: 667 }, hasTouch: true },
  );
}
