// Drives the built site in headless Chromium. It is served from a sub-path, as on GitHub Pages.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { chromiumPath } from "../../scripts/chromium.js";
import { serve } from "../../scripts/serve.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Locator} Locator */
/** @typedef {import("playwright-core").BrowserContext} BrowserContext */

export const site = await serve("dist", { base: "/some/sub-path/" });
export const browser = await chromium.launch({
  executablePath: chromiumPath(),
  args: ["--disable-quic"],
  // Visitors have this cache, and a page that returns from it has missed what other tabs did.
  ignoreDefaultArgs: ["--disable-back-forward-cache"],
});
after(async () => {
  await browser.close();
  site.close();
});

/**
 * A test with a browser profile of its own. It fails if a page throws, or asks anything but loopback.
 * @param {string} name
 * @param {(context: BrowserContext) => Promise<void>} body
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export function browserTest(name, body, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({
      viewport: { width: 1440, height: 900 },
      serviceWorkers: "block",
      locale: "en-US",
      ...options,
    });
    context.setDefaultTimeout(60_000);
    /** @type {string[]} */
    const faults = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("request", (request) => {
      if (!/^(http:\/\/127\.0\.0\.1:|blob:|data:)/.test(request.url())) faults.push(`asked ${request.url()}`);
    });
    try {
      await body(context);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

/**
 * Opens the page, and returns when the engine has started.
 * @param {BrowserContext} context
 * @param {string} [address] what follows the site's URL
 */
export async function open(context, address = "") {
  const page = await context.newPage();
  await page.goto(site.url + address);
  return new Playground(page).ready();
}

/** The page as a user finds things on it: by role and name. */
export class Playground {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.prompt = page.getByRole("textbox", { name: "Command" });
    this.log = page.getByRole("log");
    this.flow = page.getByRole("region", { name: "Request flow" });
    this.left = page.getByRole("region", { name: "Left editor" });
    this.right = page.getByRole("region", { name: "Right editor" });
    this.notices = page.getByRole("status", { name: "Notices" });
  }

  async ready() {
    await this.flow.locator("time:not(:empty)").waitFor({ state: "attached" });
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  /**
   * Starts a command without waiting for its end.
   * @param {string} line
   */
  async type(line) {
    await this.prompt.fill(line);
    await this.prompt.press("Enter");
  }

  /**
   * Runs a command to its end, and returns what it printed.
   * @param {string} line
   */
  run(line) {
    return this.outputOf(() => this.type(line));
  }

  /**
   * Clicks a pane's Apply, and returns what the command printed.
   * @param {Locator} pane
   */
  apply(pane) {
    return this.outputOf(() => pane.getByRole("button", { name: "Apply" }).click());
  }

  /** @param {() => Promise<unknown>} startCommand */
  async outputOf(startCommand) {
    const commands = this.log.locator(".command");
    const command = commands.nth(await commands.count());
    await startCommand();
    await command.waitFor();
    await this.log.and(this.page.locator("[data-running=false]")).waitFor();
    return (await command.locator("xpath=following-sibling::*").allTextContents()).join("");
  }

  /**
   * Replaces the text of a file that is in view, as by pasting.
   * @param {string} name
   * @param {string} text
   */
  async write(name, text) {
    await this.editor(name).press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  /**
   * Adds a tab to the right editor.
   * @param {string} name
   * @param {string} text
   */
  async addFile(name, text) {
    await this.right.getByRole("button", { name: "New file" }).click();
    await this.editor("untitled.yaml").waitFor();
    await this.choose(this.right, "File actions", "Rename…");
    await this.page.getByLabel("File name").fill(name);
    await this.page.keyboard.press("Enter");
    await this.write(name, text);
  }

  /** @param {string} name */
  editor(name) {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  /**
   * @param {Page | Locator} scope
   * @param {string | RegExp} menu
   * @param {string | RegExp} item
   */
  async choose(scope, menu, item) {
    await scope.getByRole("button", { name: menu }).click();
    await scope.getByRole("menuitem", { name: item }).click();
  }

  /** @param {string} state such as "Validate, refused" */
  stage(state) {
    const [name, outcome = ""] = state.split(/, (?=passed|changed|refused|not reached)/);
    return this.flow.getByRole("button", { name: new RegExp(`^${name}.*\\b${outcome}$`) });
  }
}

/**
 * Waits until the text is there.
 * @param {Locator} scope
 * @param {string | RegExp} text
 */
export async function sees(scope, text) {
  try {
    await scope.filter({ hasText: text }).first().waitFor();
  } catch {
    assert.fail(`${text} did not appear in:\n${(await scope.allTextContents()).join("\n")}`);
  }
}
