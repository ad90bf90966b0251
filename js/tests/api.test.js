import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createCluster, runScenario } from "crd-playground";

const CONFIGMAPS = "/api/v1/namespaces/default/configmaps";
const UID = "kubectl create configmap a -o jsonpath={.metadata.uid}";

test("run gives both streams and the exit status", async () => {
  const cluster = await createCluster();
  cluster.writeFile("a.txt", "안녕 😀");
  assert.deepEqual(cluster.run("cat a.txt > b.txt; echo out; kubectl get configmap none"), {
    stdout: "out\n",
    stderr: 'Error from server (NotFound): configmaps "none" not found\n',
    code: 1,
  });
  assert.deepEqual([cluster.readFile("b.txt"), cluster.readFile("c.txt")], ["안녕 😀", undefined]);
});

test("request carries headers both ways", async () => {
  const cluster = await createCluster();
  const body = JSON.stringify({ metadata: { name: "a" }, one: 1, two: 2 });
  const headers = { "Content-Type": "application/json" };
  const created = cluster.request({ method: "POST", path: CONFIGMAPS, headers, body });
  assert.equal(created.status, 201);
  assert.match(created.headers.warning ?? "", /one.*, .*two/);
  assert.equal(cluster.request({ path: CONFIGMAPS, headers: { "Impersonate-User": "jane" } }).status, 403);
});

test("a watch gives each event once, until it is closed", async () => {
  const cluster = await createCluster();
  const watch = cluster.watch(`${CONFIGMAPS}?fieldSelector=metadata.name=a`);
  const poll = () => watch.poll().map(({ type, object }) => `${type} ${object.metadata.name}`);
  cluster.run("kubectl create cm a; kubectl create cm b; kubectl label cm a x=y; kubectl delete cm a");
  assert.deepEqual([poll(), poll(), watch.closed], [["ADDED a", "MODIFIED a", "DELETED a"], [], false]);
  watch.close();
  cluster.run("kubectl create cm a");
  assert.deepEqual([poll(), watch.closed], [[], true]);
  assert.throws(
    () => cluster.watch({ path: CONFIGMAPS, headers: { "Impersonate-User": "jane" } }),
    /403.*forbidden/,
  );
});

test("the clock starts at the real time, and only advance and waiting move it", async () => {
  const before = Date.now();
  const cluster = await createCluster();
  const start = cluster.now().getTime();
  assert.ok(before <= start && start <= Date.now());
  cluster.run("kubectl create configmap a");
  cluster.advance(2 * 3_600_000);
  assert.equal(cluster.run("kubectl wait --for=delete configmap/a --timeout=3h").code, 1);
  assert.match(cluster.run("kubectl get configmap a").stdout, / 5h$/m);
});

test("the same seed gives the same cluster, and clusters share nothing", async () => {
  const clusters = await Promise.all(
    [7, 7, 8].map((seed) => createCluster({ seed, now: new Date("2030-01-01") })),
  );
  const [first, same, other] = clusters.map((cluster) => cluster.run(UID).stdout);
  assert.match(first ?? "", /^[0-9a-f-]{36}$/);
  assert.equal(first, same);
  assert.notEqual(first, other);
});

test("the node and the warm discovery cache are opt-in", async () => {
  const [plain, full] = [await createCluster(), await createCluster({ node: true, discoveryCache: "warm" })];
  assert.equal(plain.run("kubectl get nodes -o name").stdout, "");
  assert.match(full.run("kubectl get nodes -o name").stdout, /^node\//);
  const crd = readFileSync("static/examples/crontab/crd.yaml", "utf8");
  const [cold, warm] = [plain, full].map((cluster) => {
    cluster.writeFile("crd.yaml", crd);
    cluster.run("kubectl apply -f crd.yaml; kubectl get crontabs; kubectl delete -f crd.yaml");
    return cluster.run("kubectl get crontabs").stderr;
  });
  assert.match(cold ?? "", /doesn't have a resource type/);
  assert.match(warm ?? "", /Unable to list/);
});

test("runScenario reports the commands that differ", async () => {
  const { commands, mismatches } = await runScenario("-- terminal --\n$ echo a\n| a\n$ echo b\n| c\n");
  assert.deepEqual([commands, mismatches.map(({ command }) => command)], [2, ["echo b"]]);
  await assert.rejects(runScenario("#! scenario 99\n"), /line 1/);
});

test("wrong arguments are refused, and the cluster goes on", async () => {
  const cluster = await createCluster();
  // @ts-expect-error
  assert.throws(() => cluster.writeFile("a", Buffer.from("a")), /text must be a string/);
  assert.throws(
    // @ts-expect-error
    () => cluster.request({ method: "POST", path: CONFIGMAPS, body: {} }),
    /body must be a string/,
  );
  for (const time of [-1, Number.NaN, Number.POSITIVE_INFINITY])
    assert.throws(() => cluster.advance(time), RangeError);
  await assert.rejects(createCluster({ now: new Date("never") }), RangeError);
  assert.equal(cluster.run(UID).code, 0);
  cluster.close();
  assert.throws(() => cluster.run(UID), /the cluster is closed/);
});
