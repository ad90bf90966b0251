// Bundles the TypeScript and the styles: `pkg` writes the npm package, `site` what Trunk copies beside the page.
import { cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { build } from "esbuild";

const ENGINE = "js/package/generated/engine_bg.wasm";

/** @type {import("esbuild").BuildOptions} */
const MODULE = { bundle: true, format: "esm", target: "es2022", logLevel: "warning" };

async function bundlePackage() {
  await build({ ...MODULE, entryPoints: ["js/package/index.ts"], outdir: "pkg" });
  cpSync(ENGINE, "pkg/engine.wasm");
  cpSync("js/package/package.json", "pkg/package.json");
  cpSync("js/README.md", "pkg/README.md");
  cpSync("LICENSE", "pkg/LICENSE");
}

async function bundleSite() {
  const outdir = "target/site";
  rmSync(outdir, { recursive: true, force: true });
  const entryPoints = { worker: "js/package/worker.ts", editor: "static/editor/index.ts" };
  await build({ ...MODULE, entryPoints, outdir, minify: true });

  const sheets = readdirSync("static/styles").sort();
  const contents = sheets.map((name) => `@import "./${name}";`).join("\n");
  await build({
    stdin: { contents, loader: "css", resolveDir: "static/styles" },
    outfile: `${outdir}/style.css`,
    target: ["chrome111", "firefox114", "safari16.4"],
    bundle: true,
    minify: true,
  });

  cpSync("pkg/engine.wasm", `${outdir}/engine.wasm`);
  for (const name of ["icon.svg", "lessons"]) {
    if (existsSync(`static/${name}`)) cpSync(`static/${name}`, `${outdir}/${name}`, { recursive: true });
  }
}

await (process.argv[2] === "pkg" ? bundlePackage() : bundleSite());
