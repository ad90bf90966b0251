// How the npm package's time grows with its input, and how it does where the real server crawls.
import assert from "node:assert/strict";
import { createCluster, post } from "./cluster.js";

/** @typedef {import("./cluster.js").Cluster} Cluster */
/** @typedef {(cluster: Cluster, size: number) => () => void} Work Prepares, and returns what is timed. */

const THINGS = "/apis/bench.example.com/v1/namespaces/default/things";
const MAP_LIST = {
  type: "array",
  "x-kubernetes-list-type": "map",
  "x-kubernetes-list-map-keys": ["k"],
  items: { type: "object", required: ["k"], properties: { k: { type: "string" } } },
};

/** @type {[string, number, Work][]} */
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
for (const [title, size, work] of GROWTH) {
  const [small, large] = [await time(work, size / 10), await time(work, size)];
  const cells = [size.toLocaleString("en"), `${small.toFixed(0)} ms`, `${large.toFixed(0)} ms`];
  console.log(`| ${title} | ${cells.join(" | ")} | ${(large / small).toFixed(1)} |`);
}
console.log("\n| Request | Answered in |\n| --- | --- |");
for (const [title, work] of CRAWLS) console.log(`| ${title} | ${(await time(work, 0)).toFixed(0)} ms |`);

/**
 * The best of three runs, each on a new cluster, in milliseconds.
 * @param {Work} work
 * @param {number} size
 */
async function time(work, size) {
  let best = Number.POSITIVE_INFINITY;
  for (const _ of range(3)) {
    const cluster = await createCluster();
    const timed = work(cluster, size);
    const start = performance.now();
    timed();
    best = Math.min(best, performance.now() - start);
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
