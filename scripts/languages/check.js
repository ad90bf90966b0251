// Compares the code with the English catalogue, and each translation with its English.
import { join } from "node:path";
import { readPrograms } from "./calls.js";
import { DESCRIPTIONS_FEATURE, FOLDER, readCatalogue, translatedLanguages } from "./catalogues.js";

/** @typedef {Map<string, import("./catalogues.js").Entry>} Messages */

/** @param {Set<string>} names */
const listed = (names) => `(${[...names].sort().join(", ")})`;

/**
 * @param {Messages} english
 * @param {string} root
 */
function* problemsOfCode(english, root) {
  const unused = new Map(english);
  for (const { folder, calls, features } of readPrograms(root)) {
    const idle = new Set(features);
    for (const { id, names, place } of calls) {
      const message = english.get(id);
      if (!message) {
        yield `${place}: there is no message ${id}`;
        continue;
      }
      unused.delete(id);
      idle.delete(message.feature);
      if (listed(names) !== listed(message.variables)) {
        yield `${place}: ${id} takes ${listed(message.variables)}, but is given ${listed(names)}`;
      }
      if (features && !features.includes(message.feature)) {
        yield `${place}: ${id} is in "${message.feature}", which the crate's english! does not name`;
      }
    }
    for (const feature of idle) yield `${folder}: english! names "${feature}", but no message of it is used`;
  }
  for (const { id, feature, file } of unused.values()) {
    if (feature !== DESCRIPTIONS_FEATURE) yield `${file}: ${id} is not used`;
  }
}

/**
 * @param {Messages} english
 * @param {string} language
 * @param {string} folder
 */
function* problemsOfTranslation(english, language, folder) {
  const { messages, problems } = readCatalogue(language, folder);
  yield* problems;
  for (const { id, feature, variables, hash } of english.values()) {
    const translation = messages.get(id);
    const file = join(folder, language, `${feature}.ftl`);
    if (translation?.feature !== feature) {
      yield `${file}: ${id} is missing`;
    } else if (listed(translation.variables) !== listed(variables)) {
      yield `${file}: ${id} has ${listed(translation.variables)}, but its English has ${listed(variables)}`;
    } else if (translation.stamp !== hash) {
      yield `${file}: ${id} ${translation.stamp ? "is older than its English" : "has no stamp"}`;
    }
  }
  for (const { id, file } of messages.values()) {
    if (!english.has(id)) yield `${file}: ${id} has no English`;
  }
}

/** One line for each thing that is wrong in the repository at `root`. */
export function findProblems(root = ".") {
  const folder = join(root, FOLDER);
  const { messages, problems } = readCatalogue("en", folder);
  problems.push(...problemsOfCode(messages, root));
  for (const language of translatedLanguages(folder)) {
    problems.push(...problemsOfTranslation(messages, language, folder));
  }
  return problems;
}
