// Bundles the TypeScript and the styles: `pkg` writes the npm package, `site` what Trunk copies beside the page.
import { cpSync, readdirSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { writeExamples } from "./examples.js";
import { freshGlue } from "./fresh-glue.js";
import { builtInMessages, englishMessages, sharedWords, writeTranslations } from "./languages/site.js";
import { lessonMenu, writeLessons } from "./lessons.js";
import { writeManual } from "./manual/index.js";

/** @type {import("esbuild").BuildOptions} */
const MODULE = { bundle: true, format: "esm", target: "es2022", logLevel: "warning" };

async function bundlePackage() {
  await build({ ...MODULE, entryPoints: ["js/package/index.ts"], outdir: "pkg", plugins: [freshGlue] });
  await bundleElement("pkg");
  cpSync("js/pkg/engine_bg.wasm", "pkg/engine.wasm");
  cpSync("js/extras/pkg/programs_bg.wasm", "pkg/extras.wasm");
  cpSync("js/package/package.json", "pkg/package.json");
  cpSync("js/README.md", "pkg/README.md");
  cpSync("LICENSE", "pkg/LICENSE");
}

/**
 * A classic script, because a module from another origin would need CORS headers.
 * @param {string} outdir
 */
async function bundleElement(outdir) {
  const entryPoints = { embed: "js/package/element/index.ts" };
  const define = builtInMessages("page-element");
  await build({ ...MODULE, entryPoints, outdir, define, format: "iife", minify: true });
}

async function bundleSite() {
  const outdir = "target/site";
  // What only works with the files of the same build. scripts/release.js renames it.
  const app = `${outdir}/app`;
  rmSync(outdir, { recursive: true, force: true });
  const entryPoints = {
    worker: "web/ts/worker.ts",
    editor: "web/ts/editor/index.ts",
    browser: "web/ts/browser/index.ts",
    "on-demand/prose": "web/ts/prose/index.ts",
  };
  await build({
    ...MODULE,
    entryPoints,
    outdir: app,
    minify: true,
    define: { LESSONS: JSON.stringify(lessonMenu()), ...builtInMessages("page-wasm") },
    plugins: [sharedWords, freshGlue],
  });
  await build({
    ...MODULE,
    entryPoints: { words: "web/ts/words/index.ts" },
    outdir: app,
    minify: true,
    define: englishMessages(),
  });
  writeTranslations(`${app}/on-demand/languages`);

  const sheets = readdirSync("static/styles").sort();
  const contents = sheets.map((name) => `@import "./${name}";`).join("\n");
  await build({
    stdin: { contents, loader: "css", resolveDir: "static/styles" },
    outfile: `${app}/style.css`,
    target: ["chrome111", "firefox114", "safari16.4"],
    bundle: true,
    minify: true,
  });

  cpSync("target/engine", app, { recursive: true });
  cpSync("js/extras/pkg/programs_bg.wasm", `${app}/on-demand/extras.wasm`);
  await build({
    ...MODULE,
    entryPoints: ["web/ts/start.ts"],
    outdir,
    format: "iife",
    target: "es2017",
    supported: { "dynamic-import": true },
    define: builtInMessages("page-start", "page-wasm"),
    minify: true,
  });
  await bundleElement(outdir);
  cpSync("static/icon.svg", `${outdir}/icon.svg`);
  writeLessons(`${app}/on-demand/lessons`);
  writeExamples(`${outdir}/examples`);
  await writeManual(`${outdir}/manual`);
}

await (process.argv[2] === "pkg" ? bundlePackage() : bundleSite());
