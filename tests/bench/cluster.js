// The built npm package, and the requests that the benchmarks send to it.

/** @typedef {import("crd-playground").Cluster} Cluster */
/** @type {typeof import("crd-playground")} */
export const { createCluster } = await import(new URL("../../pkg/index.js", import.meta.url).href);

/**
 * @param {Cluster} cluster
 * @param {string} path
 * @param {string} body
 */
export function post(cluster, path, body) {
  return cluster.request({ method: "POST", path, headers: { "Content-Type": "application/json" }, body });
}
