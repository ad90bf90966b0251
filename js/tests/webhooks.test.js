import assert from "node:assert/strict";
import { test } from "node:test";
import { createCluster } from "crd-playground";

/** @typedef {import("crd-playground").Cluster} Cluster */
/** @typedef {import("crd-playground").AdmissionWebhook<any>} AdmissionWebhook */

const CONFIGMAPS = "/api/v1/namespaces/default/configmaps";
const service = { namespace: "system", name: "hooks" };

/** @param {Cluster} cluster @param {string} path @param {object} object */
function post(cluster, path, object) {
  const headers = { "Content-Type": "application/json" };
  const { status, body } = cluster.request({ method: "POST", path, headers, body: JSON.stringify(object) });
  return { code: status, ...JSON.parse(body) };
}

/** @param {Cluster} cluster @param {string} type @param {object} clientConfig @param {Record<string, string>} options */
function configure(cluster, type, clientConfig, { resource = "configmaps", ...more } = {}) {
  const rules = [{ apiGroups: [""], apiVersions: ["v1"], resources: [resource], operations: ["CREATE"] }];
  const webhook = { name: "a.example.com", clientConfig, rules, sideEffects: "None", ...more };
  const { code } = post(cluster, `/apis/admissionregistration.k8s.io/v1/${type}webhookconfigurations`, {
    metadata: { generateName: "hook-" },
    webhooks: [{ admissionReviewVersions: ["v1"], ...webhook }],
  });
  assert.equal(code, 201);
}

/**
 * A write that no webhook is about.
 * @param {Cluster} cluster
 */
function writeElsewhere(cluster) {
  assert.equal(
    post(cluster, "/api/v1/namespaces/default/secrets", { metadata: { generateName: "s-" } }).code,
    201,
  );
}

test("functions mutate, warn and deny, by path or by URL, and read the cluster", async () => {
  const cluster = await createCluster();
  const url = "https://hooks.example.com/validate";
  cluster.admissionWebhook({ service }, () => assert.fail("the path has a function of its own"));
  cluster.admissionWebhook({ service: { ...service, path: "/mutate/" } }, ({ userInfo }) => ({
    allowed: true,
    patch: [{ op: "add", path: "/data", value: { by: `${userInfo.username} 名` } }],
  }));
  cluster.admissionWebhook({ url }, ({ name }) => {
    const { items } = JSON.parse(
      cluster.request({ path: `${CONFIGMAPS}?fieldSelector=metadata.name=a` }).body,
    );
    if (items.length === 0) return { allowed: true, warnings: [`${name} is the first`], patch: [] };
    return { allowed: false, status: { code: 403, message: "one is enough" } };
  });
  configure(cluster, "mutating", { service: { ...service, path: "/mutate/" } });
  configure(cluster, "validating", { url });

  assert.deepEqual(cluster.run("kubectl create configmap a -o jsonpath={.data.by}"), {
    stdout: "kubernetes-admin 名",
    stderr: "Warning: a is the first\n",
    code: 0,
  });
  const { code, message } = post(cluster, CONFIGMAPS, { metadata: { name: "b" } });
  assert.deepEqual(
    [code, message],
    [403, 'admission webhook "a.example.com" denied the request: one is enough'],
  );
});

