import { fetchFrom } from "./fetch";
import { Handle, judge, play } from "./generated/engine.js";
import { loadEngine } from "./load";

export interface ClusterOptions {
  /** Adds a simulated node, on which workloads get Pods and become ready. Off by default. */
  node?: boolean;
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

export interface CommandResult {
  stdout: string;
  stderr: string;
  code: number;
}

export interface ApiRequest {
  /** `GET` by default. */
  method?: string;
  /** With its query. */
  path: string;
  headers?: Record<string, string>;
  body?: string;
}

export interface ApiResponse {
  status: number;
  /** Names are in lower case. A repeated header, such as `warning`, is joined with commas. */
  headers: Record<string, string>;
  body: string;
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

/** A command of a scenario whose output was not the expected one. */
export interface Mismatch {
  command: string;
  /** As the scenario writes it, with times, UIDs and the like masked. */
  expected: string;
  actual: string;
}

export interface ValidateOptions {
  /** The earlier state, as texts by file name. An object of the same name is judged as an update. */
  old?: Record<string, string>;
  /** Tries each custom resource under every served version. */
  allVersions?: boolean;
  /** Skips objects whose kind is unknown. */
  ignoreMissing?: boolean;
}

/** The answer for one object or, with an empty `kind`, for a document that could not be read. */
export interface Verdict {
  status: "valid" | "invalid" | "skipped";
  file: string;
  line: number;
  apiVersion: string;
  kind: string;
  namespace: string;
  name: string;
  findings: Finding[];
}

export interface Finding {
  severity: "error" | "warning";
  /** Lines and columns count from 1. */
  line: number;
  column: number;
  /** Such as `spec.ports[0].name`; empty if the finding is about no one field. */
  field: string;
  message: string;
}

/** Starts a fresh cluster. The first call loads the engine. */
export async function createCluster(options: ClusterOptions = {}): Promise<Cluster> {
  const { node = false, seed = Math.floor(Math.random() * 2 ** 32), now = Date.now() } = options;
  const { discoveryCache = "cold" } = options;
  if (discoveryCache !== "cold" && discoveryCache !== "warm") {
    throw new TypeError('discoveryCache must be "cold" or "warm"');
  }
  await loadEngine();
  return wrap(new Handle(whole("now", Number(now)), whole("seed", seed), node, discoveryCache));
}

/** Plays a scenario file on a fresh cluster. Throws if the text is no scenario. */
export async function runScenario(scenario: string): Promise<{ commands: number; mismatches: Mismatch[] }> {
  await loadEngine();
  const turns = chunks(play(text("scenario", scenario), Date.now()), 4);
  const mismatches = turns
    .filter(([matched]) => matched !== "true")
    .map(([, command = "", expected = "", actual = ""]) => ({ command, expected, actual }));
  return { commands: turns.length, mismatches };
}

/** Judges every object in `files`, texts by name, by the CRDs and admission policies among them. */
export async function validate(
  files: Record<string, string>,
  { old, allVersions = false, ignoreMissing = false }: ValidateOptions = {},
): Promise<{ valid: boolean; objects: Verdict[] }> {
  await loadEngine();
  const objects: Verdict[] = [];
  const records = judge(flatten(files, "file"), flatten(old, "file"), allVersions, ignoreMissing, Date.now());
  for (const [head, number, ...rest] of chunks(records, 7)) {
    const line = Number(number);
    if (head === "error" || head === "warning") {
      const [column, field = "", message = ""] = rest;
      objects.at(-1)?.findings.push({ severity: head, line, column: Number(column), field, message });
    } else {
      const [file = "", apiVersion = "", kind = "", namespace = "", name = ""] = rest;
      const status = head as Verdict["status"];
      objects.push({ status, file, line, apiVersion, kind, namespace, name, findings: [] });
    }
  }
  return { valid: objects.every(({ status }) => status !== "invalid"), objects };
}

function wrap(handle: Handle): Cluster {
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
    run(line) {
      const [code, stdout = "", stderr = ""] = changing().run(text("line", line));
      return { stdout, stderr, code: Number(code) };
    },
    request({ method = "GET", path, headers, body }) {
      const [status, answer = "", ...pairs] = changing().request(
        text("method", method),
        text("path", path),
        flatten(headers),
        text("body", body ?? ""),
      );
      return { status: Number(status), headers: gather(pairs), body: answer };
    },
    watch(request) {
      const { path, headers = {} } = typeof request === "string" ? { path: request } : request;
      const watch = open().watch(text("path", path), flatten(headers));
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

function whole(name: string, value: number): number {
  if (typeof value !== "number" || !(value >= 0 && value <= Number.MAX_SAFE_INTEGER)) {
    throw new RangeError(`${name} must be a number from 0 to 2^53`);
  }
  return Math.floor(value);
}

function flatten(texts: Record<string, string> | undefined, what = "header"): string[] {
  return Object.entries(texts ?? {}).flatMap(([name, value]) => [name, text(`${what} ${name}`, value)]);
}

function gather(pairs: string[]): Record<string, string> {
  const headers: Record<string, string> = {};
  for (const [name = "", value = ""] of chunks(pairs, 2)) {
    const key = name.toLowerCase();
    headers[key] = key in headers ? `${headers[key]}, ${value}` : value;
  }
  return headers;
}

function chunks(list: string[], size: number): string[][] {
  return Array.from({ length: list.length / size }, (_, index) =>
    list.slice(index * size, (index + 1) * size),
  );
}
