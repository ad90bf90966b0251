// Whether memory holds steady while the Database operator backs up on its schedule for a virtual week.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createCluster } from "./cluster.js";

const HOUR = 3_600_000;

const cluster = await createCluster({ node: true });
for (const name of ["crd.yaml", "access.yaml", "operator.yaml", "database.yaml"]) {
  cluster.writeFile(name, readFileSync(`static/examples/database/${name}`, "utf8"));
  assert.equal(cluster.run(`kubectl apply -f ${name}`).stderr, "");
}
for (let day = 1; day <= 7; day++) {
  for (let hour = 0; hour < 24; hour++) cluster.advance(HOUR);
  const { resourceVersion } = JSON.parse(cluster.request({ path: "/api/v1/namespaces" }).body).metadata;
  // Memory outside JavaScript's heap is, but for a constant, the wasm's.
  console.log(
    `Day ${day}: ${resourceVersion} revisions, ${(process.memoryUsage().external / 1e6).toFixed(1)} MB`,
  );
}
