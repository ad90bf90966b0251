import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { bundleCatalogue, FOLDER, stamp } from "../../scripts/languages/catalogues.js";
import { findProblems } from "../../scripts/languages/check.js";

const CODE = "app/src/lib.rs";
const ENGLISH = `${FOLDER}/en/files.ftl`;
const FRENCH = `${FOLDER}/fr/files.ftl`;
const SOUND = {
  [CODE]: `english!("files");\nsay!("saved", name, count = f(a, ",)", ')').len())`,
  "web/ts/a.ts": `say("saved", { count: [a, b].length, name })`,
  [ENGLISH]: "saved = Saved { $count } in { $name }.\n",
  [FRENCH]: "saved = { $count } dans { $name }.\n",
};

/**
 * A small repository whose translations were stamped before `changes` were made.
 * @param {import("node:test").TestContext} t
 * @param {Record<string, string>} changes
 */
function repository(t, changes) {
  const root = mkdtempSync(join(tmpdir(), "catalogues-"));
  t.after(() => rmSync(root, { recursive: true }));
  /** @param {Record<string, string>} files */
  const write = (files) => {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(root, name)), { recursive: true });
      writeFileSync(join(root, name), text);
    }
  };
  write(SOUND);
  stamp(["files"], join(root, FOLDER));
  write(changes);
  return root;
}

test("every message is used, with its arguments, and has a current translation in each language", () => {
  assert.deepEqual(findProblems(), []);
});

test("a sound catalogue passes, and is served without its stamps", (t) => {
  const root = repository(t, {});
  assert.deepEqual(findProblems(root), []);
  assert.equal(
    bundleCatalogue("fr", () => true, join(root, FOLDER)),
    SOUND[FRENCH],
  );
});

/** @type {[string, Record<string, string>][]} */
const MISTAKES = [
  ["there is no message lost", { [CODE]: `${SOUND[CODE]}; say!("lost")` }],
  ["is given (count, title)", { [CODE]: SOUND[CODE].replace("name", "title = name") }],
  ["is given (count)", { "web/ts/a.ts": `say("saved", { count })` }],
  ["english! does not name", { [CODE]: SOUND[CODE].replace("files", "other") }],
  ["no message of it is used", { [CODE]: `english!("files");` }],
  ["spare is not used", { [ENGLISH]: `${SOUND[ENGLISH]}spare = Spare\n` }],
  ["saved is also in", { [`${FOLDER}/en/more.ftl`]: SOUND[ENGLISH] }],
  ["saved is missing", { [FRENCH]: "" }],
  ["Expected", { [FRENCH]: "saved = { $count\n" }],
  ["has (count), but its English", { [FRENCH]: "saved = { $count }\n" }],
  ["has no stamp", { [FRENCH]: SOUND[FRENCH] }],
  ["is older than its English", { [ENGLISH]: SOUND[ENGLISH].replace("Saved", "Kept") }],
  [
    "field-Job-spec is missing",
    { "core/cluster/src/server/openapi/descriptions.txt": "Job.spec What to run.\n" },
  ],
  ["spare has no English", { [`${FOLDER}/fr/more.ftl`]: "spare = De trop\n" }],
];

for (const [problem, changes] of MISTAKES) {
  test(`the check finds: ${problem}`, (t) => {
    const problems = findProblems(repository(t, changes)).join("\n");
    assert.ok(problems.includes(problem), problems);
  });
}
