import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

for (const example of ["js/tests/crontab.test.js", "js/tests/crontab.rs"]) {
  test(`docs/testing.md shows ${example} as it is`, () => {
    assert.ok(readFileSync("docs/testing.md", "utf8").includes(readFileSync(example, "utf8")));
  });
}
