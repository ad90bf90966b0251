import * as engine from "../pkg/engine.js";
import { fetchFrom } from "./fetch";
import { loadEngine } from "./load";
import type {
  Reply as ApiResponse,
  Call,
  CommandResult,
  File,
  ScenarioResult,
  Verdict,
} from "./values.generated.js";

export type { CommandResult, Finding, Mismatch, Reply as ApiResponse, Verdict } from "./values.generated.js";

export interface ClusterOptions {
  /** The release to answer as, such as `"1.37"` or `"latest"`. `"1.34"` by default. */
  kubernetes?: string;
  /** Adds a simulated node, on which workloads get Pods and become ready. Off by default. */
  node?: boolean;
  /** Lets a request pass, with a warning, an admission webhook for which no Webhook object stands in. Off by default. */
  skipWebhooks?: boolean;
  /** Decides UIDs and generated names. Random by default. */
  seed?: number;
  /** Where the cluster's clock starts. The real time by default. */
  now?: Date | number;
  /** `"warm"` keeps kubectl's discovery cache between commands, as on a workstation. `"cold"` by default. */
  discoveryCache?: "cold" | "warm";
}

/** An API server with its controllers, a folder of files and a shell with kubectl. Only `fetch` is asynchronous. */
export interface Cluster {
  /** Creates or replaces a file that commands can read. */
  writeFile(name: string, text: string): void;
  readFile(name: string): string | undefined;
  /**
   * Runs a command line to its end. A command that waits advances the cluster's clock instead of sleeping,
   * and is interrupted when nothing is left that could wake it.
   */
  run(line: string): CommandResult;
  /** Sends one REST request, as the administrator unless `Impersonate-User` says otherwise. */
  request(request: ApiRequest): ApiResponse;
  /** Starts to watch a collection, such as `/api/v1/configmaps?labelSelector=app`. Throws if the server refuses. */
  watch(request: string | Pick<ApiRequest, "path" | "headers">): Watch;
  /**
   * The same API in the shape of `fetch`, for client libraries and controllers. The URL's host is ignored, and a
   * watch streams until it ends or is aborted.
   */
  readonly fetch: typeof fetch;
  /** Moves the cluster's clock forward, and runs what falls due. Nothing else but a waiting command moves it. */
  advance(milliseconds: number): void;
  now(): Date;
  /** Frees the cluster's memory now instead of at some garbage collection. */
  close(): void;
}

export interface ApiRequest {
  /** `GET` by default. */
  method?: string;
  /** With its query. */
  path: string;
  headers?: Record<string, string>;
  body?: string;
}

export interface Watch<T = KubernetesObject> {
  /** The events since the last call, oldest first. */
  poll(): WatchEvent<T>[];
  /** Whether the watch has ended. */
  readonly closed: boolean;
  close(): void;
}

export interface WatchEvent<T = KubernetesObject> {
  type: "ADDED" | "MODIFIED" | "DELETED" | "BOOKMARK" | "ERROR";
  object: T;
}

export interface KubernetesObject {
  apiVersion: string;
  kind: string;
  metadata: { name?: string; namespace?: string; resourceVersion?: string; [field: string]: unknown };
  [field: string]: unknown;
}

export interface ValidateOptions {
  /**
   * The release to validate as, or a range such as `"1.30-1.37"`, on all of which an object must be valid. `"1.34"` by
   * default. Releases before 1.34 decide only which CRDs and policies are accepted.
   */
  kubernetes?: string;
  /** The earlier state, as texts by file name. An object of the same name is validated as an update. */
  old?: Record<string, string>;
  /** Tries each custom resource under every served version. */
  allVersions?: boolean;
  /** Skips objects whose kind is unknown. */
  ignoreMissing?: boolean;
}

