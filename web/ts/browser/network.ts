// Fetches a text on the visitor's behalf: without cookies or referrer, and bounded in size and time.
import type { Fetched } from "./network.generated";
import { decode, readAtMost } from "./streams";

const TIME_LIMIT_MS = 60_000;

export function fetchText(url: string, limit: number): Promise<Fetched> {
  return get(url, limit).catch(() => "Unreachable");
}

async function get(url: string, limit: number): Promise<Fetched> {
  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  const response = await fetch(url, { credentials: "omit", referrerPolicy: "no-referrer", signal });
  const { ok, status, statusText } = response;
  if (!ok) return { Status: `${`${status} ${statusText}`.trim()}, status code=${status}` };
  const bytes = response.body ? await readAtMost(response.body, limit) : new Uint8Array();
  if (!bytes) return "TooLarge";
  try {
    return { Text: decode(bytes) };
  } catch {
    return "NotText";
  }
}
