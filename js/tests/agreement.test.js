// The native program writes what it prints into a seeded scenario, and the package must print the same.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { runScenario } from "crd-playground";

const NATIVE = "target/debug/crd-playground";
const COMMANDS = 150;
// A pointer has 32 bits in wasm, so the numbers straddle that width.
const NUMBERS = [0, 1, 3, -1, 2 ** 31, 2 ** 32, 2 ** 32 + 1, 2 ** 53, 0.1, 1e21];

for (const seed of [1, 2, 3]) {
  test(`native and wasm agree on the commands of seed ${seed}`, async (t) => {
    const folder = mkdtempSync(join(tmpdir(), "agreement-"));
    t.after(() => rmSync(folder, { recursive: true }));
    const file = join(folder, "scenario.txt");
    writeFileSync(file, scenario(seed));
    execFileSync(NATIVE, ["test", "--update", file]);

    const recorded = readFileSync(file, "utf8");
    assert.match(recorded, /^\| .*\n(.|\n)*^! /m);
    assert.deepEqual(await runScenario(recorded), { commands: COMMANDS + 1, mismatches: [] });
  });
}

/** @param {number} seed */
function scenario(seed) {
  let state = seed;
  /** @type {<T>(choices: T[]) => T} */
  const pick = (choices) => {
    state = (state * 48271) % 2147483647;
    return /** @type {never} */ (choices[state % choices.length]);
  };
  /** @type {((n: number) => string)[]} */
  const commands = [
    () => "kubectl apply -f crontab.yaml",
    (n) =>
      `kubectl patch ct nightly --type merge -p '{"spec":{"replicas":${n}}}' -o yaml --show-managed-fields`,
    (n) =>
      `kubectl patch ct nightly --type json -p '[{"op":"add","path":"/metadata/finalizers/${n}","value":"a/b"}]'`,
    (n) => `kubectl patch crd crontabs.stable.example.com --dry-run=server --type json -p '${rule(n)}'`,
    (n) => `kubectl create deployment web${pick([1, 2])} --image=nginx --replicas=${n}`,
    (n) => `kubectl get configmaps,ct --chunk-size=${n} -o jsonpath='{.items[${n}:].kind}'`,
    () => "kubectl create configmap c -o jsonpath={.metadata.uid} | base64",
    () => `kubectl delete ${pick(["ct", "configmaps", "deployments"])} --all --wait=false`,
  ];
  const files = ["crd.yaml", "crontab.yaml"].map(
    (name) => `-- ${name} --\n${readFileSync(`static/examples/crontab/${name}`)}`,
  );
  const lines = Array.from({ length: COMMANDS }, () => `$ ${pick(commands)(pick(NUMBERS))}\n`);
  return `#! scenario 1 seed=${seed}\n${files.join("")}-- terminal --\n$ kubectl apply -f crd.yaml\n${lines.join("")}`;
}

/** @param {number} n */
function rule(n) {
  const rules = [{ rule: `self.all(a, self.all(b, a.substring(${n}) != b))` }];
  const value = { type: "array", maxItems: n, items: { type: "string" }, "x-kubernetes-validations": rules };
  return JSON.stringify([
    { op: "add", path: "/spec/versions/0/schema/openAPIV3Schema/properties/list", value },
  ]);
}
