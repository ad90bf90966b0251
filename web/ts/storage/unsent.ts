// A browser may abort the transactions of a page that closes. `localStorage` is written at once, so a page that is
// being left copies its unconfirmed changes there, and the next tab that reads finishes them.
import { addChange, type Change, type Database, write } from "./database";
import { applyChanges } from "./history";

const PREFIX = "crd-playground.unsent.";
/** A page that lives this long after a refusal was not closing, and tries again by itself. */
const CLOSING_MS = 2000;

export interface Sending {
  change: Change;
  texts: [id: string, text: string][];
}

const underWay = new Set<Sending>();
/** The last sign that the page is being left. Listeners that run after ours may still save. */
let leaving: Event | undefined;

export function copyUnsentWhenLeaving() {
  for (const type of ["beforeunload", "pagehide", "visibilitychange"]) addEventListener(type, copyUnsent);
}

export async function send(database: Database, sending: Sending) {
  underWay.add(sending);
  if (leaving && performance.now() - leaving.timeStamp < CLOSING_MS) copyUnsent(leaving);
  try {
    await write(database, (transaction) => {
      const added = addChange(transaction, sending.change, sending.texts);
      transaction.commit();
      return added;
    });
    removeCopy(sending);
  } catch (error) {
    setTimeout(() => removeCopy(sending), CLOSING_MS);
    throw error;
  } finally {
    underWay.delete(sending);
  }
}

/** Adds what other tabs left for this work, unless it arrived after all. If that fails, it stays for the next time. */
export async function finishUnsent(database: Database, address: string, ownTab: string) {
  try {
    const copies = readCopies().filter(
      ({ change }) => change.address === address && !change.id.startsWith(ownTab),
    );
    if (copies.length === 0) return;
    await write(database, async (transaction) => {
      await applyChanges(transaction);
      const arrived = (await transaction.objectStore("works").get(address))?.lastChanges ?? [];
      for (const { change, texts } of copies) {
        if (!arrived.includes(change.id)) await addChange(transaction, change, texts);
      }
    });
    for (const copy of copies) removeCopy(copy);
  } catch {
    // The storage is full or forbidden.
  }
}

export function isUnsentKey(key: string | null): boolean {
  return key?.startsWith(PREFIX) ?? false;
}

function copyUnsent(event: Event) {
  leaving = event;
  try {
    for (const sending of underWay) localStorage.setItem(PREFIX + sending.change.id, JSON.stringify(sending));
  } catch {
    // It doesn't fit. Before an unload, this makes the browser ask the visitor to stay.
    event.preventDefault();
  }
}

/** In the order in which they were made. */
function readCopies(): Sending[] {
  const keys = Object.keys(localStorage).filter(isUnsentKey);
  keys.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const copies: Sending[] = keys.flatMap((key) => JSON.parse(localStorage.getItem(key) ?? "[]"));
  return copies.sort((a, b) => a.change.time - b.change.time);
}

function removeCopy({ change }: Sending) {
  try {
    localStorage.removeItem(PREFIX + change.id);
  } catch {
    // The browser forbids `localStorage`, so there is no copy.
  }
}
