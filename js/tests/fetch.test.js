import assert from "node:assert/strict";
import { test } from "node:test";
import { createCluster } from "crd-playground";

const CONFIGMAPS = "/api/v1/namespaces/default/configmaps";

/** @param {Response} response */
function events(response) {
  assert.ok(response.body);
  return response.body.pipeThrough(new TextDecoderStream()).getReader();
}

test("fetch takes paths, URLs and requests, and carries any warning", async () => {
  const { fetch } = await createCluster();
  const body = JSON.stringify({ metadata: { name: "a" }, 名: 1 });
  const headers = { "Content-Type": "application/json" };
  const created = await fetch(
    new Request(`https://localhost${CONFIGMAPS}`, { method: "POST", headers, body }),
  );
  assert.equal(created.status, 201);
  assert.match(created.headers.get("warning") ?? "", /unknown field/);
  assert.match(await (await fetch(`${CONFIGMAPS}/a`)).text(), /"name":"a"/);
  assert.equal(
    (await fetch(`${CONFIGMAPS}?watch=1`, { headers: { "Impersonate-User": "ann" } })).status,
    403,
  );
});

test("a watch streams what commands do, until it is aborted or the cluster closes", async () => {
  const cluster = await createCluster();
  const abort = new AbortController();
  const path = `${CONFIGMAPS}?watch=true&fieldSelector=metadata.name%3Da`;
  const aborted = events(await cluster.fetch(path, { signal: abort.signal }));
  const open = events(await cluster.fetch(path));
  cluster.run("kubectl create configmap a");
  for (const reader of [aborted, open])
    assert.match((await reader.read()).value ?? "", /^{"type":"ADDED".*\n$/);
  abort.abort();
  await assert.rejects(aborted.read(), { name: "AbortError" });
  cluster.close();
  assert.equal((await open.read()).done, true);
});

test("a watch keeps large integers exact", async () => {
  const { fetch } = await createCluster();
  const pods = "/api/v1/namespaces/default/pods";
  const spec = '{"containers":[{"name":"a","image":"a"}],"terminationGracePeriodSeconds":9007199254740993}';
  const body = `{"metadata":{"name":"a"},"spec":${spec}}`;
  assert.equal((await fetch(pods, { method: "POST", body: new Blob([body]) })).status, 201);
  const reader = events(await fetch(`${pods}?watch=1`));
  assert.match((await reader.read()).value ?? "", /"terminationGracePeriodSeconds":9007199254740993\b/);
  await reader.cancel();
});

test("a watch that is read late loses nothing", async () => {
  const cluster = await createCluster();
  const { body } = await cluster.fetch(`${CONFIGMAPS}?watch=1&timeoutSeconds=1`);
  const data = { text: "x".repeat(1_000_000) };
  for (let number = 0; number < 7; number++) {
    const object = JSON.stringify({ metadata: { name: `large${number}` }, data });
    await cluster.fetch(CONFIGMAPS, { method: "POST", body: new Blob([object]) });
  }
  cluster.advance(1000);
  assert.equal((await new Response(body).text()).match(/"name":"large\d"/g)?.length, 7);
});
