import type { Handle } from "../pkg/engine.js";
import { entries, flag, instant, noOptions, record, release, text, whole } from "./arguments";
import type { Engine } from "./engine";
import { fetchFrom, type LineWatch } from "./fetch";
import { loadEngine } from "./load";
import type {
  Reply as ApiResponse,
  Call,
  CommandResult,
  File,
  ScenarioResult,
  Verdict,
} from "./values.generated.js";
import { Webhooks } from "./webhooks";
import type { AdmissionWebhook, ConversionWebhook, WebhookAddress } from "./webhooks.js";

export type { CommandResult, Finding, Mismatch, Reply as ApiResponse, Verdict } from "./values.generated.js";
export type {
  AdmissionRequest,
  AdmissionResponse,
  AdmissionWebhook,
  ConversionWebhook,
  WebhookAddress,
} from "./webhooks.js";

/** Where the wasm is, if not beside this module. Only the call that loads the engine looks at these. */
export interface LoadOptions {
  /** Of `crd-playground/engine.wasm`. */
  engineUrl?: string | URL;
  /** Of `crd-playground/extras.wasm`, which has `jq` and `sed`. Beside the engine by default. */
  extrasUrl?: string | URL;
}

/** Texts by name. */
export type Texts = Record<string, string> | ReadonlyMap<string, string>;

