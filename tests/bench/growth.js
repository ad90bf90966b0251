// How the time of the npm package and of the program grows with the input, and how they do where the real server crawls.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createCluster, post } from "./cluster.js";
import { CLUSTER_JOBS } from "./growth-cluster.js";
import { PROGRAM_JOBS } from "./growth-program.js";

/** @typedef {import("./cluster.js").Cluster} Cluster */
/** @typedef {(cluster: Cluster, size: number) => () => void} Work Prepares, and returns what is timed. */
/** @typedef {[title: string, size: number, work: Work, options?: import("crd-playground").ClusterOptions]} Job */

const THINGS = "/apis/bench.example.com/v1/namespaces/default/things";
const MAP_LIST = {
  type: "array",
  "x-kubernetes-list-type": "map",
  "x-kubernetes-list-map-keys": ["k"],
  items: { type: "object", required: ["k"], properties: { k: { type: "string" } } },
};

/** @type {Job[]} */
const GROWTH = [
  [
    "objects created, then listed",
    50_000,
    (cluster, size) => {
      define(cluster, "Thing", { properties: { n: { type: "integer" } } });
      return () => {
        for (const n of range(size)) assert.equal(create(cluster, `t${n}`, { n }).status, 201);
        assert.equal(cluster.request({ method: "GET", path: THINGS }).status, 200);
      };
    },
  ],
  [
    "items in a map list",
    50_000,
    (cluster, size) => {
      define(cluster, "Thing", { properties: { list: MAP_LIST } });
      const list = range(size).map((n) => ({ k: `k${n}` }));
      return () => assert.equal(create(cluster, "t", { list }).status, 201);
    },
  ],
  [
    "CRDs",
    500,
    (cluster, size) => () => {
      for (const n of range(size)) define(cluster, `Kind${n}`, { properties: { list: MAP_LIST } });
    },
  ],
  [
    "rules, registered and run",
    5000,
    (cluster, size) => () => {
      const rules = range(size).map((n) => ({ rule: `self.n != ${n}` }));
      define(cluster, "Thing", { properties: { n: { type: "integer" } }, "x-kubernetes-validations": rules });
      assert.equal(create(cluster, "t", { n: -1 }).status, 201);
    },
  ],
  [
    "kubectl commands",
    5000,
    (cluster, size) => () => {
      for (const n of range(size)) assert.equal(cluster.run(`kubectl create configmap c${n}`).code, 0);
    },
  ],
];

/** @type {[string, Work][]} */
const CRAWLS = [
  [
    "20,000 schema errors in one object",
    (cluster) => {
      define(cluster, "Thing", { properties: { list: { type: "array", items: { type: "integer" } } } });
      return () => assert.equal(create(cluster, "t", { list: Array(20_000).fill("x") }).status, 422);
    },
  ],
  [
    "A map list of 50,000 items, one repeated",
    (cluster) => {
      define(cluster, "Thing", { properties: { list: MAP_LIST } });
      const list = range(50_000).map((n) => ({ k: `k${n % 49_999}` }));
      return () => assert.equal(create(cluster, "t", { list }).status, 422);
    },
  ],
  [
    "A JSON patch whose copies double the depth 14 times",
    (cluster) => {
      define(cluster, "Thing", { "x-kubernetes-preserve-unknown-fields": true });
      create(cluster, "t", { a: {} });
      const copies = range(14).map((n) => ({
        op: "copy",
        from: "/spec/a",
        path: `/spec/a${"/a".repeat(2 ** n)}`,
      }));
      const headers = { "Content-Type": "application/json-patch+json" };
      const request = { method: "PATCH", path: `${THINGS}/t`, headers, body: JSON.stringify(copies) };
      return () => assert.equal(cluster.request(request).status, 422);
    },
  ],
];

console.log("| Ten times the | Up to | Tenth | Whole | Ratio |\n| --- | --- | --- | --- | --- |");
for (const [title, size, work, options] of [...GROWTH, ...CLUSTER_JOBS]) {
  await printGrowth(title, size, (size) => time(work, size, options));
}
for (const [title, size, work] of PROGRAM_JOBS) {
  const folder = mkdtempSync(join(tmpdir(), "growth-"));
  await printGrowth(title, size, async (size) => {
    const timed = work(folder, size);
    return Math.min(await timeOnce(timed), await timeOnce(timed), await timeOnce(timed));
  });
  rmSync(folder, { recursive: true });
}
console.log("\n| Request | Answered in |\n| --- | --- |");
for (const [title, work] of CRAWLS) console.log(`| ${title} | ${(await time(work, 0)).toFixed(0)} ms |`);

/** @type {(title: string, size: number, measure: (size: number) => Promise<number>) => Promise<void>} */
async function printGrowth(title, size, measure) {
  const [small, large] = [await measure(size / 10), await measure(size)];
  const cells = [size.toLocaleString("en"), `${small.toFixed(0)} ms`, `${large.toFixed(0)} ms`];
  console.log(`| ${title} | ${cells.join(" | ")} | ${(large / small).toFixed(1)} |`);
}

/** @param {() => unknown} timed */
async function timeOnce(timed) {
  const start = performance.now();
  await timed();
  return performance.now() - start;
}

/**
 * The best of three runs, each on a new cluster, in milliseconds.
 * @param {Work} work
 * @param {number} size
 * @param {Job[3]} [options]
 */
async function time(work, size, options) {
  let best = Number.POSITIVE_INFINITY;
  for (const _ of range(3)) {
    const cluster = await createCluster(options);
    best = Math.min(best, await timeOnce(work(cluster, size)));
    cluster.close();
  }
  return best;
}

/**
 * @param {Cluster} cluster
 * @param {string} kind
 * @param {object} spec The schema of `spec`.
 */
function define(cluster, kind, spec) {
  const plural = `${kind.toLowerCase()}s`;
  const openAPIV3Schema = { type: "object", properties: { spec: { type: "object", ...spec } } };
  const versions = [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema } }];
  const crd = {
    metadata: { name: `${plural}.bench.example.com` },
    spec: { group: "bench.example.com", scope: "Namespaced", names: { plural, kind }, versions },
  };
  const response = post(
    cluster,
    "/apis/apiextensions.k8s.io/v1/customresourcedefinitions",
    JSON.stringify(crd),
  );
  assert.equal(response.status, 201, response.body);
}

/**
 * @param {Cluster} cluster
 * @param {string} name
 * @param {object} spec
 */
function create(cluster, name, spec) {
  const thing = { apiVersion: "bench.example.com/v1", kind: "Thing", metadata: { name }, spec };
  return post(cluster, THINGS, JSON.stringify(thing));
}

/** @param {number} length */
function range(length) {
  return Array.from({ length }, (_, index) => index);
}
