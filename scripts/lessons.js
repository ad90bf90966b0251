// Reads static/lessons/ for the page.
import { readdirSync, readFileSync } from "node:fs";

const FOLDER = "static/lessons";

/** A lesson's number gives its order, and is no part of its address. Its title is its first heading. */
export function readLessons() {
  return readdirSync(FOLDER)
    .sort()
    .map((file) => {
      const text = readFileSync(`${FOLDER}/${file}`, "utf8");
      const name = /^\d+-([a-z0-9-]+)\.txt$/.exec(file)?.[1];
      const title = /^# # (.+)/m.exec(text)?.[1];
      if (!name || !title) throw new Error(`${file}: a lesson is named like 01-name.txt, and has a heading`);
      return { name, title, text: withoutOutput(text) };
    });
}

/**
 * The page shows what commands really print, and compares only a task's check.
 * @param {string} scenario
 */
function withoutOutput(scenario) {
  const sections = scenario.split(/^(?=-- .+ --$)/m);
  const trimmed = sections.map((section) => {
    if (/^-- (?!terminal\b)/.test(section)) return section;
    // Output straight after a header stays too: it is what marks a return to that terminal.
    return section.replace(/^(?<!#! check\n)(\$ .*\n(?:[<>].*\n)*)(?:[|!].*\n)+/gm, "$1");
  });
  return trimmed.join("");
}
