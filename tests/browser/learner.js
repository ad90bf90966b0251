// The lesson pane, as a learner uses it in any language.
import assert from "node:assert/strict";

/** @typedef {import("playwright-core").Page | import("playwright-core").FrameLocator} Scope */

/** @param {Scope} scope */
export const untilIdle = (scope) => scope.locator(".lesson[aria-busy=false]").waitFor();

/**
 * Clicks all that the step offers. A task counts only once its check has passed.
 * @param {Scope} scope
 */
export async function finishStep(scope) {
  await untilIdle(scope);
  for (const part of await scope.locator(".lesson :is(.action, .task)").all()) {
    const solution = part.getByRole("button").last();
    if (await part.and(scope.locator(".task.done")).count())
      assert.fail(`done too early: ${await part.innerText()}`);
    await ((await solution.count()) ? solution : part).click();
    await part.and(scope.locator(".done")).waitFor();
    await untilIdle(scope);
  }
}

/**
 * Finishes every step, and gives the text that each showed.
 * @param {Scope} scope
 */
export async function finishLesson(scope) {
  await untilIdle(scope);
  const texts = [];
  for (const step of await scope.locator(".lesson .steps button").all()) {
    if (texts.length > 0) await scope.locator(".lesson nav button").last().click();
    await step.and(scope.locator("[aria-current=step]")).waitFor();
    await finishStep(scope);
    texts.push(await scope.locator(".lesson").innerText());
  }
  return texts;
}
