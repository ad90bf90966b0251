// Finds the messages that code asks for: `say!("id", name = value, other)` or `phrase!` in Rust, and
// `say("id", { name: value, other })` in TypeScript.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const TYPESCRIPT = ["web/ts", "js/package"];
const CALL = /\b(?:say!?|phrase!)\(\s*"([\w-]+)"\s*(?:,\s*\{)?/g;
/** A string, a character of Rust, a run of anything harmless, or one sign. */
const TOKEN = /"(?:\\[\s\S]|[^"\\])*"|`[^`]*`|'(?:\\.|[^'\\])'|[^"`'()[\]{},]+|[\s\S]/y;
const NAME = /^\s*(\w+)\s*(?:$|=(?!=)|:(?!:))/;

/**
 * @typedef {object} Call
 * @property {string} id
 * @property {Set<string>} names of its arguments
 * @property {string} place
 *
 * @typedef {object} Program
 * @property {string} folder
 * @property {Call[]} calls
 * @property {string[] | undefined} features those that a crate names in its `english!`, if it has one
 */

/**
 * The names in the list of arguments that goes on at `start`.
 * @param {string} source
 * @param {number} start
 */
function argumentNames(source, start) {
  const parts = [""];
  let depth = 0;
  TOKEN.lastIndex = start;
  for (let token = TOKEN.exec(source)?.[0]; token; token = TOKEN.exec(source)?.[0]) {
    if ("([{".includes(token)) depth += 1;
    if (")]}".includes(token)) depth -= 1;
    if (depth < 0) break;
    if (token === "," && depth === 0) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return new Set(parts.flatMap((part) => part.match(NAME)?.[1] ?? []));
}

/**
 * @param {string} folder
 * @param {".rs" | ".ts"} extension
 * @returns {Program}
 */
function readProgram(folder, extension) {
  const calls = [];
  /** @type {string[] | undefined} */
  let features;
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    if (!name.endsWith(extension)) continue;
    const source = readFileSync(join(folder, name), "utf8").replace(/^[ \t]*(\/\/|\/?\*\*? ).*/gm, "");
    for (const { 0: opening, 1: id = "", index } of source.matchAll(CALL)) {
      if (extension === ".rs" && !opening.includes("!(")) continue;
      const place = `${join(folder, name)}:${source.slice(0, index).split("\n").length}`;
      calls.push({ id, names: argumentNames(source, index + opening.length), place });
    }
    features = source.match(/\benglish!\s*[({]([^)}]*)/)?.[1]?.match(/[\w-]+/g) ?? features;
  }
  return { folder, calls, features };
}

/**
 * The crates at the top of the repository, and the page's TypeScript.
 * @param {string} root
 */
export function readPrograms(root) {
  const crates = readdirSync(root).map((name) => join(root, name, "src"));
  const scripts = TYPESCRIPT.map((name) => join(root, name));
  return [
    ...crates.filter(existsSync).map((folder) => readProgram(folder, ".rs")),
    ...scripts.filter(existsSync).map((folder) => readProgram(folder, ".ts")),
  ];
}
