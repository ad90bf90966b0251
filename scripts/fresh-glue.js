// wasm-bindgen's glue holds one instance for good, and an instance that has trapped can't be trusted again.
// `import … from "fresh:NAME"` gives a function that evaluates the glue anew; js/package/glue.d.ts has its type.
import { readFile } from "node:fs/promises";
import { transform } from "esbuild";

/** @type {Record<string, string>} */
const FILES = { "fresh:engine": "js/pkg/engine.js", "fresh:extras": "js/extras/pkg/programs.js" };

/** @type {import("esbuild").Plugin} */
export const freshGlue = {
  name: "fresh-glue",
  setup(build) {
    build.onResolve({ filter: /^fresh:/ }, ({ path }) => ({ path: FILES[path], namespace: "fresh" }));
    build.onLoad({ filter: /./, namespace: "fresh" }, async ({ path }) => {
      const { code } = await transform(await readFile(path, "utf8"), {
        format: "iife",
        globalName: "glue",
        // The glue's own address for its wasm is never used, and a user's bundler would look for that file.
        define: { "import.meta.url": "undefined" },
      });
      return { contents: `export default function (FinalizationRegistry) {\n${code}return glue;\n}` };
    });
  },
};