test("a faulty function gives Kubernetes' error, and nothing is stored", async () => {
  const cluster = await createCluster();
  configure(cluster, "validating", { service });
  /** @type {[() => any, RegExp][]} */
  const faults = [
    [() => assert.fail("oops"), /an error on the server \("oops"\)/],
    [() => {}, /webhook response was absent/],
    [async () => ({ allowed: true }), /can't be async/],
    [() => ({ allowed: true, uid: "other" }), /expected response.uid=.*got "other"/],
    [() => ({ allowed: "yes" }), /cannot unmarshal string/],
    [() => ({ allowed: true, patch: [{ op: "remove", path: "/data" }] }), /may not return response.patch/],
    [() => cluster.run("ls"), /may use only `request`/],
    [() => cluster.close(), /may use only `request`/],
    [() => assert.fail(post(cluster, CONFIGMAPS, { metadata: { name: "a" } }).message), /nested 8 deep/],
  ];
  for (const [faulty, expected] of faults) {
    cluster.admissionWebhook({ service }, faulty);
    assert.match(post(cluster, CONFIGMAPS, { metadata: { name: "a" } }).message, expected);
    assert.equal(cluster.request({ path: `${CONFIGMAPS}/a` }).status, 404);
  }
  /** @type {any[]} */
  const wrong = [undefined, "system/hooks", {}, { url: "http://a" }, { service: { name: "a" } }];
  for (const address of wrong) {
    assert.throws(() => cluster.admissionWebhook(address, () => ({ allowed: true })), /an address is/);
  }
  assert.throws(() => cluster.conversionWebhook({ service }, wrong[0]), /must be a function/);
});

test("a function is called once for each of its webhooks, though it writes, and for controllers too", async () => {
  const cluster = await createCluster({ node: true });
  const users = [];
  cluster.admissionWebhook({ service }, ({ userInfo }) => {
    users.push(userInfo.username);
    writeElsewhere(cluster);
    return { allowed: true };
  });
  configure(cluster, "mutating", { service }, { resource: "pods" });
  configure(cluster, "validating", { service }, { resource: "pods" });
  configure(cluster, "validating", { service }, { resource: "pods" });
  assert.equal(cluster.run("kubectl run a --image nginx").stdout, "pod/a created\n");
  assert.equal(users.length, 3);

  cluster.run("kubectl create deployment web --image nginx --replicas 2");
  assert.equal(cluster.run("kubectl rollout status deployment/web").code, 0);
  assert.equal(users.length, 9);
});

test("a function sees a mutating policy's work, which is done once", async () => {
  const cluster = await createCluster({ kubernetes: "1.37" });
  const policies = "/apis/admissionregistration.k8s.io/v1/mutatingadmissionpolic";
  const resourceRules = [
    { apiGroups: [""], apiVersions: ["v1"], resources: ["configmaps"], operations: ["CREATE"] },
  ];
  const expression = '[JSONPatch{op: "add", path: "/data/marks", value: object.data.marks + "p"}]';
  const mutations = [{ patchType: "JSONPatch", jsonPatch: { expression } }];
  const metadata = { name: "mark" };
  const spec = { matchConstraints: { resourceRules }, reinvocationPolicy: "IfNeeded", mutations };
  assert.equal(post(cluster, `${policies}ies`, { metadata, spec }).code, 201);
  assert.equal(post(cluster, `${policies}ybindings`, { metadata, spec: { policyName: "mark" } }).code, 201);
  /** @type {AdmissionWebhook} */
  const mark = ({ object }) => ({
    allowed: true,
    patch: [{ op: "add", path: "/data/marks", value: `${object.data.marks}w` }],
  });
  cluster.admissionWebhook({ service }, mark);
  configure(cluster, "mutating", { service }, { reinvocationPolicy: "IfNeeded" });
  const watch = cluster.watch(`${CONFIGMAPS}?fieldSelector=metadata.name=mark`);
  assert.equal(post(cluster, CONFIGMAPS, { metadata, data: { marks: "-" } }).data.marks, "-pwpw");
  assert.deepEqual(
    watch.poll().map(({ type }) => type),
    ["ADDED"],
  );
});

test("a function converts for writes, lists and watches", async () => {
  const cluster = await createCluster();
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  post(cluster, "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", {
    metadata: { name: "notes.example.com" },
    spec: {
      group: "example.com",
      names: { kind: "Note", plural: "notes" },
      scope: "Cluster",
      versions: ["v1", "v2"].map((name) => ({ name, served: true, storage: name === "v1", schema })),
      conversion: {
        strategy: "Webhook",
        webhook: { clientConfig: { service }, conversionReviewVersions: ["v1"] },
      },
    },
  });
  /** @type {import("crd-playground").ConversionWebhook<{ text?: string | undefined, words?: string[] | undefined }>} */
  const convert = ({ text, words, ...note }, apiVersion) => {
    if (words?.length === 0) throw new Error("a note needs a word");
    return apiVersion.endsWith("v1")
      ? { ...note, text: words?.join(" ") }
      : { ...note, words: text?.split(" ") };
  };
  cluster.conversionWebhook({ service }, convert);
  const v1 = "/apis/example.com/v1/notes";
  const v2 = "/apis/example.com/v2/notes";
  /** @param {string} name @param {string[]} words */
  const note = (name, words) => ({ apiVersion: "example.com/v2", kind: "Note", metadata: { name }, words });
  const watch = cluster.watch(v2);

  assert.deepEqual(post(cluster, v2, note("a", ["b", "c"])).words, ["b", "c"]);
  assert.equal(JSON.parse(cluster.request({ path: `${v1}/a` }).body).text, "b c");
  assert.deepEqual(JSON.parse(cluster.request({ path: v2 }).body).items[0].words, ["b", "c"]);
  assert.match(
    post(cluster, v2, note("b", [])).message,
    /^conversion webhook .* failed: a note needs a word$/,
  );
  assert.deepEqual(
    watch.poll().map(({ type, object }) => [type, object.words]),
    [["ADDED", ["b", "c"]]],
  );
});
