// One tab's view of one saved work. web/src/state/storage.rs declares it.
import {
  applyWrite,
  type Change,
  currentEntries,
  type Database,
  type Entries,
  openDatabase,
  type Reading,
  STORES,
  type Work,
  type Write,
  type Writing,
  write,
} from "./database";
import { applyChanges, forgetState, forgetWork } from "./history";
import { copyUnsentWhenLeaving, finishUnsent, isUnsentKey, type Sending, send } from "./unsent";
import type { EarlierState, Keep, OtherWork, WorkEvent } from "./values.generated";

/** Keys with their new texts. Undefined means that the entry is gone. */
type Differences = [key: string, text: string | undefined][];

const CHANNEL = "crd-playground.work";
const TIDY_DELAY_MS = 1000;
const RETRY_DELAY_MS = 10_000;

const TAB = crypto.getRandomValues(new Uint32Array(2)).join("-");
let idsMade = 0;
const newId = () => `${TAB}-${idsMade++}`;

interface Saving extends Write {
  text: string | undefined;
}

export class SavedWork {
  readonly #address: string;
  readonly #tell: (event: WorkEvent) => void;
  readonly #listening = new AbortController();
  #database: Database | undefined;
  #channel: BroadcastChannel | undefined;
  #title = "";
  /** The entries as this tab last read or wrote them. */
  #known: Entries = new Map();
  /** The keys that this tab has written since it began to read. What it reads of them is out of date. */
  #overtaken = new Set<string>();
  /** The last write of each key, if the database refused it. */
  readonly #refused = new Map<string, Saving>();
  /** A state that the database refused to keep. It is kept before the next change that gets through. */
  #owed: Keep | undefined;
  #underWay = 0;
  #tidying: ReturnType<typeof setTimeout> | undefined;
  #retrying: ReturnType<typeof setTimeout> | undefined;

  constructor(address: string, tell: (event: WorkEvent) => void) {
    this.#address = address;
    this.#tell = (event) => this.#listening.signal.aborted || tell(event);
  }

