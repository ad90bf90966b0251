// The jobs of growth.js in which admission or the controllers have the work.
import assert from "node:assert/strict";
import { post } from "./cluster.js";

/** @typedef {import("./cluster.js").Cluster} Cluster */

const ADMISSION = "/apis/admissionregistration.k8s.io/v1";
const ROLES = "/apis/rbac.authorization.k8s.io/v1/clusterroles";
const SECRETS = { apiGroups: [""], apiVersions: ["v1"], operations: ["CREATE"], resources: ["secrets"] };
const VALIDATING = { validations: [{ expression: "false" }] };
const MUTATING = {
  reinvocationPolicy: "Never",
  mutations: [
    { patchType: "JSONPatch", jsonPatch: { expression: "[JSONPatch{op: 'remove', path: '/data'}]" } },
  ],
};

/** @type {import("./growth.js").Job[]} */
export const CLUSTER_JOBS = [
  [
    "policies that don't match, and 100 creates",
    1000,
    (cluster, size) => () => {
      bindPolicies(cluster, size, "validatingadmission", VALIDATING, { validationActions: ["Deny"] });
      createConfigMaps(cluster, "default", 100);
    },
  ],
  [
    "mutating policies that don't match, and 100 creates",
    1000,
    (cluster, size) => () => {
      bindPolicies(cluster, size, "mutatingadmission", MUTATING, {});
      createConfigMaps(cluster, "default", 100);
    },
    { kubernetes: "latest" },
  ],
  [
    "webhooks that don't match, and 100 creates",
    1000,
    (cluster, size) => () => {
      const webhook = {
        name: "secrets.example.com",
        clientConfig: { service: { namespace: "default", name: "absent" } },
        rules: [SECRETS],
        sideEffects: "None",
        admissionReviewVersions: ["v1"],
      };
      for (let n = 0; n < size; n++) {
        const configuration = { metadata: { name: `w${n}` }, webhooks: [webhook] };
        create(cluster, `${ADMISSION}/validatingwebhookconfigurations`, configuration);
      }
      createConfigMaps(cluster, "default", 100);
    },
  ],
  [
    "finalizers released in a terminating namespace",
    5000,
    (cluster, size) => {
      createNamespaceOf(cluster, size, ["example.com/hold"]);
      const headers = { "Content-Type": "application/merge-patch+json" };
      const release = { method: "PATCH", headers, body: '{"metadata":{"finalizers":null}}' };
      return () => {
        assert.equal(cluster.run("kubectl delete namespace team --wait=false").code, 0);
        for (let n = 0; n < size; n++) {
          cluster.request({ ...release, path: `/api/v1/namespaces/team/configmaps/c${n}` });
        }
        assert.equal(cluster.request({ path: "/api/v1/namespaces/team" }).status, 404);
      };
    },
  ],
  [
    "objects deleted with their namespace, under a watch",
    5000,
    (cluster, size) => {
      createNamespaceOf(cluster, size, []);
      const watch = cluster.watch("/api/v1/namespaces/team/configmaps");
      watch.poll();
      return () => {
        assert.equal(cluster.run("kubectl delete namespace team").code, 0);
        assert.equal(watch.poll().filter(({ type }) => type === "DELETED").length, size);
      };
    },
  ],
  [
    "creates under a quota",
    5000,
    (cluster, size) => {
      assert.equal(cluster.run(`kubectl create quota all --hard=configmaps=${size}`).code, 0);
      return () => {
        createConfigMaps(cluster, "default", size);
        assert.match(cluster.run("kubectl create configmap more").stderr, /exceeded quota/);
      };
    },
  ],
  [
    "aggregated roles",
    1000,
    (cluster, size) => () => {
      for (let n = 0; n < size; n++) {
        const labels = { team: String(n) };
        const aggregationRule = { clusterRoleSelectors: [{ matchLabels: labels }] };
        create(cluster, ROLES, { metadata: { name: `all${n}` }, aggregationRule });
        const rules = [{ apiGroups: [""], resources: [`r${n}`], verbs: ["get"] }];
        create(cluster, ROLES, { metadata: { name: `part${n}`, labels }, rules });
      }
      assert.match(cluster.request({ path: `${ROLES}/all0` }).body, /"r0"/);
    },
  ],
];

/** @type {(cluster: Cluster, size: number, resource: string, policy: object, binding: object) => void} */
function bindPolicies(cluster, size, resource, policy, binding) {
  for (let n = 0; n < size; n++) {
    const metadata = { name: `p${n}` };
    const spec = { ...policy, matchConstraints: { resourceRules: [SECRETS] } };
    create(cluster, `${ADMISSION}/${resource}policies`, { metadata, spec });
    const bound = { ...binding, policyName: metadata.name };
    create(cluster, `${ADMISSION}/${resource}policybindings`, { metadata, spec: bound });
  }
}

/** @type {(cluster: Cluster, size: number, finalizers: string[]) => void} */
function createNamespaceOf(cluster, size, finalizers) {
  create(cluster, "/api/v1/namespaces", { metadata: { name: "team" } });
  createConfigMaps(cluster, "team", size, finalizers);
}

/** @type {(cluster: Cluster, namespace: string, count: number, finalizers?: string[]) => void} */
function createConfigMaps(cluster, namespace, count, finalizers = []) {
  for (let n = 0; n < count; n++) {
    create(cluster, `/api/v1/namespaces/${namespace}/configmaps`, {
      metadata: { name: `c${n}`, finalizers },
    });
  }
}

/** @type {(cluster: Cluster, path: string, object: object) => void} */
function create(cluster, path, object) {
  const response = post(cluster, path, JSON.stringify(object));
  assert.equal(response.status, 201, response.body);
}
