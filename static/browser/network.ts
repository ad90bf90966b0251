// Fetches a text on the visitor's behalf: without cookies or referrer, and bounded in size and time.
import { decode, readAtMost } from "./streams";

const TIME_LIMIT_MS = 60_000;

/** `Fetched` in web/src/browser.rs. */
type Fetched = { Text: string } | { Status: [number, string] } | "Unreachable" | "TooLarge" | "NotText";

export async function fetchText(url: string, limit: number): Promise<string> {
  return JSON.stringify(await get(url, limit).catch((): Fetched => "Unreachable"));
}

async function get(url: string, limit: number): Promise<Fetched> {
  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  const response = await fetch(url, { credentials: "omit", referrerPolicy: "no-referrer", signal });
  if (!response.ok) return { Status: [response.status, response.statusText] };
  const bytes = response.body ? await readAtMost(response.body, limit) : new Uint8Array();
  if (!bytes) return "TooLarge";
  try {
    return { Text: decode(bytes) };
  } catch {
    return "NotText";
  }
}
