// Each limit of docs/limits.md that a request or a file can meet, in wasm with its small stack.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createCluster } from "crd-playground";

/** @typedef {import("crd-playground").Cluster} Cluster */

const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const THINGS = "/apis/example.com/v1/namespaces/default/things";
const HEAD = "apiVersion: example.com/v1\nkind: Thing\nmetadata: {name: new}\n";
const OPEN = { type: "object", "x-kubernetes-preserve-unknown-fields": true };

/** @type {[string, (cluster: Cluster) => string, RegExp][]} */
const REFUSED = [
  ["a request body", (c) => create(c, { text: "x".repeat(3 << 20) }), /too large: limit is 3145728/],
  ["a stored object", (c) => create(c, { text: "x".repeat(1_600_000) }), /etcdserver: request is too large/],
  ["etcd's client", (c) => create(c, { text: "x".repeat(2_200_000) }), /larger than max \(\d+ vs. 2097152\)/],
  ["annotations", (c) => apply(c, `spec: {text: ${"x".repeat(300_000)}}`), /more than 262144 bytes/],
  ["JSON nesting", (c) => send(c, "POST", THINGS, "json", "[".repeat(100_000)), /exceeded max depth/],
  ["YAML flow nesting", (c) => apply(c, `spec: ${"[".repeat(100_000)}`), /exceeded max depth/],
  ["YAML block nesting", (c) => apply(c, `spec:\n${"- ".repeat(5000)}x`), /exceeded max depth/],
  ["YAML aliases", (c) => apply(c, aliases(9)), /excessive aliasing/],
  [
    "JSON patch operations",
    (c) => jsonPatch(c, 10_001, () => ({ op: "remove", path: "/a" })),
    /10000, got 10001/,
  ],
  [
    "growth through copy",
    (c) => jsonPatch(c, 40, (n) => ({ op: "copy", from: "/spec", path: `/spec/${n}` })),
    /rejected our request/,
  ],
  [
    "nesting through copy",
    (c) => jsonPatch(c, 14, (n) => ({ op: "copy", from: "/spec/a", path: `/spec/a${"/a".repeat(2 ** n)}` })),
    /rejected our request/,
  ],
  ["a rule's length", (c) => defineRule(c, `${" ".repeat(100_000)}true`), /code point size exceeds limit/],
  ["a rule's brackets", (c) => defineRule(c, `${"(".repeat(249)}1 > 0${")".repeat(249)}`), /recursion limit/],
  ["a rule's operators", (c) => defineRule(c, `${"1 + ".repeat(20_000)}1 > 0`), /max recursion depth/],
  ["a repeat count", (c) => definePattern(c, "a{1001}"), /invalid repeat count/],
  ["a pattern's size", (c) => definePattern(c, "a{1000}".repeat(4000)), /expression too large/],
  [
    "a pattern's groups",
    (c) => definePattern(c, `${"(".repeat(5000)}${")".repeat(5000)}`),
    /nests too deeply/,
  ],
];

for (const [limit, attempt, message] of REFUSED) {
  test(`past the limit on ${limit}, the refusal names it and nothing changes`, async () => {
    const cluster = await withOneThing();
    const before = cluster.request({ path: THINGS }).body;
    assert.match(attempt(cluster), message);
    assert.equal(cluster.request({ path: THINGS }).body, before);
  });
}

test("what is just within the limits works from end to end", async () => {
  const cluster = await withOneThing();
  assert.equal(apply(cluster, `spec: ${"{a: ".repeat(190)}1${"}".repeat(190)}`), "");
  for (const command of ["get thing new -o yaml", "describe thing new", "apply --server-side -f new.yaml"]) {
    assert.equal(cluster.run(`kubectl ${command}`).code, 0, command);
  }
  /** @type {object} */
  let schema = { type: "string", default: "x", "x-kubernetes-validations": [{ rule: "self != ''" }] };
  for (let depth = 0; depth < 90; depth++)
    schema = { type: "object", default: {}, properties: { a: schema } };
  assert.equal(define(cluster, "Deep", schema), "");
  assert.equal(cluster.run("kubectl explain deeps --recursive").code, 0);
  assert.equal(defineRule(cluster, `${"(".repeat(248)}1 > 0${")".repeat(248)}`), "");
  assert.equal(definePattern(cluster, `${"(".repeat(999)}a${")".repeat(999)}`), "");
});

async function withOneThing() {
  const cluster = await createCluster();
  assert.equal(define(cluster, "Thing", OPEN) + create(cluster, { a: {} }, "one"), "");
  return cluster;
}

/**
 * Gives the body of a refusal, and nothing for a success.
 * @type {(cluster: Cluster, method: string, path: string, media: string, body: string) => string}
 */
function send(cluster, method, path, media, body) {
  const response = cluster.request({
    method,
    path,
    headers: { "Content-Type": `application/${media}` },
    body,
  });
  return response.status < 400 ? "" : response.body;
}

/** @type {(cluster: Cluster, kind: string, spec: object) => string} */
function define(cluster, kind, spec) {
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: { type: "object", properties: { spec } } };
  const versions = [{ name: "v1", served: true, storage: true, schema }];
  const crd = {
    metadata: { name: `${plural}.example.com` },
    spec: { group: "example.com", scope: "Namespaced", names: { plural, kind }, versions },
  };
  return send(cluster, "POST", CRDS, "json", JSON.stringify(crd));
}

/** @type {(cluster: Cluster, rule: string) => string} */
function defineRule(cluster, rule) {
  return define(cluster, "Rule", { type: "object", "x-kubernetes-validations": [{ rule }] });
}

/** @type {(cluster: Cluster, pattern: string) => string} */
function definePattern(cluster, pattern) {
  return define(cluster, "Pattern", { type: "string", pattern });
}

/** @type {(cluster: Cluster, spec: object, name?: string) => string} */
function create(cluster, spec, name = "new") {
  const thing = { apiVersion: "example.com/v1", kind: "Thing", metadata: { name }, spec };
  return send(cluster, "POST", THINGS, "json", JSON.stringify(thing));
}

/** @type {(cluster: Cluster, count: number, step: (index: number) => object) => string} */
function jsonPatch(cluster, count, step) {
  const steps = Array.from({ length: count }, (_, index) => step(index));
  return send(cluster, "PATCH", `${THINGS}/one`, "json-patch+json", JSON.stringify(steps));
}

/** @type {(cluster: Cluster, yaml: string) => string} */
function apply(cluster, yaml) {
  cluster.writeFile("new.yaml", HEAD + yaml);
  return cluster.run("kubectl apply -f new.yaml").stderr;
}

/** @param {number} levels */
function aliases(levels) {
  const level = (/** @type {number} */ n) =>
    `  a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`).join(", ")}]`;
  return ["spec:", "  a0: &a0 x", ...Array.from({ length: levels }, (_, n) => level(n))].join("\n");
}
