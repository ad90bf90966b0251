// Puts the catalogues into the site: some into its scripts, and the rest into one file for each translation.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { FluentBundle, FluentResource } from "@fluent/bundle";
import { bundleCatalogue, FOLDER, readCatalogue, translatedLanguages } from "./catalogues.js";

/** The features that scripts hold in every language, through web/ts/words/built-in.ts. */
const BUILT_IN = ["page-start", "page-wasm", "page-element", "page-language"];

/** @param {string} feature */
const isOfEngine = (feature) => !feature.startsWith("page-");
/** @param {string} feature */
const isOfPage = (feature) => !isOfEngine(feature) && !BUILT_IN.includes(feature);

/**
 * esbuild's `define` for a script that uses web/ts/words/built-in.ts.
 * @param {string[]} features
 */
export function builtInMessages(...features) {
  /** @type {Record<string, Record<string, string>>} */
  const texts = {};
  for (const language of ["en", ...translatedLanguages()]) {
    const bundle = new FluentBundle(language, { useIsolating: false });
    bundle.addResource(new FluentResource(bundleCatalogue(language, (name) => features.includes(name))));
    texts[language] = {};
    for (const { id, variables } of readCatalogue(language).messages.values()) {
      const pattern = bundle.getMessage(id)?.value;
      const gaps = Object.fromEntries([...variables].map((name) => [name, `{${name}}`]));
      if (pattern) texts[language][id] = bundle.formatPattern(pattern, gaps);
    }
  }
  return { BUILT_IN_MESSAGES: JSON.stringify(texts) };
}

/** esbuild's `define` for web/ts/words. */
export function englishMessages() {
  return {
    ...builtInMessages("page-language"),
    ENGLISH_MESSAGES: JSON.stringify(bundleCatalogue("en", isOfPage)),
  };
}

/**
 * Makes a script that lies beside words.js import that, instead of holding a copy with a language of its own.
 * @type {import("esbuild").Plugin}
 */
export const sharedWords = {
  name: "shared words",
  setup(build) {
    build.onResolve({ filter: /^\.[./]*\/words$/ }, () => ({ path: "./words.js", external: true }));
  },
};

/** @param {string} outdir */
export function writeTranslations(outdir) {
  mkdirSync(outdir, { recursive: true });
  for (const language of translatedLanguages()) {
    const translation = {
      page: bundleCatalogue(language, isOfPage),
      engine: bundleCatalogue(language, isOfEngine),
      lessons: textsByName(join(FOLDER, language, "lessons")),
      recipes: textsByName(join(FOLDER, language, "recipes")),
    };
    writeFileSync(join(outdir, `${language}.json`), JSON.stringify(translation));
  }
}

/** @param {string} folder */
function textsByName(folder) {
  const files = existsSync(folder) ? readdirSync(folder).sort() : [];
  return Object.fromEntries(
    files.map((file) => [parse(file).name, readFileSync(join(folder, file), "utf8")]),
  );
}
