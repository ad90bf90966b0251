// Generated work in the real page, shared as a link and as an embed. replay/tests/journeys has many more, natively.
import assert from "node:assert/strict";
import { openAsStranger, otherSite, temporaryFolder } from "./elsewhere.js";
import { browserTest, open, sees } from "./harness.js";

/** @typedef {import("./harness.js").Playground} Playground */

const SEEDS = process.env.SEED ? [Number(process.env.SEED)] : [1, 2];
const ACTION_COUNT = 10;
/** Shows the files, and what generated names and edits have made of the cluster. */
const SUMMARY =
  "cat crontab.yaml out.yaml; kubectl get ct,cm -o custom-columns=NAME:.metadata.name,SPEC:.spec; echo END";

/** @type {((ui: Playground, number: number) => Promise<unknown>)[]} */
const ACTIONS = [
  (ui) => ui.run("kubectl apply -f crontab.yaml"),
  (ui) => ui.run("kubectl get ct -o name > out.yaml"),
  (ui) =>
    ui.run("echo 'kind: ConfigMap\napiVersion: v1\nmetadata: {generateName: a-}' | kubectl create -f -"),
  (ui) => ui.run("kubectl get ns nowhere default -o name; rm out.yaml"),
  (ui) => ui.page.getByRole("button", { name: "New terminal" }).click(),
  (ui) => ui.reload(),
  async (ui, number) => {
    await ui.page.getByRole("tab", { name: "crontab.yaml" }).click();
    await ui.editor("crontab.yaml").press("ControlOrMeta+End");
    await ui.page.keyboard.insertText(`# change ${number}\n`);
  },
  async (ui, number) => {
    await ui.type("kubectl edit ct nightly");
    const tab = ui.page.getByRole("textbox", { name: /^kubectl-edit/ });
    await tab.press("ControlOrMeta+End");
    await tab.getByText("replicas", { exact: true }).last().click();
    for (const key of ["End", "Backspace", String(number), "ControlOrMeta+Enter"])
      await ui.page.keyboard.press(key);
    await ui.log.and(ui.page.locator("[data-running=false]")).waitFor();
  },
];

/**
 * Park and Miller's generator.
 * @param {number} seed
 */
function randomBelow(seed) {
  let state = seed * 7919;
  return (/** @type {number} */ limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
}

/** @param {import("playwright-core").Locator} log */
async function lastOutput(log) {
  await sees(log, /echo END.*END/s);
  const printed = log.locator(".command").last().locator("xpath=following-sibling::*");
  return (await printed.allTextContents()).join("");
}

for (const seed of SEEDS) {
  browserTest(`the link and the embed end as the author's page did (SEED=${seed})`, async (context) => {
    const random = randomBelow(seed);
    const ui = await open(context);
    await ui.run("kubectl apply -f crd.yaml && kubectl apply -f crontab.yaml");
    for (let count = 0; count < ACTION_COUNT; count++)
      await ACTIONS[random(ACTIONS.length)]?.(ui, 1 + random(9));
    const seen = await ui.run(SUMMARY);

    await ui.page.getByRole("button", { name: "Share", exact: true }).click();
    const link = await ui.page.getByRole("textbox", { name: "Link" }).inputValue();
    assert.doesNotMatch(await ui.page.getByRole("dialog").innerText(), /can't be played again/);
    await ui.page.keyboard.press("Escape");
    await ui.page.getByRole("button", { name: "Embed" }).click();
    await ui.page.getByLabel("Run the commands on load").check();
    const snippet = await ui.page.getByRole("textbox", { name: "Snippet" }).inputValue();

    assert.equal(await lastOutput((await openAsStranger(new URL(link).hash)).log), seen);
    await ui.page.goto((await otherSite(temporaryFolder({ "index.html": snippet }))).url);
    assert.equal(await lastOutput(ui.page.locator("iframe").contentFrame().getByRole("log")), seen);
  });
}
