// The built engine in a browser, playing the recorded transcripts: the npm package's one file, and the site's two.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { releaseFolder } from "../../scripts/release.js";
import { otherSite } from "./elsewhere.js";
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

/**
 * A page from which the package can be imported as `./index.js`.
 * @param {import("playwright-core").BrowserContext} context
 */
async function besidePackage(context) {
  const page = await context.newPage();
  await page.clock.setFixedTime(RECORDED_MS);
  await page.goto(`${(await otherSite("pkg")).url}README.md`);
  return page;
}

/** @param {import("playwright-core").Page} page */
async function playTranscripts(page) {
  const names = readdirSync(FOLDER, { recursive: true, encoding: "utf8" }).filter((name) =>
    /\/.*\.txt$/.test(name),
  );
  for (const name of names.sort()) {
    /** @type {Awaited<ReturnType<typeof import("crd-playground").runScenario>>} */
    const { commands, mismatches } = await page.evaluate(
      async ({ module, text }) => (await import(module)).runScenario(text),
      { module: new URL("index.js", page.url()).href, text: readFileSync(`${FOLDER}/${name}`, "utf8") },
    );
    assert.ok(commands > 0, name);
    const printed = mismatches.flatMap(({ command, actual }) => [
      `$ ${command.replaceAll("\n", "\n> ")}`,
      ...(actual ? actual.split("\n") : []),
    ]);
    assert.deepEqual(printed, knownDifferences(name), name);
  }
}

browserTest(
  "as wasm, the transcripts print the recorded answers or the known differences",
  async (context) => {
    await playTranscripts(await besidePackage(context));
  },
);

browserTest(
  "so they do on the site's engine, whose second part joins in the middle of a call",
  async (context) => {
    const app = `dist/${releaseFolder("dist")}`;
    await context.route("**/engine.wasm", (route) => route.fulfill({ path: `${app}/engine.wasm` }));
    await context.route("**/rest.wasm", (route) =>
      route.fulfill({ path: `${app}/on-demand/engine-rest.wasm` }),
    );
    const { outputFiles } = buildSync({
      entryPoints: ["web/ts/engine-parts.ts"],
      bundle: true,
      globalName: "worker",
      write: false,
    });
    const page = await besidePackage(context);
    await page.addScriptTag({ content: outputFiles[0]?.text ?? "" });
    await page.evaluate(`(async () => {
    const rest = await (await fetch("rest.wasm")).arrayBuffer();
    globalThis.joins = 0;
    const parts = new worker.EngineParts(() => (joins++, rest));
    // The worker hands wasm-bindgen a module, where the package hands it a response.
    WebAssembly.instantiateStreaming = async (response, imports) => {
      const module = await WebAssembly.compileStreaming(response);
      return { module, instance: await WebAssembly.instantiate(module, imports) };
    };
    const { createCluster } = await import(new URL("index.js", location.href));
    await parts.startWith(createCluster);
  })()`);
    await playTranscripts(page);
    assert.equal(await page.evaluate("joins"), 1);
  },
);
