import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createCluster, validate } from "crd-playground";

const crd = readFileSync(new URL("../../cli/tests/fixtures/chart/crds/crd.yaml", import.meta.url), "utf8");
const files = { "crd.yaml": crd.replace("rule: ", "rule: isIP('::1') && ") };

/** @param {import("crd-playground").ClusterOptions} options */
async function minorOf(options) {
  const cluster = await createCluster(options);
  return JSON.parse(cluster.request({ path: "/version" }).body).minor;
}

test("a cluster is of the release that is named, and else of 1.34", async () => {
  assert.equal(await minorOf({}), "34");
  assert.equal(await minorOf({ kubernetes: "v1.31.0" }), "31");
  assert.equal(await minorOf({ kubernetes: "latest" }), "37");
});

test("an unknown release is an error that lists the known ones", async () => {
  await assert.rejects(createCluster({ kubernetes: "1.29" }), /"1\.29".*1\.30, 1\.31/);
  await assert.rejects(validate(files, { kubernetes: "1.29-1.31" }), /"1\.29".*1\.30, 1\.31/);
  // @ts-expect-error
  await assert.rejects(createCluster({ kubernetes: 1.3 }), /kubernetes must be a string/);
});

test("validate takes a release or a range, and names the releases that have a finding", async () => {
  assert.equal((await validate(files, { kubernetes: "1.31" })).valid, true);
  const { valid, objects } = await validate(files, { kubernetes: "1.30-latest" });
  assert.equal(valid, false);
  assert.match(objects[0]?.findings[0]?.message ?? "", /^on Kubernetes 1\.30: .*'isIP'/);
});
