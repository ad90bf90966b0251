// The page in any language, where the harness's English names find nothing.
import { sees } from "./harness.js";

/** @typedef {import("playwright-core").Page} Page */

/** What each language calls itself, and the header's last button. */
const WORDS = {
  en: ["English", "Share"],
  fr: ["Français", "Partager"],
  ja: ["日本語", "共有"],
  zh: ["简体中文", "分享"],
};

/**
 * @param {import("playwright-core").BrowserContext} context
 * @param {string} url
 */
export async function visit(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  await started(page);
  return page;
}

/** @param {Page} page */
export const started = (page) => page.locator(".flow time:not(:empty)").waitFor({ state: "attached" });

/**
 * @param {Page} page
 * @param {keyof typeof WORDS} tag
 */
export async function speaks(page, tag) {
  await page.locator(`html[lang=${tag}]`).waitFor();
  await sees(page.locator("header > button"), WORDS[tag][1] ?? "");
}

/**
 * @param {Page} page
 * @param {keyof typeof WORDS} tag
 */
export async function chooseLanguage(page, tag) {
  await page.locator(".menu.languages > button").click();
  await page.getByRole("menuitemradio", { name: WORDS[tag][0] }).click();
  await speaks(page, tag);
}

/**
 * Runs a command to its end.
 * @param {Page} page
 * @param {string} line
 */
export async function run(page, line) {
  const commands = page.getByRole("log").locator(".command");
  const command = commands.nth(await commands.count());
  await page.locator(".prompt textarea").fill(line);
  await page.keyboard.press("Enter");
  await command.waitFor();
  await page.locator("[role=log][data-running=false]").waitFor();
}
