// The npm package in a browser: the same module as under Node.js, playing the recorded transcripts.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { serve } from "../../scripts/serve.js";
import { browserTest } from "./harness.js";

const FOLDER = "tests/transcripts";
/** The ages of the transcripts' fixed dates count from the time that the native test uses. */
const RECORDED_MS = Number(
  readFileSync("core/scenario/src/known.rs", "utf8")
    .match(/RECORDED_MS: i64 = ([\d_]+)/)?.[1]
    ?.replaceAll("_", ""),
);

/**
 * The commands of a transcript that differ here, each followed by what it prints and its exit status.
 * @param {string} name
 */
function knownDifferences(name) {
  const path = `tests/known-differences/${name}`;
  const lines = existsSync(path) ? readFileSync(path, "utf8").split("\n") : [];
  return lines.filter((line) => line && !line.startsWith("#"));
}

browserTest(
  "as wasm, the transcripts print the recorded answers or the known differences",
  async (context) => {
    const pkg = await serve("pkg");
    try {
      const page = await context.newPage();
      await page.clock.setFixedTime(RECORDED_MS);
      await page.goto(`${pkg.url}README.md`);
      const names = readdirSync(FOLDER, { recursive: true, encoding: "utf8" }).filter((name) =>
        /\/.*\.txt$/.test(name),
      );
      for (const name of names.sort()) {
        /** @type {Awaited<ReturnType<typeof import("crd-playground").runScenario>>} */
        const { commands, mismatches } = await page.evaluate(
          async ({ module, text }) => (await import(module)).runScenario(text),
          { module: `${pkg.url}index.js`, text: readFileSync(`${FOLDER}/${name}`, "utf8") },
        );
        assert.ok(commands > 0, name);
        const printed = mismatches.flatMap(({ command, actual }) => [
          `$ ${command.replaceAll("\n", "\n> ")}`,
          ...(actual ? actual.split("\n") : []),
        ]);
        assert.deepEqual(printed, knownDifferences(name), name);
      }
    } finally {
      pkg.close();
    }
  },
);