export interface ClusterOptions extends LoadOptions {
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
  /**
   * Has a function answer for the admission webhooks whose `clientConfig` names this address. It must not be `async`.
   * It may call `request`, and nothing else of the cluster.
   */
  admissionWebhook<T = KubernetesObject>(address: WebhookAddress, admit: AdmissionWebhook<T>): void;
  /** The same for a CRD's conversion webhook, which may not use the cluster. */
  conversionWebhook<T = KubernetesObject>(address: WebhookAddress, convert: ConversionWebhook<T>): void;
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
  headers?: Texts | Headers;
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

export interface ValidateOptions extends LoadOptions {
  /**
   * The release to validate as, or a range such as `"1.30-1.37"`, on all of which an object must be valid. `"1.34"` by
   * default. Releases before 1.34 decide only which CRDs and policies are accepted.
   */
  kubernetes?: string;
  /** The earlier state, as texts by file name. An object of the same name is validated as an update. */
  old?: Texts;
  /** Tries each custom resource under every served version. */
  allVersions?: boolean;
  /** Skips objects whose kind is unknown. */
  ignoreMissing?: boolean;
}

/** Starts a fresh cluster. The first call loads the engine, as does the first after a crash. */
export async function createCluster(options: ClusterOptions = {}): Promise<Cluster> {
  const { seed = Math.floor(Math.random() * 2 ** 32), now = Date.now() } = record("options", options);
  const { discoveryCache = "cold" } = options;
  if (discoveryCache !== "cold" && discoveryCache !== "warm") {
    throw new TypeError('discoveryCache must be "cold" or "warm"');
  }
  const skipWebhooks = flag("skipWebhooks", options.skipWebhooks);
  const setup = {
    kubernetes: release(options.kubernetes),
    nowMs: instant("now", now),
    seed: whole("seed", seed),
    node: flag("node", options.node),
    warmCache: discoveryCache === "warm",
  };
  const engine = await loadEngine(options);
  const handle = engine.call(() => new engine.exports.Handle(setup));
  const cluster = wrap(engine, handle);
  if (skipWebhooks) {
    cluster.run("kubectl annotate namespace kube-system crd-playground.local/skip-webhooks=true");
  }
  return cluster;
}

/** Plays a scenario file on a fresh cluster. Throws if the text is no scenario, or has no command. */
export async function runScenario(scenario: string, options: LoadOptions = {}): Promise<ScenarioResult> {
  text("scenario", scenario);
  // `texts.map(runScenario)` passes an index.
  const given = typeof options === "number" ? {} : record("options", options);
  if ("kubernetes" in given)
    throw new TypeError("a scenario names its release itself, with kubernetes= in its first line");
  const engine = await loadEngine(given);
  const result = engine.call(() => engine.exports.runScenario(scenario, Date.now()));
  if (result.commands === 0) throw new Error("the scenario has no command");
  return result;
}

/** Validates every object in `files` by the CRDs and admission policies among them. Throws if they hold none. */
export async function validate(
  files: Texts,
  options: ValidateOptions = {},
): Promise<{ valid: boolean; objects: Verdict[] }> {
  const { kubernetes, old, allVersions, ignoreMissing } = record("options", options);
  const validation = {
    kubernetes: release(kubernetes),
    files: fileList("files", files),
    old: fileList("old", old ?? {}),
    settings: {
      allVersions: flag("allVersions", allVersions),
      ignoreMissing: flag("ignoreMissing", ignoreMissing),
    },
    nowMs: Date.now(),
  };
  const engine = await loadEngine(options);
  const objects = engine.call(() => engine.exports.validate(validation));
  if (objects.length === 0) throw new Error("there are no objects to validate");
  return { valid: objects.every(({ status }) => status !== "invalid"), objects };
}

function wrap(engine: Engine, handle: Handle): Cluster {
  const listeners = new Set<() => void>();
  const notify = () => {
    if (listeners.size === 0) return;
    queueMicrotask(() => {
      for (const listener of listeners) listener();
    });
  };
  const webhooks = new Webhooks();
  let closed = false;
  /** The arguments are checked before the call, since an error during it counts as a trap. */
  const use = <A extends unknown[], T>(method: (this: Handle, ...values: A) => T, ...values: A): T => {
    webhooks.refuseDuringCall();
    if (closed) throw new Error("the cluster is closed");
    return engine.call(() => method.apply(handle, values));
  };
  const change: typeof use = (method, ...values) => {
    notify();
    return use(method, ...values);
  };
  const watchLines = (request: Call): LineWatch => {
    const watch = use(handle.watch, request);
    let stopped = false;
    return {
      poll: () => (stopped || closed ? [] : use(handle.poll, watch)),
      isClosed: () => stopped || closed || engine.hasTrapped || watch.isClosed(),
      close() {
        webhooks.refuseDuringCall();
        if (!stopped && !engine.hasTrapped) engine.call(() => watch.free());
        stopped = true;
      },
    };
  };
  const subscribe = (listener: () => void) => {
    listeners.add(listener);
    engine.onTrap.add(listener);
    return () => {
      listeners.delete(listener);
      engine.onTrap.delete(listener);
    };
  };
  const request = (request: Call) => webhooks.callBack?.(request) ?? change(handle.request, request);
  return {
    fetch: fetchFrom({ request, watch: watchLines, subscribe }),
    writeFile: (name, contents) => use(handle.writeFile, text("name", name), text("text", contents)),
    readFile: (name) => use(handle.readFile, text("name", name)),
    run: (line) => change(handle.run, text("line", line)),
    request(given, second?: unknown) {
      noOptions("request", second);
      return request(call(record("the request", given)));
    },
    watch(given, second?: unknown) {
      noOptions("watch", second);
      const { path, headers = {} } =
        typeof given === "string" ? { path: given } : record("the request", given);
      const lines = watchLines(call({ path, headers }));
      return {
        poll: () => lines.poll().map((line) => JSON.parse(line)),
        get closed() {
          return lines.isClosed();
        },
        close: lines.close,
      };
    },
    admissionWebhook: (address, admit) =>
      use(handle.callOut, ...webhooks.add("AdmissionReview", address, admit)),
    conversionWebhook: (address, convert) =>
      use(handle.callOut, ...webhooks.add("ConversionReview", address, convert)),
    advance: (milliseconds) => change(handle.advance, whole("milliseconds", milliseconds)),
    now: () => new Date(use(handle.now)),
    close() {
      if (!closed && !engine.hasTrapped) use(handle.free);
      closed = true;
      notify();
    },
  };
}

function call({ method = "GET", path, headers, body }: ApiRequest): Call {
  return {
    method: text("method", method),
    path: text("path", path),
    headers: entries("headers", headers ?? {}),
    body: text("body", body ?? ""),
  };
}

function fileList(name: string, files: Texts): File[] {
  return entries(name, files).map(([name, text]) => ({ name, text }));
}
