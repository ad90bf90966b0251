// The jobs of growth.js that the native program does. Each writes its files, and returns what is timed.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

const PROGRAM = "target/release/crd-playground";

/** @type {[string, number, (folder: string, size: number) => () => unknown][]} */
export const PROGRAM_JOBS = [
  [
    "CRDs for `serve -f`",
    2000,
    (folder, size) => {
      const file = write(
        folder,
        Array.from({ length: size }, (_, n) => definition(n)),
      );
      return async () => {
        const flags = ["--port", "0", "--kubeconfig", join(folder, "kubeconfig"), "-f", file];
        const server = spawn(PROGRAM, ["serve", ...flags], { stdio: ["ignore", "pipe", "ignore"] });
        const exit = once(server, "exit");
        const [first] = await Promise.race([once(server.stdout, "data"), exit]);
        server.kill();
        await exit;
        assert.match(String(first), /^export KUBECONFIG=/);
      };
    },
  ],
  [
    "findings in a text report on one line of JSON",
    20_000,
    (folder, size) => {
      const items = Array.from({ length: size }, (_, n) => configMap({ name: `Invalid_${n}` }));
      return validating(write(folder, [{ apiVersion: "v1", kind: "List", items }]), `${size} invalid`);
    },
  ],
  [
    "namespaces for `validate`, with an object each",
    10_000,
    (folder, size) => {
      const objects = Array.from({ length: size }, (_, n) => [
        { apiVersion: "v1", kind: "Namespace", metadata: { name: `n${n}` } },
        configMap({ name: "a", namespace: `n${n}` }),
      ]);
      return validating(write(folder, objects.flat()), `${2 * size} valid`);
    },
  ],
];

/** @type {(file: string, summary: string) => () => void} */
function validating(file, summary) {
  return () => {
    const { stdout } = spawnSync(PROGRAM, ["validate", file], { encoding: "utf8", maxBuffer: 1 << 28 });
    assert.ok(stdout.slice(-100).includes(` ${summary}`), stdout.slice(-500));
  };
}

/** @type {(folder: string, objects: object[]) => string} */
function write(folder, objects) {
  const file = join(folder, "objects.json");
  writeFileSync(file, objects.map((object) => JSON.stringify(object)).join(""));
  return file;
}

/** @param {object} metadata */
function configMap(metadata) {
  return { apiVersion: "v1", kind: "ConfigMap", metadata };
}

/** @param {number} n */
function definition(n) {
  const [plural, group] = [`kind${n}s`, `group${n % 50}.example.com`];
  const versions = [
    { name: "v1", served: true, storage: true, schema: { openAPIV3Schema: { type: "object" } } },
  ];
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: { group, scope: "Namespaced", names: { plural, kind: `Kind${n}` }, versions },
  };
}
