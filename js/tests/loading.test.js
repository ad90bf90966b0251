// The engine's address, and its replacement after a trap. Each test loads the package anew.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { exhaustNextMemory } from "./trap.js";

const PACKAGE = import.meta.resolve("crd-playground");
const CRASHED = /the engine crashed \(RuntimeError.*createCluster\(\) starts a new engine/;

/** @type {(name: string) => Promise<typeof import("crd-playground")>} */
const importAnew = (name) => import(`${PACKAGE}?${name}`);

test("the wasm comes from the address that is given", async (context) => {
  /** @type {string[]} */
  const asked = [];
  const server = createServer(({ url = "" }, response) => {
    asked.push(url);
    const [, name] = url.match(/^\/assets\/(engine|extras)/) ?? [];
    response.setHeader("Content-Type", name ? "application/wasm" : "text/html");
    response.end(name ? readFileSync(new URL(`${name}.wasm`, PACKAGE)) : "<!doctype html>");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close().closeAllConnections());
  const site = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;

  const { createCluster } = await importAnew("address");
  await assert.rejects(createCluster({ engineUrl: `${site}/engine.wasm` }), /is a web page, not wasm/);
  const cluster = await createCluster({ engineUrl: `${site}/assets/engine-1a2b.wasm` });
  assert.equal(cluster.run("jq -n 1+1").stdout, "2\n");
  const assets = asked.filter((url) => url.startsWith("/assets/"));
  assert.deepEqual(assets.sort(), ["/assets/engine-1a2b.wasm", "/assets/extras.wasm"]);
});

test("a trap takes the open clusters, says so, and leaves the package working", async (context) => {
  context.mock.method(console, "error", () => {});
  const { createCluster, validate } = await importAnew("trap");
  const bystander = await createCluster();
  const watch = bystander.watch("/api/v1/secrets");
  const stream = (await bystander.fetch("/api/v1/secrets?watch=1")).text();
  await (async () => {
    const victim = await createCluster();
    exhaustNextMemory();
    victim.run("true");
    assert.throws(() => victim.run("a=$(seq 10000); for n in $(seq 9); do a=$a$a; done"), CRASHED);
    assert.throws(() => victim.run("true"), CRASHED);
  })();

  await assert.rejects(stream, CRASHED);
  assert.throws(() => bystander.request({ path: "/version" }), CRASHED);
  assert.throws(() => watch.poll(), CRASHED);
  assert.equal(watch.closed, true);

  const [first, second] = await Promise.all([createCluster(), createCluster()]);
  watch.close();
  bystander.close();
  // The victim is garbage now, and the broken engine must not be asked to free it.
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  await setImmediate();
  for (const cluster of [first, second]) {
    assert.equal(cluster.run("kubectl create configmap a -o json | jq -r .kind").stdout, "ConfigMap\n");
  }
  assert.ok((await validate({ "a.yaml": "{apiVersion: v1, kind: Secret, metadata: {name: a}}" })).valid);
});