  /** Resolves to false if a later release has saved work here. Without a database, each save fails. */
  async open(): Promise<boolean> {
    try {
      this.#database = await openDatabase();
    } catch (error) {
      if (error instanceof DOMException && error.name === "VersionError") return false;
    }
    const { signal } = this.#listening;
    this.#database?.addEventListener("versionchange", ({ newVersion }) => {
      this.#database?.close();
      this.#tell(newVersion === null ? "unavailable" : "newerFormat");
    });
    this.#listen();
    // A message to a page in the back/forward cache would evict it. It catches up when it is shown again.
    addEventListener("pagehide", () => this.#channel?.close(), { signal });
    addEventListener("pageshow", ({ persisted }) => persisted && this.#wake(), { signal });
    // A tab that was closed as it saved could not announce that.
    addEventListener("focus", () => this.#tell("changedElsewhere"), { signal });
    addEventListener("storage", ({ key }) => isUnsentKey(key) && this.#tell("changedElsewhere"), { signal });
    copyUnsentWhenLeaving();
    addEventListener("beforeunload", (event) => this.#refused.size > 0 && event.preventDefault(), { signal });
    return true;
  }

  close() {
    this.#listening.abort();
    this.#channel?.close();
    clearTimeout(this.#tidying);
    clearTimeout(this.#retrying);
    this.#database?.close();
  }

  setTitle(title: string) {
    this.#title = title;
  }

  /** What other tabs have saved since the last read. `flush` saves what this tab changed meanwhile, which wins. */
  async read(flush: () => void): Promise<Differences> {
    if (!this.#database) return [];
    await finishUnsent(this.#database, this.#address, TAB);
    this.#overtaken = new Set(this.#refused.keys());
    const known = new Map(this.#known);
    const transaction = this.#database.transaction(STORES);
    const stored = await currentEntries(transaction, this.#address);
    const differences = await textsThatDiffer(transaction, known, stored);
    flush();
    const fresh = differences.filter(([key]) => !this.#overtaken.has(key) && !this.#refused.has(key));
    for (const [key] of fresh) applyWrite(this.#known, { key, before: undefined, after: stored.get(key) });
    return fresh;
  }

  /** The change is on its way when this returns, and arrives even if the page is closed next. */
  save(differences: Differences, keep: Keep | undefined) {
    const writes = differences.map(([key, text]) => {
      const after = text === undefined ? undefined : newId();
      return { key, before: this.#known.get(key), after, text };
    });
    for (const written of writes) {
      applyWrite(this.#known, written);
      this.#overtaken.add(written.key);
      this.#refused.delete(written.key);
    }
    this.#send(writes, keep);
  }

  /** The earlier states of this work, the oldest first. */
  async history(): Promise<EarlierState[]> {
    await this.#tidy();
    return (await this.#opened().get("works", this.#address))?.history ?? [];
  }

  /** How an earlier state differs from the entries that this tab knows now. */
  async earlierState(id: number): Promise<Differences | undefined> {
    const known = new Map(this.#known);
    const transaction = this.#opened().transaction(STORES);
    const entries = await transaction.objectStore("states").get(id);
    return entries && textsThatDiffer(transaction, known, entries);
  }

  async forgetStates(ids: number[]) {
    await this.#withWork(this.#address, async (transaction, work) => {
      for (const id of ids) await forgetState(transaction, work, id);
      await transaction.objectStore("works").put(work);
    });
    this.#retry();
  }

  async otherWorks(): Promise<OtherWork[]> {
    await this.#tidy();
    const others = (await this.#opened().getAll("works")).filter(({ address }) => address !== this.#address);
    return others.map(({ address, title, time }) => ({ address, title, time }));
  }

  async forgetOtherWork(address: string) {
    await this.#withWork(address, forgetWork);
    announce(address);
    this.#retry();
  }

  async #send(writes: Saving[], wanted: Keep | undefined) {
    const keep = wanted && !wanted.routine ? wanted : (this.#owed ?? wanted);
    this.#owed = undefined;
    const change: Change = {
      id: newId(),
      address: this.#address,
      title: this.#title,
      time: Date.now(),
      keep,
      writes: writes.map(({ key, before, after }) => ({ key, before, after })),
    };
    const texts: Sending["texts"] = [];
    for (const { after, text } of writes)
      if (after !== undefined && text !== undefined) texts.push([after, text]);
    this.#underWay++;
    try {
      await send(this.#opened(), { change, texts });
      this.#sent();
    } catch (error) {
      this.#owed ??= keep;
      for (const written of writes) {
        if (this.#known.get(written.key) === written.after) this.#refused.set(written.key, written);
      }
      this.#retrying ??= setTimeout(() => this.#retry(), RETRY_DELAY_MS);
      this.#tell(
        error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "unavailable",
      );
    } finally {
      this.#underWay--;
    }
  }

  #sent() {
    if (this.#refused.size === 0 && this.#underWay === 1) this.#tell("saved");
    announce(this.#address);
    this.#tidying ??= setTimeout(() => {
      this.#tidying = undefined;
      if (!this.#listening.signal.aborted) this.#tidy();
    }, TIDY_DELAY_MS);
  }

  /** The changes count as they are, so nothing is lost if this fails. */
  #tidy() {
    return write(this.#opened(), applyChanges).catch(() => {});
  }

  #retry() {
    clearTimeout(this.#retrying);
    this.#retrying = undefined;
    const writes = [...this.#refused.values()];
    this.#refused.clear();
    for (const { key } of writes) this.#overtaken.add(key);
    if (writes.length > 0 || this.#owed) this.#send(writes, undefined);
  }

  #listen() {
    this.#channel = new BroadcastChannel(CHANNEL);
    this.#channel.addEventListener("message", ({ data }) => {
      if (data.address === this.#address && data.tab !== TAB) this.#tell("changedElsewhere");
    });
  }

  #wake() {
    this.#listen();
    this.#tell("changedElsewhere");
  }

  #opened(): Database {
    if (!this.#database) throw new Error("the browser gives the page no database");
    return this.#database;
  }

  #withWork<T>(address: string, action: (transaction: Writing, work: Work) => Promise<T>) {
    return write(this.#opened(), async (transaction) => {
      await applyChanges(transaction);
      const work = await transaction.objectStore("works").get(address);
      return work && action(transaction, work);
    });
  }
}

/** On a channel of its own, because the work may be closed by the time that its last change is stored. */
function announce(address: string) {
  const channel = new BroadcastChannel(CHANNEL);
  channel.postMessage({ address, tab: TAB });
  channel.close();
}

async function textsThatDiffer(transaction: Reading, from: Entries, to: Entries): Promise<Differences> {
  const texts = transaction.objectStore("texts");
  const keys = [...new Set([...from.keys(), ...to.keys()])].filter((key) => from.get(key) !== to.get(key));
  return Promise.all(
    keys.map(async (key): Promise<Differences[number]> => {
      const id = to.get(key);
      return [key, id === undefined ? undefined : await texts.get(id)];
    }),
  );
}
