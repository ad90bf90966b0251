import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createCluster, runScenario } from "crd-playground";

for (const name of ["jq", "loops-and-programs"]) {
  test(`${name} prints the same from the module that is loaded on demand`, async () => {
    const scenario = readFileSync(
      new URL(`../../tests/scenarios/shell/${name}.txt`, import.meta.url),
      "utf8",
    );
    assert.deepEqual((await runScenario(scenario)).mismatches, []);
  });
}

test("a filter that uses up the stack fails alone, however often", async () => {
  const cluster = await createCluster();
  assert.match(cluster.run("jq -n 'def f: 1 + f; f'").stderr, /^jq: (error: the filter recurses|stopped)/);
  for (let round = 0; round < 3; round++) {
    const { code, stderr } = cluster.run(`jq -n '"[" * 100000 | fromjson'`);
    assert.notEqual(code, 0);
    assert.match(stderr, /^jq: stopped, out of stack or memory/);
    assert.equal(cluster.run("kubectl get ns default -o json | jq -r .status.phase").stdout, "Active\n");
  }
});
