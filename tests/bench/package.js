// One round of the workload in the npm package: `node tests/bench/package.js WORKLOAD PASSES`.
// It prints a line at its first answer and one with its results, and stays until its input ends.
import { readFileSync } from "node:fs";
import { createCluster, post } from "./cluster.js";

const cluster = await createCluster();
console.log(cluster.request({ method: "GET", path: "/api/v1/namespaces/default" }).status);

const [file = "", passes = "1"] = process.argv.slice(2);
/** @type {{ crds: string[], creates: { path: string, body: string }[] }} */
const { crds, creates } = JSON.parse(readFileSync(file, "utf8"));
const createAll = () => creates.map(({ path, body }) => post(cluster, path, body).status);

const start = performance.now();
const statuses = crds.map(
  (crd) => post(cluster, "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", crd).status,
);
const registerMs = performance.now() - start;
statuses.push(...createAll());

const createMs = Array.from({ length: Number(passes) }, () => {
  const start = performance.now();
  createAll();
  return (performance.now() - start) / creates.length;
});
console.log(JSON.stringify({ registerMs, createMs, statuses }));
process.stdin.resume();
