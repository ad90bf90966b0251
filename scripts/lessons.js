// Reads static/lessons/ for the page.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

const FOLDER = "static/lessons";

/**
 * A lesson's number gives its order, and is no part of its address. Its title is its first heading, and the comment
 * above that is its line in the menu.
 */
export function readLessons() {
  return readdirSync(FOLDER)
    .sort()
    .map((file) => {
      const text = readFileSync(`${FOLDER}/${file}`, "utf8");
      const name = /^\d+-([a-z0-9-]+)\.txt$/.exec(file)?.[1];
      const title = /^# # (.+)/m.exec(text)?.[1];
      const summary = /^#! scenario .*\n# ([^#].*)\n# # /.exec(text)?.[1];
      if (!name || !title || !summary) {
        throw new Error(
          `${file}: a lesson is named like 01-name.txt, and begins with a summary and a heading`,
        );
      }
      return { name, title, summary, text };
    });
}

/** What the menu needs, which is all of the lessons that a first visit fetches. */
export function lessonMenu() {
  return readLessons().map(({ name, title, summary }) => ({ name, title, summary }));
}

/** @param {string} folder */
export function writeLessons(folder) {
  mkdirSync(folder, { recursive: true });
  for (const { name, text } of readLessons()) writeFileSync(`${folder}/${name}.txt`, text);
}
