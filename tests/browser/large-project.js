// Generates a project of the size of Gateway API: 92 files, among them a CRD of 7,000 lines with 200 rules.

/** How many groups of fields each kind's `spec` has. */
const KINDS = {
  Route: 100,
  Mirror: 50,
  Gateway: 40,
  Listener: 20,
  Policy: 15,
  Tunnel: 10,
  Grant: 5,
  Pool: 5,
};
const SAMPLES = 84;

export const LARGEST_CRD = "project/crds/routes.yaml";
export const FIRST_SAMPLE = "project/samples/area-0/route-0.yaml";

/** @returns {Record<string, string>} the text of each file by its path */
export function largeProject() {
  /** @type {Record<string, string>} */
  const files = {};
  for (const [kind, groups] of Object.entries(KINDS)) {
    files[`project/crds/${kind.toLowerCase()}s.yaml`] = definition(kind, groups);
  }
  const kinds = Object.keys(KINDS);
  for (let number = 0; number < SAMPLES; number++) {
    const kind = kinds[number % kinds.length] ?? "";
    const name = `${kind.toLowerCase()}-${number}`;
    files[`project/samples/area-${number % 7}/${name}.yaml`] = sample(kind, name);
  }
  return files;
}

/**
 * Drops files or folders of this machine on the page.
 * @param {import("playwright-core").Page} page
 * @param {string[]} files
 */
export async function drop(page, files) {
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await devtools.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  }
}

/** @type {(kind: string, groups: number) => string} */
function definition(kind, groups) {
  const plural = `${kind.toLowerCase()}s`;
  const fields = Array.from({ length: groups }, (_, index) => group(`part${index}`)).join("");
  /** @type {(name: string, isStored: boolean) => string} */
  const version = (name, isStored) => `\
  - name: ${name}
    storage: ${isStored}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
${fields.replaceAll(/^(?=.)/gm, " ".repeat(14))}\
    served: true
`;
  return `\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: ${plural}.edge.example.com
spec:
  group: edge.example.com
  scope: Namespaced
  names: {plural: ${plural}, kind: ${kind}}
  versions:
${version("v1", true)}${version("v1beta1", false)}`;
}

/** @param {string} name */
function group(name) {
  const prose = "  What this field means, at the length that real definitions spend on it.\n";
  return `\
${name}:
  description: |-
${`  ${prose}`.repeat(9)}\
  type: object
  x-kubernetes-validations:
  - rule: "!has(self.hosts) || self.hosts.all(host, host != '${name}')"
    message: a host must not be named like its part
  properties:
    hosts:
      description: |-
${`      ${prose}`.repeat(8)}\
      type: array
      maxItems: 16
      items:
        type: string
        maxLength: 253
        pattern: ^[a-z0-9.-]+$
    weight:
      type: integer
      maximum: 100
`;
}

/** @type {(kind: string, name: string) => string} */
function sample(kind, name) {
  return `\
apiVersion: edge.example.com/v1
kind: ${kind}
metadata:
  name: ${name}
spec:
  part0:
    hosts: [${name}.example.com]
    weight: 10
`;
}
