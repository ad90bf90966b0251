// A value of the wrong type must never pass for an empty one.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { createCluster, runScenario, validate } from "crd-playground";

const SECRETS = "/api/v1/secrets";
const INVALID = "{apiVersion: v1, kind: ConfigMap, metadata: {name: Not_A_Name}}";
/** @type {any[]} */
const NOT_TEXTS = [
  INVALID,
  [INVALID],
  new Set([INVALID]),
  Promise.resolve({}),
  new URLSearchParams("a=b"),
  7,
];
/** @type {any} */
const AS_ANN = { headers: { "Impersonate-User": "ann" } };

test("files may be a Map, and may come from another realm", async () => {
  const foreign = ["new Map([['a.yaml', text]])", "({ 'a.yaml': text })"];
  for (const files of [
    new Map([["a.yaml", INVALID]]),
    ...foreign.map((code) => runInNewContext(code, { text: INVALID })),
  ]) {
    const { valid, objects } = await validate(files);
    assert.deepEqual([valid, objects[0]?.file], [false, "a.yaml"]);
  }
});

test("impersonation holds in each form of headers", async () => {
  const cluster = await createCluster();
  const plain = { "Impersonate-User": "ann" };
  for (const headers of [plain, new Headers(plain), new Map(Object.entries(plain))]) {
    assert.equal(cluster.request({ path: SECRETS, headers }).status, 403);
    assert.throws(() => cluster.watch({ path: SECRETS, headers }), /403/);
  }
});

test("any other type is refused, and the cluster goes on", async () => {
  const cluster = await createCluster();
  const files = { "a.yaml": INVALID };
  for (const wrong of NOT_TEXTS) {
    await assert.rejects(validate(wrong), TypeError);
    await assert.rejects(validate(files, { old: wrong }), TypeError);
    await assert.rejects(validate(files, { ignoreMissing: wrong }), TypeError);
    await assert.rejects(createCluster(wrong), TypeError);
    assert.throws(() => cluster.request({ path: SECRETS, headers: wrong }), TypeError);
  }
  assert.equal(cluster.request({ path: SECRETS }).status, 200);
});

test("headers that would be overlooked are refused", async () => {
  /** @type {any} */
  const cluster = await createCluster();
  assert.throws(() => cluster.request({ path: SECRETS }, AS_ANN), TypeError);
  assert.throws(() => cluster.watch(SECRETS, AS_ANN), TypeError);
  assert.throws(() => cluster.request({ path: SECRETS, headers: Object.create(AS_ANN.headers) }), TypeError);
  assert.equal([{ path: SECRETS, ...AS_ANN }].map(cluster.request)[0].status, 403);
});

test("an option that would be misread is refused", async () => {
  /** @type {any[]} */
  const [release, ...instants] = [{ kubernetes: "1.37" }, "2020", null, true, []];
  for (const now of instants) await assert.rejects(createCluster({ now }), TypeError);
  await assert.rejects(runScenario("$ kubectl version\n", release), /first line/);
  await assert.rejects(createCluster({ kubernetes: "9" }), { message: /^unknown Kubernetes release/ });
});

test("nothing to check is no success", async () => {
  for (const files of [{}, new Map(), new Map([["a.yaml", "# All is commented out.\n"]])]) {
    await assert.rejects(validate(files), /no objects/);
  }
  await assert.rejects(runScenario("# Only prose.\n"), /no command/);
});

test("tools can read the package's manifest", () => {
  assert.equal(createRequire(import.meta.url)("crd-playground/package.json").name, "crd-playground");
});
