// Functions as webhooks. This is their HTTP server: the engine checks its answers as it would any other's.
import type { KubernetesObject } from "./index.js";
import type { Call, Reply } from "./values.generated.js";

/** As in a `clientConfig`. Without a `path`, the function serves every path of the Service that has no other. */
export type WebhookAddress =
  { url: string } | { service: { namespace: string; name: string; path?: string } };

/** What it throws is a failed call, on which the `failurePolicy` decides. */
export type AdmissionWebhook<T = KubernetesObject> = (request: AdmissionRequest<T>) => AdmissionResponse;

/** Gives the object in that version; its `apiVersion` is set afterwards. What it throws fails the conversion. */
export type ConversionWebhook<T = KubernetesObject> = (object: T, desiredAPIVersion: string) => T;

/** The `request` of an AdmissionReview. */
export interface AdmissionRequest<T = KubernetesObject> {
  uid: string;
  operation: "CREATE" | "UPDATE" | "DELETE";
  kind: { group: string; version: string; kind: string };
  resource: { group: string; version: string; resource: string };
  subResource?: string;
  name?: string;
  namespace?: string;
  userInfo: { username: string; groups?: string[] };
  /** `null` on a delete. */
  object: T | null;
  /** `null` on a create. */
  oldObject: T | null;
  dryRun: boolean;
  [field: string]: unknown;
}

/** The `response` of an AdmissionReview. The request's `uid` is filled in. */
export interface AdmissionResponse {
  allowed: boolean;
  uid?: string;
  status?: { code?: number; reason?: string; message?: string; details?: unknown };
  warnings?: string[];
  auditAnnotations?: Record<string, string>;
  /** The steps of a JSON patch; or, with `patchType`, their base64 as on the wire. */
  patch?: { op: string; path: string; value?: unknown; from?: string }[] | string;
  patchType?: "JSONPatch";
}

type Kind = "AdmissionReview" | "ConversionReview";
type CallBack = (call: Call) => Reply;
type Server = Pick<Webhooks, "answer">;

interface ConversionRequest {
  desiredAPIVersion: string;
  objects: KubernetesObject[];
}

/** A webhook may write what a webhook admits in turn, but each level takes of the engine's small stack. */
const MAX_DEPTH = 8;

/**
 * The functions of one cluster.
 * @internal
 */
export class Webhooks {
  /** Sends a request while an admission webhook has the cluster waiting. */
  callBack: CallBack | undefined;
  readonly #endpoints = new Set<string>();
  readonly #functions = new Map<string, unknown>();
  #depth = 0;

  /** Gives what the engine needs to call the functions that there are now. */
  add(kind: Kind, address: WebhookAddress, webhook: unknown): [endpoints: string[], server: Server] {
    if (typeof webhook !== "function") throw new TypeError("a webhook must be a function");
    const [endpoint, path] = locate(address);
    this.#endpoints.add(endpoint);
    this.#functions.set(route(kind, endpoint, path), webhook);
    return [[...this.#endpoints], weakly(new WeakRef(this))];
  }

  refuseDuringCall(): void {
    if (this.#depth === 0) return;
    throw new Error(
      "an admission webhook may use only `request` of its cluster, and a conversion webhook nothing",
    );
  }

  answer(endpoint: string, url: string, body: string, callBack: CallBack): [status: number, body: string] {
    const { apiVersion, kind, request } = JSON.parse(body);
    const path = /^https:\/\/[^/]*([^?]*)/.exec(url)?.[1];
    const webhook =
      this.#functions.get(route(kind, endpoint, path)) ?? this.#functions.get(route(kind, endpoint));
    if (!webhook) return [404, ""];
    if (this.#depth === MAX_DEPTH) return [500, `the requests of webhooks are nested ${MAX_DEPTH} deep`];

    const outer = this.callBack;
    // The engine throws only when it has trapped. It must not go on then, whatever the webhook makes of that.
    const traps: unknown[] = [];
    const watched: CallBack = (call) => {
      try {
        return callBack(call);
      } catch (trap) {
        traps.push(trap);
        throw trap;
      }
    };
    this.callBack = kind === "AdmissionReview" ? watched : undefined;
    this.#depth++;
    let answer: [number, string];
    try {
      const response =
        kind === "AdmissionReview"
          ? admit(webhook as AdmissionWebhook, request)
          : convert(webhook as ConversionWebhook, request);
      answer = [
        200,
        JSON.stringify({ apiVersion, kind, response: response && { uid: request.uid, ...response } }),
      ];
    } catch (error) {
      answer = [500, messageOf(error)];
    } finally {
      this.callBack = outer;
      this.#depth--;
    }
    if (traps.length > 0) throw traps[0];
    return answer;
  }
}

/** A function usually holds its cluster, which could never be collected if the engine held the function. */
function weakly(webhooks: WeakRef<Webhooks>): Server {
  return { answer: (...call) => webhooks.deref()?.answer(...call) ?? [503, ""] };
}

function locate(address: WebhookAddress): [endpoint: string, path?: string | undefined] {
  const { url, service } = { url: undefined, service: undefined, ...address };
  if (typeof url === "string" && url.startsWith("https://") && !service) return [url];
  const { namespace, name, path } = service ?? {};
  if (url === undefined && [namespace, name, path ?? ""].every((part) => typeof part === "string")) {
    return [`${namespace}/${name}`, path];
  }
  throw new TypeError('an address is { url: "https://…" } or { service: { namespace, name, path } }');
}

/** The server drops a path's last slash. */
function route(kind: Kind, endpoint: string, path?: string): string {
  return JSON.stringify([kind, endpoint, path?.replace(/\/$/, "")]);
}

function admit(webhook: AdmissionWebhook, request: AdmissionRequest): AdmissionResponse {
  const response = settled(webhook(request));
  if (!Array.isArray(response?.patch)) return response;
  const { patch, ...rest } = response;
  if (patch.length === 0) return rest;
  const bytes = new TextEncoder().encode(JSON.stringify(patch));
  const encoded = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return { patchType: "JSONPatch", ...rest, patch: encoded };
}

function convert(webhook: ConversionWebhook, { objects, desiredAPIVersion }: ConversionRequest): object {
  try {
    const convertedObjects = objects.map((object) => {
      const converted = settled(webhook(object, desiredAPIVersion));
      if (!converted) throw new TypeError("the function returned no object");
      return { ...converted, apiVersion: desiredAPIVersion };
    });
    return { convertedObjects, result: { status: "Success" } };
  } catch (error) {
    return { result: { status: "Failure", message: messageOf(error) } };
  }
}

function settled<T>(value: T): T {
  if (value instanceof Promise)
    throw new TypeError("a webhook can't be async, since the cluster's calls are not");
  return value;
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
