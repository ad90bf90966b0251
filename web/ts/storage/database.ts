// The IndexedDB database of saved work, format 2. docs/saved-work.md describes it.
//
// A work is a set of entries, each a key and a text; web/src/state/entries.rs says what they mean. A text is stored
// once, under an id that is never used again, so the earlier states of a work share the texts that they have in common.
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import type { EarlierState, Keep } from "./values.generated";

const NAME = "crd-playground";
const FORMAT = 2;

/** The id of each entry's text, by the entry's key. */
export type Entries = Map<string, string>;

export interface Work {
  /** The fragment of the address that opens it. */
  address: string;
  title: string;
  time: number;
  entries: Entries;
  /** The oldest first. */
  history: (EarlierState & Keep)[];
  /** The ids of the latest changes, so that none is made twice. */
  lastChanges: string[];
  /** The bytes of each text that only earlier states have, by its id. Work of an older release lacks it. */
  retained?: Map<string, number>;
}

export interface Write {
  key: string;
  /** The text that the writing tab knew. */
  before: string | undefined;
  /** Undefined removes the entry. */
  after: string | undefined;
}

/** What a tab saves. It needs no read, so a page that is closing can still add it. */
export interface Change {
  id: string;
  address: string;
  title: string;
  time: number;
  /** The state before the writes goes into the history. */
  keep: Keep | undefined;
  writes: Write[];
}

interface Schema extends DBSchema {
  works: { key: string; value: Work };
  states: { key: number; value: Entries };
  texts: { key: string; value: string };
  /** The changes that are not yet part of their work, in the order in which they were made. */
  changes: { key: number; value: Change };
}

export const STORES = ["works", "states", "texts", "changes"] as const;
export type Database = IDBPDatabase<Schema>;
export type Reading = IDBPTransaction<Schema, typeof STORES, "readonly">;
export type Writing = IDBPTransaction<Schema, typeof STORES, "readwrite">;

/** Rejects with a `VersionError` if a later release has upgraded the database. */
export function openDatabase(): Promise<Database> {
  return openDB<Schema>(NAME, FORMAT, {
    upgrade(database) {
      database.createObjectStore("works", { keyPath: "address" });
      database.createObjectStore("states", { autoIncrement: true });
      database.createObjectStore("texts");
      database.createObjectStore("changes", { autoIncrement: true });
    },
  });
}

/** Runs all of `action` or none of it. */
export async function write<T>(database: Database, action: (transaction: Writing) => Promise<T>): Promise<T> {
  const transaction = database.transaction(STORES, "readwrite");
  try {
    const [result] = await Promise.all([action(transaction), transaction.done]);
    return result;
  } catch (error) {
    try {
      transaction.abort();
    } catch {
      // It has ended by itself.
    }
    // A request only says that it was aborted. The transaction says why.
    throw transaction.error ?? error;
  }
}

/** Makes all its requests before it returns, so the transaction can be committed at once. */
export function addChange(transaction: Writing, change: Change, texts: [id: string, text: string][]) {
  const requests = texts.map(([id, text]) => transaction.objectStore("texts").put(text, id));
  return Promise.all([...requests, transaction.objectStore("changes").add(change)]);
}

export function applyWrite(entries: Entries, { key, after }: Write) {
  if (after === undefined) entries.delete(key);
  else entries.set(key, after);
}

/** The entries of a work with all its changes. This only reads, so it works when the storage is full. */
export async function currentEntries(transaction: Reading, address: string): Promise<Entries> {
  const work = await transaction.objectStore("works").get(address);
  const entries: Entries = work?.entries ?? new Map();
  for (const change of await transaction.objectStore("changes").getAll()) {
    if (change.address !== address) continue;
    for (const written of change.writes) applyWrite(entries, written);
  }
  return entries;
}