/** Starts a fresh cluster. The first call loads the engine. */
export async function createCluster(options: ClusterOptions = {}): Promise<Cluster> {
  const { node = false, seed = Math.floor(Math.random() * 2 ** 32), now = Date.now() } = options;
  const { discoveryCache = "cold" } = options;
  if (discoveryCache !== "cold" && discoveryCache !== "warm") {
    throw new TypeError('discoveryCache must be "cold" or "warm"');
  }
  await loadEngine();
  const cluster = wrap(
    new engine.Handle({
      kubernetes: release(options.kubernetes),
      nowMs: whole("now", Number(now)),
      seed: whole("seed", seed),
      node: Boolean(node),
      warmCache: discoveryCache === "warm",
    }),
  );
  if (options.skipWebhooks) {
    cluster.run("kubectl annotate namespace kube-system crd-playground.local/skip-webhooks=true");
  }
  return cluster;
}

/** Plays a scenario file on a fresh cluster. Throws if the text is no scenario. */
export async function runScenario(scenario: string): Promise<ScenarioResult> {
  await loadEngine();
  return engine.runScenario(text("scenario", scenario), Date.now());
}

/** Validates every object in `files`, texts by name, by the CRDs and admission policies among them. */
export async function validate(
  files: Record<string, string>,
  { kubernetes, old, allVersions = false, ignoreMissing = false }: ValidateOptions = {},
): Promise<{ valid: boolean; objects: Verdict[] }> {
  await loadEngine();
  const settings = { allVersions: Boolean(allVersions), ignoreMissing: Boolean(ignoreMissing) };
  const objects = engine.validate({
    kubernetes: release(kubernetes),
    files: fileList(files),
    old: fileList(old),
    settings,
    nowMs: Date.now(),
  });
  return { valid: objects.every(({ status }) => status !== "invalid"), objects };
}

function wrap(handle: engine.Handle): Cluster {
  const listeners = new Set<() => void>();
  const notify = () => {
    if (listeners.size === 0) return;
    queueMicrotask(() => {
      for (const listener of listeners) listener();
    });
  };
  let closed = false;
  const open = () => {
    if (closed) throw new Error("the cluster is closed");
    return handle;
  };
  const changing = () => {
    notify();
    return open();
  };
  const cluster: Cluster = {
    fetch: fetchFrom(() => cluster, listeners),
    writeFile: (name, contents) => open().writeFile(text("name", name), text("text", contents)),
    readFile: (name) => open().readFile(text("name", name)),
    run: (line) => changing().run(text("line", line)),
    request: (request) => changing().request(call(request)),
    watch(request) {
      const { path, headers = {} } = typeof request === "string" ? { path: request } : request;
      const watch = open().watch(call({ path, headers }));
      let stopped = false;
      return {
        poll: () => (stopped || closed ? [] : open().poll(watch)).map((line) => JSON.parse(line)),
        get closed() {
          return stopped || closed || watch.isClosed();
        },
        close() {
          if (!stopped) watch.free();
          stopped = true;
        },
      };
    },
    advance: (milliseconds) => changing().advance(whole("milliseconds", milliseconds)),
    now: () => new Date(open().now()),
    close() {
      if (!closed) handle.free();
      closed = true;
      notify();
    },
  };
  return cluster;
}

/** The engine would read anything else as memory, so the types are checked here too. */
function text(name: string, value: string): string {
  if (typeof value !== "string") throw new TypeError(`${name} must be a string`);
  return value;
}

/** A number will not do, since 1.30 would arrive as 1.3. */
function release(name: string | undefined): string | undefined {
  return name === undefined ? name : text("kubernetes", name);
}

function whole(name: string, value: number): number {
  if (typeof value !== "number" || !(value >= 0 && value <= Number.MAX_SAFE_INTEGER)) {
    throw new RangeError(`${name} must be a number from 0 to 2^53`);
  }
  return Math.floor(value);
}

function call({ method = "GET", path, headers, body }: ApiRequest): Call {
  return {
    method: text("method", method),
    path: text("path", path),
    headers: entries("header", headers),
    body: text("body", body ?? ""),
  };
}

function fileList(files: Record<string, string> | undefined): File[] {
  return entries("file", files).map(([name, text]) => ({ name, text }));
}

function entries(what: string, texts: Record<string, string> | undefined): [string, string][] {
  return Object.entries(texts ?? {}).map(([name, value]) => [name, text(`${what} ${name}`, value)]);
}
