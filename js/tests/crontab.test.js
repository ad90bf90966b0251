import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createCluster } from "crd-playground";

test("a CronTab has at most 10 replicas", async () => {
  const cluster = await createCluster();
  for (const name of ["crd.yaml", "crontab.yaml"]) {
    cluster.writeFile(name, readFileSync(`static/examples/crontab/${name}`, "utf8"));
    assert.equal(cluster.run(`kubectl apply -f ${name}`).code, 0);
  }

  const { stderr } = cluster.run(`kubectl patch crontab nightly --type merge -p '{"spec":{"replicas":15}}'`);
  assert.match(stderr, /spec.replicas in body should be less than or equal to 10/);

  const { body } = cluster.request({
    path: "/apis/stable.example.com/v1/namespaces/default/crontabs/nightly",
  });
  assert.equal(JSON.parse(body).spec.replicas, 3);
});
