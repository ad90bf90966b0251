import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { validate } from "crd-playground";

const crd = readFileSync(new URL("../../cli/tests/fixtures/chart/crds/crd.yaml", import.meta.url), "utf8");
/** @param {string} spec */
const jar = (spec) => `apiVersion: shop.example.com/v1\nkind: Jar\nmetadata: {name: jam}\nspec: {${spec}}\n`;

test("validate gives each object's findings with their places", async () => {
  const { valid, objects } = await validate({ "jam.yaml": jar("note: 😀, count: 10"), "crd.yaml": crd });
  assert.equal(valid, false);
  assert.deepEqual(objects[0], {
    status: "invalid",
    file: "jam.yaml",
    line: 1,
    apiVersion: "shop.example.com/v1",
    kind: "Jar",
    namespace: "",
    name: "jam",
    findings: [
      {
        severity: "error",
        line: 4,
        column: 17,
        field: "spec.count",
        message: "spec.count: Invalid value: 10: spec.count in body should be less than or equal to 9",
      },
    ],
  });
  assert.equal(objects[1]?.status, "valid");
});

test("validate judges updates, and skips unknown kinds when told to", async () => {
  const files = { "crd.yaml": crd, "jam.yaml": jar("count: 1, lid: blue") };
  assert.equal((await validate(files)).valid, true);
  const updated = await validate(files, { old: { "jam.yaml": jar("count: 1, lid: red") } });
  assert.match(updated.objects[1]?.findings[0]?.message ?? "", /the lid is sealed/);
  assert.equal((await validate({ "a.yaml": jar("") })).valid, false);
  assert.equal(
    (await validate({ "a.yaml": jar("") }, { ignoreMissing: true })).objects[0]?.status,
    "skipped",
  );
});
