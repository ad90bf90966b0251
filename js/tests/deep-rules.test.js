// Rules at and beyond the limits of depth and size get an answer on wasm's small stack too.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createCluster } from "crd-playground";

/** @type {(open: string, inside: string, close: string, depth: number) => string} */
const nested = (open, inside, close, depth) => open.repeat(depth) + inside + close.repeat(depth);

/** Each rule, with a part of the answer to its CRD or, if that is accepted, to an object. */
const CASES = [
  [nested("(", "self > 0", ")", 248), '"kind":"Deep"'],
  [nested("(", "self > 0", ")", 5000), "expression recursion limit exceeded: 250"],
  [`size(${nested("[", "self", "]", 240)}) == 1`, '"kind":"Deep"'],
  [`size(${nested("{1: ", "self", "}", 240)}) == 1`, '"kind":"Deep"'],
  [`${nested("int(", "self", ")", 245)} > 0`, '"kind":"Deep"'],
  [`${nested("", "self", " + 1", 249)} > 0`, '"kind":"Deep"'],
  [`${nested("", "self", " + 1", 20000)} > 0`, "max recursion depth exceeded"],
  [nested("[self].all(a, true && ", "a > 0", ")", 240), '"kind":"Deep"'],
  [nested("true && !(", "self > 0", ")", 240), '"kind":"Deep"'],
  [`size(${nested("", "[self]", ".map(a, [[[[a]]]])", 200)}) == 1`, "nested too deeply"],
  [`size(${nested("", "[self]", ".map(a, dyn([[[[a]]]]))", 200)}) == 1`, "too deeply nested"],
  [`[${nested("", "[self]", ".map(a, dyn([[[[a]]]]))", 125)}].all(a, a == a)`, '"kind":"Deep"'],
  [`size(${nested("", "[[self]]", ".map(a, a + a)", 60)}) == 1`, "a value is too large"],
];

for (const [rule = "", expected = ""] of CASES) {
  test(`${rule.slice(0, 40)}… of ${rule.length} characters`, async () => {
    const cluster = await createCluster();
    /** @type {(path: string, body: object) => { status: number, body: string }} */
    const post = (path, body) =>
      cluster.request({
        method: "POST",
        path,
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(body),
      });
    const size = { type: "integer", "x-kubernetes-validations": [{ rule }] };
    const schema = { openAPIV3Schema: { type: "object", properties: { size } } };
    let answer = post("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", {
      apiVersion: "apiextensions.k8s.io/v1",
      kind: "CustomResourceDefinition",
      metadata: { name: "deeps.example.com" },
      spec: {
        group: "example.com",
        scope: "Cluster",
        names: { plural: "deeps", kind: "Deep" },
        versions: [{ name: "v1", served: true, storage: true, schema }],
      },
    });
    if (answer.status === 201) {
      const object = { apiVersion: "example.com/v1", kind: "Deep", metadata: { name: "a" }, size: 1 };
      answer = post("/apis/example.com/v1/deeps", object);
    }
    const shown = answer.status === 201 ? answer.body : JSON.parse(answer.body).message;
    assert.ok(shown.includes(expected), shown.slice(-300));
  });
}
