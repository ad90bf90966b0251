// Makes the tabs' changes part of their works, keeps earlier states, and deletes the texts that no state needs.
import { applyWrite, type Change, type Entries, type Work, type Writing } from "./database";
import type { Keep } from "./values.generated";

const MOST_STATES = 200;
const MOST_ROUTINE_STATES = 100;
/** Of the texts that only the history holds. That is four times the largest folder that can be dropped. */
const MOST_HISTORY_BYTES = 256 << 20;
const REMEMBERED_CHANGES = 200;
/** The entries that hold what someone made. For the others, such as the order of the tabs, the last write wins. */
const CONTENT = /^(file|object)\//;
const OVERWRITTEN_BY_A_TAB: Keep = { reason: { kind: "otherTab" }, routine: false };

export async function applyChanges(transaction: Writing, mostBytes = MOST_HISTORY_BYTES) {
  const works = new Map<string, Work>();
  for (const change of await transaction.objectStore("changes").getAll()) {
    const { address, title, time } = change;
    const stored = works.get(address) ?? (await transaction.objectStore("works").get(address));
    const work: Work = { entries: new Map(), history: [], lastChanges: [], ...stored, address, title, time };
    if (work.lastChanges.includes(change.id)) continue;
    work.lastChanges = [...work.lastChanges, change.id].slice(-REMEMBERED_CHANGES);
    await applyChange(transaction, work, change);
    works.set(address, work);
  }
  for (const work of works.values()) {
    await shrinkHistory(transaction, work, mostBytes);
    await transaction.objectStore("works").put(work);
  }
  await transaction.objectStore("changes").clear();
}

async function applyChange(transaction: Writing, work: Work, { keep, writes, time }: Change) {
  const overwritesUnseenContent = writes.some(
    ({ key, before }) => CONTENT.test(key) && work.entries.has(key) && work.entries.get(key) !== before,
  );
  const reason = keep ?? (overwritesUnseenContent ? OVERWRITTEN_BY_A_TAB : undefined);
  if (reason) await keepState(transaction, work, reason, time);

  const latest = await entriesAt(transaction, work, work.history.length - 1);
  const unused: string[] = [];
  const retained: string[] = [];
  for (const written of writes) {
    const replaced = work.entries.get(written.key);
    if (replaced !== undefined) (replaced === latest.get(written.key) ? retained : unused).push(replaced);
    applyWrite(work.entries, written);
  }
  await deleteTexts(transaction, unused);
  await countRetained(transaction, work, retained);
}

async function countRetained(transaction: Writing, work: Work, ids: string[]) {
  const sizes = work.retained ?? new Map();
  const count = async (id: string) => {
    const text = await transaction.objectStore("texts").get(id);
    sizes.set(id, new TextEncoder().encode(text).length);
  };
  await Promise.all(ids.map(count));
  work.retained = sizes;
}

/** The oldest states go first. The newest stays however large it is, because it is the way back from the last change. */
async function shrinkHistory(transaction: Writing, work: Work, mostBytes: number) {
  for (const { id } of work.history.slice(0, -1)) {
    const bytes = [...(work.retained?.values() ?? [])].reduce((sum, size) => sum + size, 0);
    if (bytes <= mostBytes) return;
    await forgetState(transaction, work, id);
  }
}

async function keepState(transaction: Writing, work: Work, keep: Keep, time: number) {
  const latest = await entriesAt(transaction, work, work.history.length - 1);
  const content = [...work.entries].filter(([key]) => CONTENT.test(key));
  const isKeptAlready = content.every(([key, id]) => latest.get(key) === id);
  if (content.length === 0 || (keep.routine && isKeptAlready)) return;

  const id = await transaction.objectStore("states").add(work.entries);
  work.history.push({ ...keep, id, time });
  const alike = work.history.filter((state) => state.routine === keep.routine);
  for (const oldest of alike.slice(0, keep.routine ? -MOST_ROUTINE_STATES : -MOST_STATES)) {
    await forgetState(transaction, work, oldest.id);
  }
}

/** A text belongs to an unbroken run of states, so it is unused if neither neighbour has it. */
export async function forgetState(transaction: Writing, work: Work, id: number) {
  const index = work.history.findIndex((state) => state.id === id);
  if (index < 0) return;
  const older = await entriesAt(transaction, work, index - 1);
  const newer = await entriesAt(transaction, work, index + 1);
  const unused = [];
  for (const [key, text] of await entriesAt(transaction, work, index)) {
    if (older.get(key) !== text && newer.get(key) !== text) unused.push(text);
  }
  await deleteTexts(transaction, unused);
  for (const text of unused) work.retained?.delete(text);
  await transaction.objectStore("states").delete(id);
  work.history.splice(index, 1);
}

export async function forgetWork(transaction: Writing, work: Work) {
  for (const { id } of [...work.history]) await forgetState(transaction, work, id);
  await deleteTexts(transaction, [...work.entries.values()]);
  await transaction.objectStore("works").delete(work.address);
}

/** The present follows the last earlier state, and nothing precedes the first. */
async function entriesAt(transaction: Writing, work: Work, index: number): Promise<Entries> {
  if (index === work.history.length) return work.entries;
  const state = work.history[index];
  return (state && (await transaction.objectStore("states").get(state.id))) ?? new Map();
}

async function deleteTexts(transaction: Writing, ids: string[]) {
  const texts = transaction.objectStore("texts");
  await Promise.all(ids.map((id) => texts.delete(id)));
}
